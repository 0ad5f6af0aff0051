/* vnc.c: a desktop behind a VNC server, through libvncclient. */
#include "screen/far/viewer.h"

#include <netinet/tcp.h>
#include <poll.h>
#include <rfb/rfbclient.h>
#include <xkbcommon/xkbcommon.h>

enum { WHEEL_UP = 1 << 3, WHEEL_DOWN = 1 << 4, WHEEL_LEFT = 1 << 5, WHEEL_RIGHT = 1 << 6 };

/* A server that is busy says so and hangs up, but not in the same packet. */
enum { HANG_UP_WAIT_MS = 500 };

typedef struct {
    RvViewer viewer;
    gboolean allows_unchecked;

    /* Of the present link. */
    GSocket *socket;
    gulong cutter;
    rfbClient *client;
    void *credentials; /* the library forgets them when a handshake fails */
    gboolean must_check, gave_password;
    int buttons;
    gint64 heard_at, probed_at;
} Vnc;

static char data_tag;

static Vnc *vnc_of(rfbClient *client)
{
    return rfbClientGetClientData(client, &data_tag);
}

static gboolean refuse_unchecked(Vnc *vnc)
{
    return rv_viewer_refuse(
        &vnc->viewer, "shows no certificate, so anyone on the way could read or drive it. "
                      "Make X509 the first security type of its server, go through a "
                      "tunnel, or give the option \"insecure=yes\" and no \"ca\" or \"pin\".");
}

/* The list of schemes that the library is given binds neither VeNCrypt nor an old server. */
static gboolean check_security(Vnc *vnc)
{
    return !vnc->must_check || vnc->viewer.trust.is_given || refuse_unchecked(vnc);
}

static char *give_password(rfbClient *client)
{
    Vnc *vnc = vnc_of(client);
    char *password = check_security(vnc) ? rv_viewer_need_password(&vnc->viewer) : NULL;
    vnc->gave_password = password != NULL;
    return password;
}

static int check_certificate(gnutls_session_t session)
{
    Vnc *vnc = vnc_of(gnutls_session_get_ptr(session));
    gnutls_credentials_get(session, GNUTLS_CRD_CERTIFICATE, &vnc->credentials);
    guint count = 0, length = 0;
    const gnutls_datum_t *sent = gnutls_certificate_get_peers(session, &count);
    g_autofree gnutls_x509_crt_t *chain = g_new(gnutls_x509_crt_t, count);
    while (length < count && gnutls_x509_crt_init(&chain[length]) == 0) {
        if (gnutls_x509_crt_import(chain[length], &sent[length], GNUTLS_X509_FMT_DER) < 0) {
            gnutls_x509_crt_deinit(chain[length]);
            break;
        }
        length++;
    }
    return rv_viewer_check_chain(&vnc->viewer, chain, length, vnc->viewer.host)
               ? GNUTLS_E_SUCCESS
               : GNUTLS_E_CERTIFICATE_ERROR;
}

/* The library takes a session that it finds ready, and the session's check replaces its own. */
static rfbCredential *prepare_tls(rfbClient *client)
{
    gnutls_session_t session = NULL;
    if (gnutls_init(&session, GNUTLS_CLIENT) < 0)
        return NULL;
    gnutls_set_default_priority(session);
    gnutls_transport_set_int(session, client->sock);
    gnutls_session_set_ptr(session, client);
    gnutls_session_set_verify_function(session, check_certificate);
    client->tlsSession = session;
    rfbCredential *given = g_new0(rfbCredential, 1);
    given->x509Credential.x509CACertFile = g_strdup("/dev/null");
    return given;
}

static rfbCredential *give_credential(rfbClient *client, int type)
{
    if (type == rfbCredentialTypeX509)
        return prepare_tls(client);
    Vnc *vnc = vnc_of(client);
    rfbCredential given = { 0 };
    if (check_security(vnc) && !vnc->viewer.user)
        rv_viewer_refuse(&vnc->viewer, "asks for a user's name. Write \"vnc://USER@HOST\".");
    if (vnc->viewer.refusal || !(given.userCredential.password = give_password(client)))
        return NULL;
    given.userCredential.username = g_strdup(vnc->viewer.user);
    return g_memdup2(&given, sizeof given);
}

