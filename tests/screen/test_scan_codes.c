/* The keys are looked up in XKB, so they are held here against Windows' layouts. */
#include "screen/far/scan_codes.h"

typedef struct {
    const char *path, *layout, *text;
    const char *keys; /* scan codes; "s" is Shift, "g" AltGr, and "-" no key */
} Case;

static const Case cases[] = {
    { "/french/letters", "fr", "aqzwmM", "10 1e 11 2c 27 s27" },
    { "/french/digits", "fr", "190.,-", "s02 s0a s0b s33 32 07" },
    { "/french/accents", "fr", "éèçàù", "03 08 0a 0b 28" },
    { "/french/signs", "fr", "<>*$£%§!/?°", "56 s56 2b 1b s1b s28 s35 35 s34 s32 s0c" },
    { "/french/altgr", "fr", "#{[|\\^@]}€", "g04 g05 g06 g07 g09 g0a g0b g0c g0d g12" },
    { "/french/dead-keys", "fr", "ôË", "1a+18 s1a+s12" },
    { "/french/only-in-xkb", "fr", "~`ÉÈÇœæ«ŷ", "- - - - - - - - -" },
    { "/american/letters", "us", "aqM1", "1e 10 s32 02" },
    { "/american/signs", "us", "<>|\\~`^@", "s33 s34 s2b 2b s29 29 s07 s03" },
    { "/american/no-accents", "us", "éô€", "- - -" },
};

static void describe(GString *keys, RvScanKey key, const char *after)
{
    g_string_append_printf(keys, "%s%s%02x%s", key.altgr ? "g" : "", key.shift ? "s" : "", key.code,
                           after);
}

static void check_case(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(RvScanCodes) codes = rv_scan_codes_new(c->layout, NULL);
    g_autoptr(GString) keys = g_string_new(NULL);
    for (const char *at = c->text; *at; at = g_utf8_next_char(at)) {
        RvScanKeys found = rv_scan_codes_find_character(codes, g_utf8_get_char(at));
        if (found.dead.code)
            describe(keys, found.dead, "+");
        if (found.key.code)
            describe(keys, found.key, " ");
        else
            g_string_append(keys, "- ");
    }
    g_assert_cmpstr(g_strchomp(keys->str), ==, c->keys);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        g_test_add_data_func(cases[i].path, &cases[i], check_case);
    return g_test_run();
}
