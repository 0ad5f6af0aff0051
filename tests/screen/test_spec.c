#include "screen/spec.h"

#include <string.h>

typedef struct {
    const char *text, *refusal; /* some of its words; or NULL */
} Case;

static const Case cases[] = {
    { "x11" },
    { "x11::1?region=-100, 0,800,600" },
    { "agent://billing-2?KEYS=ScanCodes" },
    { "agent://a | x11?region=0,0,1280,800" },
    { "", "one way" },
    { "x11|x11|x11", "one way" },
    { "x11|", "not known" },
    { "citrix://a", "not known" },
    { "agent://", "not known" },
    { "agent://a:1", "not known" },
    { "agent://a/b", "not known" },
    { "agent://a?colour=8", "option is not known" },
    { "agent://a?keys=azerty", "unicode or scancodes" },
    { "x11?keys=unicode", "option is not known" },
    { "x11?region", "NAME=VALUE" },
    { "x11?region=0,0,800", "X,Y,WIDTH,HEIGHT" },
    { "x11?region=0,0,800,60", "at least 200" },
    { "rdp://marie:hunter2@desk", "vault" },
};

static void test_cases(void)
{
    for (const Case *c = cases; c < cases + G_N_ELEMENTS(cases); c++) {
        g_test_message("%s", c->text);
        g_autoptr(GError) error = NULL;
        g_assert_cmpint(rv_screen_check_spec(c->text, &error), ==, !c->refusal);
        if (!c->refusal)
            continue;
        g_assert_error(error, RV_ERROR, RV_ERROR_USAGE);
        g_assert_nonnull(strstr(error->message, c->refusal));
        g_assert_null(strstr(error->message, "hunter2"));
    }
}

static void test_one_desktop_has_one_lease(void)
{
    g_auto(RvSpec) plain = { 0 };
    g_auto(RvSpec) dressed = { 0 };
    g_auto(RvSpec) other = { 0 };
    g_assert_true(rv_spec_parse("agent://desk", &plain, NULL));
    g_assert_true(rv_spec_parse(" AGENT://Desk/?region=0,0,300,300&keys=unicode", &dressed, NULL));
    g_assert_true(rv_spec_parse("agent://desk2", &other, NULL));
    g_assert_cmpstr(plain.far.lease, ==, dressed.far.lease);
    g_assert_cmpstr(plain.far.lease, !=, other.far.lease);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/spec/cases", test_cases);
    g_test_add_func("/spec/one-desktop-has-one-lease", test_one_desktop_has_one_lease);
    return g_test_run();
}
