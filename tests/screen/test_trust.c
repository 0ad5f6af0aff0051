/* Whom vnc:// and rdp:// trust, and who gets the password. */
#include "desk.h"
#include "far_desk.h"
#include "screen/far/refusals.h"

#define VNC "vnc://127.0.0.1:PORT"
#define RDP "rdp://robot@127.0.0.1:PORT"
#define TIGERVNC                                                                                   \
    "Xtigervnc -displayfd 1 -noreset -geometry 640x480 -localhost -rfbport PORT -PasswordFile "    \
    "passwd "                                                                                      \
    "-X509Cert shadow.crt -X509Key shadow.key -SecurityTypes "
#define SHADOW                                                                                     \
    "env WLOG_LEVEL=DEBUG stdbuf -oL freerdp-shadow-cli /bind-address:127.0.0.1 /port:PORT "
#define ACCEPTED "accepted"
#define ZEROS "0000000000000000000000000000000000000000000000000000000000000000"

enum { GREY = 0x808080 };

static const char PASSWORD[] = "S3cr-et";

static const FarServer vnc_plain = { "vnc", TIGERVNC "VncAuth", VNC, ACCEPTED, TRUE };
/* Not a loopback address, yet Linux takes it for this machine. */
static const FarServer vnc_afar = { "vnc-afar", TIGERVNC "VncAuth", "vnc://0.0.0.0:PORT", ACCEPTED,
                                    TRUE };
static const FarServer vnc_open = { "vnc-open", TIGERVNC "None", VNC, ACCEPTED, TRUE };
static const FarServer vnc_anonymous = { "vnc-anonymous", TIGERVNC "TLSVnc", VNC, ACCEPTED, TRUE };
static const FarServer vnc_certified = { "vnc-x509", TIGERVNC "X509Vnc", VNC, ACCEPTED, TRUE };
static const FarServer x11vnc = { "x11vnc",
                                  "x11vnc -localhost -noipv6 -rfbport PORT -forever -noshm "
                                  "-rfbauth passwd",
                                  VNC, "Got connection" };
static const FarServer rdp_nla = { "rdp", SHADOW "+auth /sec:nla /sam-file:sam", RDP,
                                   "Client Security" };
static const FarServer rdp_legacy = { "rdp-legacy", SHADOW "-auth /sec:rdp", RDP,
                                      "Client Security" };

typedef struct {
    const FarServer *server;
    const char *name, *options; /* PIN stands for the server's */
    const char *password;       /* in the vault; or NULL */
    const char *refusal;        /* words of it; NULL if it connects */
    const char *certified_for;  /* if not its address */
} Case;

static const Case cases[] = {
    { &vnc_plain, "password", "", PASSWORD },
    { &vnc_plain, "no-password", "", NULL, "rpav secret set '" VNC "'" },
    { &vnc_plain, "wrong-password", "", "wrong", "did not accept the password" },
    { &vnc_plain, "no-certificate", "?ca=shadow.crt", PASSWORD, "shows no certificate" },
    { &vnc_afar, "unencrypted", "", PASSWORD, "insecure=yes" },
    { &vnc_afar, "allowed", "?insecure=yes", PASSWORD },
    { &vnc_open, "no-certificate", "?ca=shadow.crt", NULL, "shows no certificate" },
    { &vnc_anonymous, "on-loopback", "", PASSWORD },
    { &vnc_anonymous, "no-certificate", "?ca=shadow.crt", PASSWORD, "shows no certificate" },
    { &vnc_certified, "authority", "?ca=shadow.crt", PASSWORD },
    { &vnc_certified, "wrong-password", "?ca=shadow.crt", "wrong", "did not accept the password" },
    { &vnc_certified, "unknown", "", PASSWORD, "pin=PIN" },
    { &vnc_certified, "other-authority", "?ca=other.crt", PASSWORD, "pin=PIN" },
    { &vnc_certified, "other-name", "?ca=shadow.crt", PASSWORD, "pin=PIN", "DNS:elsewhere" },
    { &vnc_certified, "pinned", "?pin=PIN", PASSWORD, NULL, "DNS:elsewhere" },
    { &vnc_certified, "wrong-pin", "?ca=shadow.crt&pin=" ZEROS, PASSWORD, "not the pinned one" },
    { &vnc_anonymous, "pinned", "?pin=PIN", PASSWORD, "shows no certificate" },
    { &x11vnc, "password", "", PASSWORD },
    { &x11vnc, "wrong-password", "", "wrong", "did not accept the password" },
    { &rdp_nla, "authority", "?ca=shadow.crt", PASSWORD },
    { &rdp_nla, "pinned", "?pin=PIN", PASSWORD, NULL, "DNS:elsewhere" },
    { &rdp_nla, "no-password", "?pin=PIN", NULL, "rpav secret set '" RDP "'" },
    { &rdp_nla, "wrong-password", "?pin=PIN", "wrong", "did not accept the password" },
    { &rdp_nla, "unknown", "", PASSWORD, "pin=PIN" },
    { &rdp_nla, "other-authority", "?ca=other.crt", PASSWORD, "pin=PIN" },
    { &rdp_nla, "other-name", "?ca=shadow.crt", PASSWORD, "pin=PIN", "DNS:elsewhere" },
    { &rdp_nla, "wrong-pin", "?ca=shadow.crt&pin=" ZEROS, PASSWORD, "not the pinned one" },
    { &rdp_legacy, "unencrypted", "?pin=PIN", PASSWORD, "neither TLS nor NLA" },
};