static rfbBool resize(rfbClient *client)
{
    RvViewer *viewer = &vnc_of(client)->viewer;
    if (!rv_frame_check_size(client->width, client->height, NULL))
        return FALSE;
    g_free(client->frameBuffer);
    client->frameBuffer = g_malloc0_n((gsize)client->width * client->height, RV_PIXEL_BYTES);
    rv_painting_reset(&viewer->painting, client->frameBuffer, client->width, client->height);
    client->updateRect.x = client->updateRect.y = 0;
    client->updateRect.w = client->width;
    client->updateRect.h = client->height;
    return TRUE;
}

static void note_painted(rfbClient *client, int x, int y, int width, int height)
{
    rv_painting_note_painted(&vnc_of(client)->viewer.painting, (RvBox){ x, y, width, height });
}

/* The library would leak the mask of each. */
static void forget_pointer(rfbClient *client, int x G_GNUC_UNUSED, int y G_GNUC_UNUSED,
                           int width G_GNUC_UNUSED, int height G_GNUC_UNUSED,
                           int depth G_GNUC_UNUSED)
{
    g_clear_pointer(&client->rcSource, free);
    g_clear_pointer(&client->rcMask, free);
}

static void cut(GCancellable *cancellable G_GNUC_UNUSED, gpointer socket)
{
    shutdown(g_socket_get_fd(socket), SHUT_RDWR);
}

/* The library's own dialling can be neither cut short nor asked whom it reached. */
static gboolean dial(Vnc *vnc)
{
    RvViewer *viewer = &vnc->viewer;
    g_autoptr(GSocketConnectable) host = g_network_address_new(viewer->host, viewer->port);
    g_autoptr(GSocketAddressEnumerator) addresses = g_socket_connectable_enumerate(host);
    for (;;) {
        g_autoptr(GSocketAddress) address =
            g_socket_address_enumerator_next(addresses, viewer->cut, NULL);
        if (!address)
            return FALSE;
        g_autoptr(GSocket) socket =
            g_socket_new(g_socket_address_get_family(address), G_SOCKET_TYPE_STREAM, 0, NULL);
        if (socket)
            g_socket_set_timeout(socket, RV_LONGEST_SILENCE_S);
        if (!socket || !g_socket_connect(socket, address, viewer->cut, NULL))
            continue;
        GInetAddress *peer = g_inet_socket_address_get_address(G_INET_SOCKET_ADDRESS(address));
        vnc->must_check = viewer->trust.pin || viewer->trust.authorities ||
                          !(vnc->allows_unchecked || g_inet_address_get_is_loopback(peer));
        g_socket_set_option(socket, IPPROTO_TCP, TCP_NODELAY, TRUE, NULL);
        /* Input that the network held back must not land long after. */
        g_socket_set_option(socket, IPPROTO_TCP, TCP_USER_TIMEOUT, RV_LONGEST_SILENCE_S * 1000,
                            NULL);
        vnc->cutter = g_cancellable_connect(viewer->cut, G_CALLBACK(cut), socket, NULL);
        vnc->socket = g_steal_pointer(&socket);
        return TRUE;
    }
}

static rfbClient *new_client(Vnc *vnc)
{
    static const uint32_t checked[] = { rfbVeNCrypt, 0 };
    static const uint32_t any[] = { rfbVeNCrypt, rfbVncAuth, rfbNoAuth, rfbTLS, 0 };
    rfbClient *client = rfbGetClient(8, 3, RV_PIXEL_BYTES);
    rfbClientSetClientData(client, &data_tag, vnc);
    SetClientAuthSchemes(client, vnc->must_check ? checked : any, -1);
    free(client->serverHost);
    client->serverHost = g_strdup(vnc->viewer.host);
    client->sock = g_socket_get_fd(vnc->socket);
    client->format.redShift = 16;
    client->format.blueShift = 0;
    client->appData.encodingsString = "copyrect zrle hextile raw";
    client->appData.enableJPEG = FALSE;
    client->appData.useRemoteCursor = TRUE; /* sent apart, so not painted in */
    client->canHandleNewFBSize = TRUE;
    client->GotCursorShape = forget_pointer;
    client->GetPassword = give_password;
    client->GetCredential = give_credential;
    client->MallocFrameBuffer = resize;
    client->GotFrameBufferUpdate = note_painted;
    return client;
}

/* The library only says that it failed. If the server still waits, it is we who would not go on. */
static gboolean explain_failure(Vnc *vnc)
{
    RvViewer *viewer = &vnc->viewer;
    struct pollfd link = { vnc->client->sock, POLLRDHUP };
    /* Even if the link merely broke: to try a wrong password again would lock the account. */
    if (vnc->gave_password)
        return rv_viewer_refuse_password(viewer);
    if (viewer->refusal || poll(&link, 1, HANG_UP_WAIT_MS) != 0)
        return FALSE;
    if (vnc->client->major == 0)
        return rv_viewer_refuse(viewer, "is not a VNC server. Check the port.");
    return vnc->must_check ? refuse_unchecked(vnc)
                           : rv_viewer_refuse(viewer, "offers no security type that is known "
                                                      "here. Turn on VncAuth or X509Vnc.");
}

