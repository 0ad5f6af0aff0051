#include "core/address.h"

#include <glib.h>

typedef struct {
    const char *path, *typed, *host; /* NULL if it is refused */
    int port;
} Case;

static const Case cases[] = {
    { "/address/has-a-usual-port", "rpav.chu.test", "rpav.chu.test", RV_AGENT_PORT },
    { "/address/takes-a-port-and-spaces", " 192.0.2.5:443 ", "192.0.2.5", 443 },
    { "/address/takes-ipv6", "[::1]:65535", "[::1]", 65535 },
    { "/address/refuses-nothing", " " },
    { "/address/refuses-a-url", "https://rpav.test" },
    { "/address/refuses-a-path", "rpav.test/agent" },
    { "/address/refuses-a-user", "me@rpav.test" },
    { "/address/refuses-an-empty-port", "rpav.test:" },
    { "/address/refuses-a-signed-port", "rpav.test:+1" },
    { "/address/refuses-a-port-too-high", "rpav.test:65536" },
    { "/address/refuses-an-open-bracket", "[::1" },
};

static void check_case(gconstpointer data)
{
    const Case *c = data;
    RvAddress address;
    bool is_taken = rv_address_parse(c->typed, &address);
    g_assert_cmpstr(is_taken ? address.host : NULL, ==, c->host);
    g_assert_cmpint(is_taken ? address.port : 0, ==, c->port);
}

static void refuses_a_host_too_long(void)
{
    RvAddress address;
    g_autofree char *host = g_strnfill(sizeof address.host, 'a');
    g_assert_false(rv_address_parse(host, &address));
    g_assert_true(rv_address_parse(host + 1, &address));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        g_test_add_data_func(cases[i].path, &cases[i], check_case);
    g_test_add_func("/address/refuses-a-host-too-long", refuses_a_host_too_long);
    return g_test_run();
}