static char *fill_pin(const char *start, const char *text, const char *pin)
{
    GString *filled = g_string_append(g_string_new(start), text);
    g_string_replace(filled, "PIN", pin, 0);
    return g_string_free(filled, FALSE);
}

/* Returns the server's pin. */
static char *serve(const Case *c)
{
    char *pin = far_desk_certify("shadow", c->certified_for ? c->certified_for : "IP:127.0.0.1");
    if (strstr(c->options, "other.crt"))
        g_free(far_desk_certify("other", "IP:127.0.0.1"));
    g_autofree char *accounts = g_strdup_printf(
        "sh -c 'mkdir -p freerdp/shadow && cp shadow.* freerdp/shadow && echo %s | tigervncpasswd "
        "-f >passwd && winpr-hash -u robot -p %s -f sam >sam'",
        PASSWORD, PASSWORD);
    desk_do(accounts);
    far_desk_serve(c->server);
    desk_do("xsetroot -solid '#808080'");
    if (c->password)
        far_desk_set_password(c->server->address, c->password);
    return pin;
}

static void check_case(gconstpointer data)
{
    const Case *c = data;
    g_autofree char *pin = serve(c);
    g_autofree char *address = fill_pin(c->server->address, c->options, pin);
    if (!c->refusal) {
        g_autoptr(RvScreen) screen = far_desk_open(address);
        rv_frame_unref(far_desk_await_colour(screen, DESK_WIDTH, (RvFramePoint){ 0 }, GREY));
        return;
    }
    g_autofree char *refusal = fill_pin("", c->refusal, pin);
    far_desk_assert_refused(address, refusal);
    far_desk_assert_refused(address, refusal);
    /* FreeRDP proposes NLA, and then TLS alone; no password goes with either. */
    g_assert_cmpint(far_desk_count_connections(c->server), ==, c->server == &rdp_legacy ? 2 : 1);
}

static void only_its_own_password_lifts_a_refusal(gconstpointer data G_GNUC_UNUSED)
{
    g_free(serve(&(Case){ &vnc_plain, .options = "", .password = "wrong" }));
    far_desk_assert_refused(VNC, "did not accept the password");
    far_desk_set_password("another secret", PASSWORD);
    far_desk_assert_refused(VNC, "did not accept the password");
    g_assert_cmpint(far_desk_count_connections(&vnc_plain), ==, 1);
    far_desk_set_password(VNC, PASSWORD);
    rv_screen_free(far_desk_open(VNC));
}

static void a_guest_remembers_its_hosts_refusal(gconstpointer data G_GNUC_UNUSED)
{
    g_free(serve(&(Case){ &vnc_plain, .options = "", .password = PASSWORD }));
    RvHub *hub = far_desk_pose_as_host(VNC);
    g_autofree char *secret = far_desk_fill_port(VNC);
    g_autofree char *stamp = rv_refusals_stamp(secret);
    rv_hub_refuse(hub, "Someone took the session over.", stamp);
    far_desk_assert_refused(VNC, "took the session over");
    rv_hub_free(hub);
    far_desk_assert_refused(VNC, "took the session over");
    g_assert_cmpint(far_desk_count_connections(&vnc_plain), ==, 0);
}

static void bad_addresses_are_explained(gconstpointer data G_GNUC_UNUSED)
{
    static const char *const refused[][2] = {
        { VNC "?layout=fr", "no option \"layout\"" },
        { VNC "?insecure=no", "insecure=yes" },
        { VNC "?pin=12ab", "64 hexadecimal digits" },
        { VNC "?ca=missing.crt", "readable file" },
        { "vnc://:secret@127.0.0.1:PORT", "Keep the password out" },
        { "rdp://127.0.0.1:PORT", "Name the account" },
        { RDP "?layout=klingon", "takes one of: fr" },
        { RDP "?size=1920", "size=1920x1080" },
        { RDP "?size=1920x60", "size=1920x1080" },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(refused); i++)
        far_desk_assert_refused(refused[i][0], refused[i][1]);
}

/* Under "-m slow", the other servers too. */
static gboolean is_usual(const Case *c)
{
    return c->server == &vnc_afar || c->server == &vnc_certified ||
           (c->server == &rdp_nla && strstr(c->options, "pin="));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const Case *c = cases; c < cases + G_N_ELEMENTS(cases); c++) {
        g_autofree char *path = g_strdup_printf("/%s/%s", c->server->name, c->name);
        if (g_test_slow() || is_usual(c))
            far_desk_add(path, c, check_case);
    }
    far_desk_add("/vnc/new-password", NULL, only_its_own_password_lifts_a_refusal);
    far_desk_add("/vnc/refused-as-a-guest", NULL, a_guest_remembers_its_hosts_refusal);
    far_desk_add("/bad-addresses", NULL, bad_addresses_are_explained);
    return g_test_run();
}
