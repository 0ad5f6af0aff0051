/* rdp.c: a desktop behind an RDP server, through FreeRDP 2.
 *
 * Design: no channel is loaded. So there is no clipboard, drive or sound, no video codec, and no
 * second thread: the server sends plain bitmaps. */
#include "screen/far/rdp.h"

#include <freerdp/event.h>
#include <freerdp/gdi/gdi.h>
#include <poll.h>

enum {
    USUAL_WIDTH = 1920,
    USUAL_HEIGHT = 1080,
    LONGEST_SIDE = 8192, /* that the protocol allows */
    /* A server need not paint what is black, so a first picture may never be known to be whole. */
    FIRST_PAINTING_MS = 3000,
    /* A picture comes in many packets, with no mark at its end but a gap. */
    PACKET_GAP_MS = 3,
    LONGEST_BURST_MS = 100,
    MOST_SOURCES = 16,
    TLS_ALONE = 1, /* the protocols numbered above it have NLA */
};

typedef struct {
    rdpContext context;
    RvRdp *rdp;
} Context;

static RvRdp *rdp_of(rdpContext *context)
{
    return ((Context *)context)->rdp;
}

static BOOL start_painting(rdpContext *context)
{
    rdpGdi *gdi = context->gdi;
    rdp_of(context)->first_painted_at = 0;
    rv_painting_reset(&rdp_of(context)->viewer.painting, gdi->primary_buffer, gdi->width,
                      gdi->height);
    return gdi->stride == (guint32)gdi->width * RV_PIXEL_BYTES;
}

static BOOL resize(rdpContext *context)
{
    guint32 width = context->settings->DesktopWidth, height = context->settings->DesktopHeight;
    return rv_frame_check_size(width, height, NULL) && gdi_resize(context->gdi, width, height) &&
           start_painting(context);
}

static BOOL note_painted(rdpContext *context)
{
    RvRdp *rdp = rdp_of(context);
    HGDI_WND window = context->gdi->primary->hdc->hwnd;
    for (const GDI_RGN *box = window->cinvalid; box < window->cinvalid + window->ninvalid; box++)
        rv_painting_note_painted(&rdp->viewer.painting, (RvBox){ box->x, box->y, box->w, box->h });
    if (window->ninvalid > 0 && !rdp->first_painted_at)
        rdp->first_painted_at = g_get_monotonic_time();
    window->ninvalid = 0;
    window->invalid->null = TRUE;
    return TRUE;
}

static BOOL begin_session(freerdp *client)
{
    freerdp_set_last_error(client->context, FREERDP_ERROR_SUCCESS);
    client->update->EndPaint = note_painted;
    client->update->DesktopResize = resize;
    return rv_frame_check_size(client->settings->DesktopWidth, client->settings->DesktopHeight,
                               NULL) &&
           gdi_init(client, PIXEL_FORMAT_BGRX32) && start_painting(client->context);
}

static int check_certificate(freerdp *client, const BYTE *pem, size_t size, const char *host,
                             UINT16 port G_GNUC_UNUSED, DWORD flags G_GNUC_UNUSED)
{
    gnutls_x509_crt_t *chain = NULL;
    guint length = 0;
    gnutls_datum_t text = { (guint8 *)pem, size };
    if (gnutls_x509_crt_list_import2(&chain, &length, &text, GNUTLS_X509_FMT_PEM, 0) < 0)
        length = 0;
    gboolean is_right =
        rv_viewer_check_chain(&rdp_of(client->context)->viewer, chain, length, host);
    gnutls_free(chain);
    /* If the server hangs up and no error is noted yet, FreeRDP tries the password again. */
    freerdp_set_last_error(client->context, FREERDP_ERROR_CONNECT_UNDEFINED);
    return is_right;
}

static BOOL give_password(freerdp *client, char **user G_GNUC_UNUSED, char **password,
                          char **domain G_GNUC_UNUSED)
{
    *password = rv_viewer_need_password(&rdp_of(client->context)->viewer);
    return *password != NULL;
}

/* Without NLA, a wrong password only leads to the logon screen. */
static int note_logon(freerdp *client, UINT32 data, UINT32 type)
{
    if (type < LOGON_MSG_DISCONNECT_REFUSED && data <= LOGON_FAILED_OTHER)
        rv_viewer_refuse_password(&rdp_of(client->context)->viewer);
    return TRUE;
}

static void name_account(RvViewer *viewer, rdpSettings *settings)
{
    const char *slash = strchr(viewer->user, '\\');
    settings->Domain = slash ? g_strndup(viewer->user, slash - viewer->user) : NULL;
    settings->Username = g_strdup(slash ? slash + 1 : viewer->user);
    /* A server without NLA never asks, but takes one. Either gets it after its certificate. */
    settings->Password = rv_viewer_find_password(viewer);
}