static gboolean connect_vnc(RvViewer *viewer)
{
    Vnc *vnc = (Vnc *)viewer;
    vnc->gave_password = FALSE;
    vnc->buttons = 0;
    if (!dial(vnc))
        return FALSE;
    rfbClient *client = vnc->client = new_client(vnc);
    if (!InitialiseRFBConnection(client))
        return explain_failure(vnc);
    client->width = client->si.framebufferWidth;
    client->height = client->si.framebufferHeight;
    vnc->heard_at = vnc->probed_at = g_get_monotonic_time();
    return check_security(vnc) && resize(client) && SetFormatAndEncodings(client) &&
           SendFramebufferUpdateRequest(client, 0, 0, client->width, client->height, FALSE);
}

/* A still screen sends nothing, and neither does a hung server. So ask for one pixel. */
static gboolean probe(Vnc *vnc)
{
    gint64 now = g_get_monotonic_time();
    if (vnc->probed_at > vnc->heard_at)
        return now - vnc->probed_at < RV_LONGEST_SILENCE_S * G_TIME_SPAN_SECOND;
    if (!vnc->viewer.painting.shown || now - vnc->heard_at < RV_PROBE_AFTER_S * G_TIME_SPAN_SECOND)
        return TRUE;
    vnc->probed_at = now;
    return SendFramebufferUpdateRequest(vnc->client, 0, 0, 1, 1, FALSE);
}

static gboolean read_vnc(RvViewer *viewer, int wake_fd, int ms)
{
    Vnc *vnc = (Vnc *)viewer;
    rfbClient *client = vnc->client;
    gboolean is_buffered = client->buffered > 0 ||
                           (client->tlsSession && gnutls_record_check_pending(client->tlsSession));
    struct pollfd sources[] = { { client->sock, POLLIN | POLLRDHUP }, { wake_fd, POLLIN } };
    poll(sources, G_N_ELEMENTS(sources), is_buffered ? 0 : ms);
    if (sources[0].revents & ~POLLIN)
        return FALSE;
    if (!is_buffered && !sources[0].revents)
        return probe(vnc);
    gboolean is_read = HandleRFBServerMessage(client) != 0;
    vnc->heard_at = g_get_monotonic_time();
    return is_read;
}

static gboolean hold_vnc(RvViewer *viewer, guint32 keysym, gboolean is_down)
{
    return SendKeyEvent(((Vnc *)viewer)->client, keysym, is_down ? TRUE : FALSE);
}

static gboolean strike(RvViewer *viewer, guint32 keysym)
{
    return hold_vnc(viewer, keysym, TRUE) && hold_vnc(viewer, keysym, FALSE);
}

/* A server lets AltGr go before the key, so the key's release must not come at once. */
static gboolean type(RvViewer *viewer, RvFarStroke stroke)
{
    guint32 keysym = xkb_utf32_to_keysym(stroke.a);
    gboolean is_down = hold_vnc(viewer, keysym, TRUE);
    if (rv_stroke_is_awkward(stroke))
        g_usleep(RV_AWKWARD_GAP_MS * G_TIME_SPAN_MILLISECOND);
    return is_down && hold_vnc(viewer, keysym, FALSE);
}

/* x11vnc's library alone lists this message. Other servers might mistake what x11vnc needs. */
static gboolean is_x11vnc(RvViewer *viewer)
{
    return SupportsServer2Client(((Vnc *)viewer)->client, rfbPalmVNCReSizeFrameBuffer);
}

/* A server lifts Shift if the keysym is that of the plain key. So a letter goes as its capital.
 * x11vnc does so for Tab and F1 too, but lifts only one of the two Shift keys. */
static gboolean strike_shifted(RvViewer *viewer, guint32 keysym)
{
    gboolean needs_both = is_x11vnc(viewer);
    return (!needs_both || hold_vnc(viewer, XKB_KEY_Shift_R, TRUE)) &&
           strike(viewer, xkb_keysym_to_upper(keysym)) &&
           (!needs_both || hold_vnc(viewer, XKB_KEY_Shift_R, FALSE));
}