static void configure(RvRdp *rdp, rdpSettings *settings)
{
    freerdp_settings_set_string(settings, FreeRDP_ServerHostname, rdp->viewer.host);
    freerdp_settings_set_string(settings, FreeRDP_ConfigPath, rdp->folder);
    settings->ServerPort = rdp->viewer.port;
    settings->ProxyType = PROXY_TYPE_IGNORE;
    settings->RdpSecurity = FALSE;
    settings->ExternalCertificateManagement = TRUE;
    settings->RedirectClipboard = FALSE;
    settings->SupportMultitransport = FALSE;
    settings->MultitransportFlags = 0;
    settings->TcpKeepAlive = TRUE;
    settings->TcpKeepAliveDelay = settings->TcpKeepAliveInterval = RV_PROBE_AFTER_S;
    settings->TcpAckTimeout = RV_LONGEST_SILENCE_S * 1000;

    settings->DesktopWidth = rdp->width;
    settings->DesktopHeight = rdp->height;
    settings->ColorDepth = 32;
    settings->SoftwareGdi = TRUE;
    settings->RemoteFxCodec = settings->NSCodec = settings->SupportGraphicsPipeline = FALSE;
    settings->DrawAllowDynamicColorFidelity = settings->DrawAllowColorSubsampling = FALSE;
    settings->AllowFontSmoothing = TRUE; /* as at the clerk's own desk */
    freerdp_performance_flags_make(settings);

    settings->KeyboardLayout = rv_scan_codes_windows_layout(rdp->scan_codes);
    settings->UnicodeInput = FALSE; /* until the server offers it */
    name_account(&rdp->viewer, settings);
}

/* The last moment at which FreeRDP knows how far it got. */
static void note_result(void *context, ConnectionResultEventArgs *result G_GNUC_UNUSED)
{
    rdp_of(context)->has_passed_nla = freerdp_get_state(context) > CONNECTION_STATE_NLA;
}

static gboolean explain_failure(RvRdp *rdp)
{
    RvViewer *viewer = &rdp->viewer;
    rdpContext *context = rdp->client->context;
    guint32 error = freerdp_get_last_error(context);
    /* Even if the link merely broke: to try a wrong password again would lock the account. */
    if (viewer->trust.is_given && !rdp->has_passed_nla &&
        context->settings->SelectedProtocol > TLS_ALONE)
        return rv_viewer_refuse_password(viewer);
    if (error == FREERDP_ERROR_SECURITY_NEGO_CONNECT_FAILED)
        return rv_viewer_refuse(viewer, "offers neither TLS nor NLA. Turn one of them on.");
    return FALSE;
}

static void cut(GCancellable *cancellable G_GNUC_UNUSED, gpointer client)
{
    freerdp_abort_connect(client);
}

static BOOL is_still_wanted(freerdp *client)
{
    /* FreeRDP has just forgotten any earlier cut. */
    RvViewer *viewer = &rdp_of(client->context)->viewer;
    return !viewer->refusal && !g_cancellable_is_cancelled(viewer->cut);
}

static gboolean connect_rdp(RvViewer *viewer)
{
    RvRdp *rdp = (RvRdp *)viewer;
    g_autoptr(GError) error = NULL;
    if (!(rdp->folder = g_dir_make_tmp("rpav-rdp-XXXXXX", &error)))
        return rv_viewer_refuse(viewer, "needs a temporary folder. %s", error->message);
    freerdp *client = freerdp_new();
    client->ContextSize = sizeof(Context);
    client->PreConnect = is_still_wanted;
    client->PostConnect = begin_session;
    client->VerifyX509Certificate = check_certificate;
    client->Authenticate = give_password;
    client->LogonErrorInfo = note_logon;
    if (!freerdp_context_new(client)) {
        freerdp_free(client);
        return rv_viewer_refuse(viewer,
                                "needs FreeRDP, which cannot start. Check that HOME is set.");
    }
    ((Context *)client->context)->rdp = rdp;
    rdp->client = client;
    rdp->has_passed_nla = FALSE;
    PubSub_SubscribeConnectionResult(client->context->pubSub, note_result);
    configure(rdp, client->settings);
    rdp->cutter = g_cancellable_connect(viewer->cut, G_CALLBACK(cut), client, NULL);
    return freerdp_connect(client) || explain_failure(rdp);
}

/* TRUE if the server has sent something. */
static gboolean await_packet(rdpContext *context, int wake_fd, int ms)
{
    HANDLE handles[MOST_SOURCES];
    struct pollfd sources[MOST_SOURCES + 1] = { { wake_fd, POLLIN } };
    guint count = freerdp_get_event_handles(context, handles, MOST_SOURCES);
    for (guint i = 0; i < count; i++)
        sources[i + 1] = (struct pollfd){ GetEventFileDescriptor(handles[i]), POLLIN };
    return poll(sources, count + 1, ms) > (sources[0].revents != 0);
}

static gboolean read_rdp(RvViewer *viewer, int wake_fd, int ms)
{
    RvRdp *rdp = (RvRdp *)viewer;
    rdpContext *context = rdp->client->context;
    await_packet(context, wake_fd, ms);
    gint64 now = g_get_monotonic_time(), until = now + LONGEST_BURST_MS * G_TIME_SPAN_MILLISECOND;
    gboolean is_up = TRUE;
    do
        is_up = freerdp_check_event_handles(context) && !freerdp_shall_disconnect(rdp->client);
    while (is_up && g_get_monotonic_time() < until && await_packet(context, -1, PACKET_GAP_MS));

    if (freerdp_error_info(rdp->client) == ERRINFO_DISCONNECTED_BY_OTHER_CONNECTION)
        rv_viewer_refuse(viewer, "was opened from elsewhere. To connect again would throw that "
                                 "person out: give the robot an account of its own.");
    RvPainting *painting = &viewer->painting;
    if (!painting->shown && rdp->first_painted_at &&
        now - rdp->first_painted_at > FIRST_PAINTING_MS * G_TIME_SPAN_MILLISECOND)
        rv_painting_note_painted(painting, (RvBox){ 0, 0, painting->width, painting->height });
    return is_up && !viewer->refusal;
}

static void disconnect_rdp(RvViewer *viewer)
{
    RvRdp *rdp = (RvRdp *)viewer;
    freerdp *client = g_steal_pointer(&rdp->client);
    if (client) {
        g_cancellable_disconnect(viewer->cut, rdp->cutter);
        freerdp_disconnect(client);
        gdi_free(client);
        freerdp_context_free(client);
        freerdp_free(client);
    }
    if (rdp->folder)
        rv_remove_folder(rdp->folder);
    g_clear_pointer(&rdp->folder, g_free);
}

static void clear_rdp(RvViewer *viewer)
{
    RvRdp *rdp = (RvRdp *)viewer;
    g_clear_pointer(&rdp->scan_codes, rv_scan_codes_free);
}

static gboolean read_size(RvRdp *rdp, const char *text, GError **error)
{
    guint64 sides[] = { USUAL_WIDTH, USUAL_HEIGHT };
    g_auto(GStrv) parts = text ? g_strsplit(text, "x", 2) : NULL;
    for (gsize i = 0; parts && i < G_N_ELEMENTS(sides); i++) {
        if (!parts[i] || !g_ascii_string_to_unsigned(parts[i], 10, RV_WIRE_LEAST_SIDE, LONGEST_SIDE,
                                                     &sides[i], NULL)) {
            g_set_error(error, RV_ERROR, RV_ERROR_USAGE,
                        "Write the option like \"size=1920x1080\", with sides of %d to %d.",
                        RV_WIRE_LEAST_SIDE, LONGEST_SIDE);
            return FALSE;
        }
    }
    rdp->width = sides[0];
    rdp->height = sides[1];
    return rv_frame_check_size(rdp->width, rdp->height, error);
}

static gboolean read_options(RvRdp *rdp, GHashTable *options, GError **error)
{
    if (!rdp->viewer.user) {
        g_set_error(error, RV_ERROR, RV_ERROR_USAGE,
                    "Name the account: rdp://USER@HOST, or 'rdp://DOMAIN\\USER@HOST'.");
        return FALSE;
    }
    const char *layout = g_hash_table_lookup(options, "layout");
    rdp->scan_codes = rv_scan_codes_new(layout ? layout : "fr", error);
    return rdp->scan_codes && read_size(rdp, g_hash_table_lookup(options, "size"), error);
}

RvDesktop *rv_rdp_open(RvHub *hub, GUri *address, GHashTable *options, GError **error)
{
    static const char *const names[] = { "ca", "pin", "layout", "size", NULL };
    static const RvProtocol protocol = {
        .usual_port = RV_RDP_PORT,
        .options = names,
        .connect = connect_rdp,
        .read = read_rdp,
        .has_key = rv_rdp_has_key,
        .set_locks = rv_rdp_set_locks,
        .hold = rv_rdp_hold,
        .send = rv_rdp_send,
        .disconnect = disconnect_rdp,
        .clear = clear_rdp,
    };
    RvRdp *rdp = rv_viewer_new(&protocol, sizeof *rdp, address, options, error);
    if (!rdp)
        return NULL;
    if (!read_options(rdp, options, error)) {
        rv_viewer_free(&rdp->viewer);
        return NULL;
    }
    WLog_SetLogLevel(WLog_GetRoot(), WLOG_OFF);
    return rv_link_start(&rdp->viewer, hub);
}