/* A server should give the letter that it is sent, whatever the locks. x11vnc gives the other case
 * under Caps Lock, and does not tell whether that is on. But X lifts every lock when Sticky Keys
 * goes off. One write, so that a cut cannot leave Sticky Keys on. */
static gboolean set_locks(RvViewer *viewer)
{
    static const guint32 keys[] = { XKB_KEY_StickyKeys_Enable, XKB_KEY_StickyKeys_Enable,
                                    XKB_KEY_Num_Lock };
    if (!is_x11vnc(viewer))
        return TRUE;
    rfbKeyEventMsg events[2 * G_N_ELEMENTS(keys)];
    for (gsize i = 0; i < G_N_ELEMENTS(events); i++)
        events[i] = (rfbKeyEventMsg){ rfbKeyEvent, i % 2 == 0, .key = g_htonl(keys[i / 2]) };
    return WriteToRFBServer(((Vnc *)viewer)->client, (const char *)events, sizeof events);
}

static gboolean point(Vnc *vnc, int wheel)
{
    RvDesktopPoint at = vnc->viewer.pointer;
    return SendPointerEvent(vnc->client, at.x, at.y, vnc->buttons | wheel);
}

static gboolean turn_wheel(Vnc *vnc, int notch, int back, int forth)
{
    return notch == 0 || (point(vnc, notch < 0 ? back : forth) && point(vnc, 0));
}

static gboolean send_vnc(RvViewer *viewer, RvFarStroke stroke)
{
    Vnc *vnc = (Vnc *)viewer;
    switch (stroke.kind) {
    case RV_STROKE_BUTTON:
        vnc->buttons = stroke.b ? vnc->buttons | 1 << stroke.a : vnc->buttons & ~(1 << stroke.a);
        return point(vnc, 0);
    case RV_STROKE_WHEEL:
        return turn_wheel(vnc, stroke.a, WHEEL_LEFT, WHEEL_RIGHT) &&
               turn_wheel(vnc, stroke.b, WHEEL_UP, WHEEL_DOWN);
    case RV_STROKE_KEY:
        return (viewer->modifiers & RV_MODIFIER_SHIFT ? strike_shifted : strike)(viewer, stroke.a);
    case RV_STROKE_CHARACTER:
        return type(viewer, stroke);
    default:
        return point(vnc, 0);
    }
}

static gboolean has_key(RvViewer *viewer G_GNUC_UNUSED, RvFarStroke stroke)
{
    return stroke.kind == RV_STROKE_KEY || xkb_utf32_to_keysym(stroke.a) != XKB_KEY_NoSymbol;
}

static void disconnect_vnc(RvViewer *viewer)
{
    Vnc *vnc = (Vnc *)viewer;
    rfbClient *client = g_steal_pointer(&vnc->client);
    if (!client)
        return;
    /* The library frees none of these. */
    void *anonymous = NULL;
    if (client->tlsSession)
        gnutls_credentials_get(client->tlsSession, GNUTLS_CRD_ANON, &anonymous);
    g_free(client->frameBuffer);
    client->sock = RFB_INVALID_SOCKET;
    rfbClientCleanup(client);
    g_clear_pointer(&vnc->credentials, gnutls_certificate_free_credentials);
    g_clear_pointer(&anonymous, gnutls_anon_free_client_credentials);
    g_cancellable_disconnect(viewer->cut, vnc->cutter);
    g_clear_object(&vnc->socket);
}

RvDesktop *rv_vnc_open(RvHub *hub, GUri *address, GHashTable *options, GError **error)
{
    static const char *const names[] = { "ca", "pin", "insecure", NULL };
    static const RvProtocol protocol = {
        .usual_port = RV_VNC_PORT,
        .options = names,
        .connect = connect_vnc,
        .read = read_vnc,
        .has_key = has_key,
        .set_locks = set_locks,
        .hold = hold_vnc,
        .send = send_vnc,
        .disconnect = disconnect_vnc,
    };
    const char *insecure = g_hash_table_lookup(options, "insecure");
    if (insecure && !g_str_equal(insecure, "yes")) {
        g_set_error(error, RV_ERROR, RV_ERROR_USAGE,
                    "Write the option as \"insecure=yes\", or leave it out.");
        return NULL;
    }
    Vnc *vnc = rv_viewer_new(&protocol, sizeof *vnc, address, options, error);
    if (!vnc)
        return NULL;
    vnc->allows_unchecked = insecure != NULL;
    rfbEnableClientLogging = FALSE;
    return rv_link_start(&vnc->viewer, hub);
}
