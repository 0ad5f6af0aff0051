/* Each case is judged twice: on readings that all agree, and on what the engine reads of it. */
#include "locate/locate.h"
#include "support/suite.h"

static RvReadings unanimous(const char *text)
{
    RvReadings readings;
    for (int way = 0; way < RV_READING_WAYS; way++)
        readings.ways[way] = text;
    return readings;
}

static RvScreenState *see_field(const Theme *theme, const char *text, gboolean has_caret)
{
    Painter painter = painter_begin(theme, 280, 50);
    paint_field(&painter, (RvBox){ 10, 10, 260, CONTROL_HEIGHT }, text, has_caret);
    return see(&painter);
}

static gboolean is_found(const char *wanted, const Theme *theme, const char *drawn)
{
    g_autoptr(RvScreenState) state = see_field(theme, drawn, FALSE);
    g_autoptr(GArray) sightings = rv_value_find(state, (RvWanted){ wanted });
    return sightings->len == 1 && g_array_index(sightings, RvValueSighting, 0).votes >= RV_MAJORITY;
}

typedef struct {
    const char *path, *wanted, *drawn;
    gboolean accepted;
    RvShown shown;
} Case;

static const Case identifiers[] = {
    { "/identifier/same", "0048213", "0048213", TRUE },
    { "/identifier/same-with-letter", "B0817", "B0817", TRUE },
    { "/identifier/same-amount", "-45,10", "-45,10", TRUE },
    { "/identifier/grouped", "0048213", "004 8213", TRUE },
    { "/identifier/file-name", "cr-80044820.flac", "cr-80044820.flac", TRUE },
    { "/identifier/other-case", "Le Roy", "LE ROY", TRUE },
    { "/identifier/digit-changed", "0048213", "0048218", FALSE },
    { "/identifier/digits-swapped", "0048213", "0048231", FALSE },
    { "/identifier/digit-added", "0048213", "00482130", FALSE },
    { "/identifier/zero-lost", "0048213", "048213", FALSE },
    { "/identifier/8-for-B", "B0817", "80817", FALSE },
    { "/identifier/B-for-8", "80817", "B0817", FALSE },
    { "/identifier/D-for-0", "B0817", "BD817", FALSE },
    { "/identifier/0-for-O", "BO817", "B0817", FALSE },
    { "/identifier/comma-lost", "45,10", "4510", FALSE },
    { "/identifier/comma-added", "4510", "45,10", FALSE },
    { "/identifier/minus-lost", "-45,10", "45,10", FALSE },
    { "/identifier/minus-added", "45,10", "-45,10", FALSE },
    { "/identifier/space-lost", "LE ROY", "LEROY", FALSE },
    { "/identifier/space-added", "LEROY", "LE ROY", FALSE },
    { "/identifier/accent-added", "Rene", "René", FALSE },
    { "/identifier/word-added", "MGEN", "MGEN Vie", FALSE },
    { "/identifier/word-after-a-number", "12 rue Pasteur", "12 bis rue Pasteur", FALSE },
    { "/identifier/blank", "", "", FALSE },
};

static void check_identifier(gconstpointer data)
{
    const Case *c = data;
    RvReadings readings = unanimous(c->drawn);
    g_assert_cmpint(rv_vote_identifier((RvWanted){ c->wanted }, &readings, NULL), ==,
                    c->accepted ? RV_READING_WAYS : 0);
    g_assert_cmpint(is_found(c->wanted, &LIGHT, c->drawn), ==, c->accepted);
    /* In 8 points a stop is allowed, a look-alike is not. */
    g_assert_true(c->accepted || !is_found(c->wanted, &SMALL, c->drawn));
}

static const Case typed[] = {
    { "/typed/same", "Martin", "Martin", TRUE },
    { "/typed/same-with-accents", "Jérôme Noël", "Jérôme Noël", TRUE },
    { "/typed/first-dropped", "F2600731", "2600731", FALSE },
    { "/typed/twin-dropped", "F2600731", "F260731", FALSE },
    { "/typed/doubled", "F2600731", "F26000731", FALSE },
    { "/typed/replaced", "F2600731", "F2600431", FALSE },
    { "/typed/case-flipped", "Martin", "mARTIN", FALSE },
    { "/typed/shift-lost", "Bernard", "bernard", FALSE },
    { "/typed/completed", "Martin", "Martinez", FALSE },
    { "/typed/leftover", "Martin", "Roux Martin", FALSE },
    { "/typed/empty", "Martin", "", FALSE },
    { "/typed/amount-reformatted", "79,1", "79,10 €", TRUE },
    { "/typed/amount-grouped", "1204,5", "1 204,50", TRUE },
    { "/typed/amount-without-comma", "79,1", "791,00 €", FALSE },
    { "/typed/amount-without-minus", "-79,1", "79,10 €", FALSE },
    { "/typed/amount-without-zero", "790", "79,00 €", FALSE },
    { "/typed/capitals-forced", "Martin", "MARTIN", TRUE, RV_SHOWN_ANY_CASE },
    { "/typed/capitals-completed", "Martin", "MARTINEZ", FALSE, RV_SHOWN_ANY_CASE },
    { "/typed/mask", "03042026", "03/04/2026", TRUE, RV_SHOWN_MASKED },
    { "/typed/mask-not-learned", "03042026", "03/04/2026", FALSE },
    { "/typed/mask-shifted", "03042026", "30/42/026_", FALSE, RV_SHOWN_MASKED },
};

static void check_typed(gconstpointer data)
{
    const Case *c = data;
    RvTypedQuestion question = { { c->wanted }, c->shown };
    RvReadings readings = unanimous(c->drawn);
    g_assert_cmpint(rv_vote_typed(question.wanted, c->shown, &readings), ==, c->accepted);
    g_autoptr(RvScreenState) before = see_field(&LIGHT, "", TRUE);
    g_autoptr(RvScreenState) after = see_field(&LIGHT, c->drawn, TRUE);
    g_assert_cmpint(rv_typed_find(&question, before, after).verdict >= RV_TYPED_TAIL, ==,
                    c->accepted);
}

static void test_weakest_character_counts(void)
{
    RvWanted wanted = { "48213" };
    RvReadings scattered = { { "43213", "48218", "48273", "48213", "48213" } };
    RvReadings agreed = { { "48218", "48218", "48218", "48213", "48213" } };
    g_assert_cmpint(rv_vote_identifier(wanted, &scattered, NULL), ==, 4);
    g_assert_cmpint(rv_vote_identifier(wanted, &agreed, NULL), ==, 2);
}

static void test_space_counts_only_between_letters(void)
{
    RvReadings spaced = { { "A 12", "A 12", "A 12", "A12", "A12" } };
    RvReadings misread = { { "A l2", "A l2", "A 12", "A12", "A12" } };
    RvReadings words = { { "LE ROY", "LE ROY", "LE ROY", "LEROY", "LEROY" } };
    g_assert_cmpint(rv_vote_identifier((RvWanted){ "A12" }, &spaced, NULL), >=, RV_MAJORITY);
    g_assert_cmpint(rv_vote_identifier((RvWanted){ "A12" }, &misread, NULL), >=, RV_MAJORITY);
    g_assert_cmpint(rv_vote_identifier((RvWanted){ "LEROY" }, &words, NULL), <, RV_MAJORITY);
}

static void test_small_unsmoothed_text_is_found(void)
{
    static const char *const texts[] = { "Signalétique", "Radiologie", "Pharmacie", "Vestiaire" };
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        Painter painter = painter_begin(&SMALL, 200, 50);
        cairo_font_options_t *options = cairo_font_options_create();
        cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_NONE);
        cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_FULL);
        cairo_set_font_options(painter.cairo, options);
        cairo_font_options_destroy(options);
        paint_label(&painter, 20, 10, texts[i]);
        g_autoptr(RvScreenState) state = see(&painter);
        g_autoptr(GArray) sightings = rv_value_find(state, (RvWanted){ texts[i] });
        g_assert_cmpuint(sightings->len, ==, 1);
    }
}

static void test_echo_is_of_the_whole_name(void)
{
    g_autoptr(RvScreenState) state = see_field(&LIGHT, "Chambre 141-2.txt - Notes", FALSE);
    g_autoptr(GArray) none = g_array_new(FALSE, FALSE, sizeof(RvBox));
    g_assert_true(rv_value_is_echoed(state, "Chambre 141-2.txt", none));
    g_assert_false(rv_value_is_echoed(state, "Chambre 141.txt", none));
}

static void test_open_ends_admit_whole_words(void)
{
    RvReadings readings = unanimous("Dossier 48213 ouvert");
    g_assert_cmpint(rv_vote_identifier((RvWanted){ "48213", TRUE, TRUE }, &readings, NULL), ==, 5);
    g_assert_cmpint(rv_vote_identifier((RvWanted){ "48213", TRUE, FALSE }, &readings, NULL), ==, 0);
    g_assert_cmpint(rv_vote_identifier((RvWanted){ "4821", TRUE, TRUE }, &readings, NULL), ==, 0);
}

static void test_one_way_proves_no_typed_character(void)
{
    RvWanted wanted = { "F2600731" };
    RvReadings invented = { { "F260731", "F260731", "F260731", "F260731", "F2600731" } };
    RvReadings misread = { { "F26O0731", "F2600731", "F260073l", "F260731", "F2600731" } };
    g_assert_false(rv_vote_typed(wanted, RV_SHOWN_AS_TYPED, &invented));
    g_assert_true(rv_vote_typed(wanted, RV_SHOWN_AS_TYPED, &misread));
}

static void test_no_look_alike_is_found(void)
{
    enum { ROUNDS = 18, DIGITS = 7 };
    const Theme *const themes[] = { &LIGHT, &DARK, &SMALL };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int found = 0;
    for (int round = 0; round < ROUNDS; round++) {
        const Theme *theme = themes[round % 3];
        g_autofree char *drawn = g_strdup_printf("%07d", g_rand_int_range(random, 0, 10000000));
        found += is_found(drawn, theme, drawn);
        for (int at = 0; at < DIGITS; at++) {
            g_autofree char *changed = g_strdup(drawn);
            changed[at] = (char)('0' + (drawn[at] - '0' + g_rand_int_range(random, 1, 10)) % 10);
            g_autofree char *shorter = g_strdup_printf("%.*s%s", at, drawn, drawn + at + 1);
            g_autofree char *longer = g_strdup_printf("%.*s%s", at + 1, drawn, drawn + at);
            g_assert_false(is_found(changed, theme, drawn));
            g_assert_false(is_found(shorter, theme, drawn));
            g_assert_false(is_found(longer, theme, drawn));
        }
    }
    g_assert_cmpint(found, ==, ROUNDS);
}

static void test_key_by_key_proves_a_sign_that_is_never_read(void)
{
    RvReadings path = { { "DAT2412026", "DT 2A12026", "DAT 2412026", "DAT 2A\\2026",
                          "DAT 2A12026" } };
    g_assert_true(
        rv_vote_typed_key_by_key((RvWanted){ "D:\\T2A\\2026" }, RV_SHOWN_AS_TYPED, &path));
    RvReadings amount = unanimous("4510");
    g_assert_false(rv_vote_typed_key_by_key((RvWanted){ "45,10" }, RV_SHOWN_AS_TYPED, &amount));
    g_assert_false(rv_vote_typed_key_by_key((RvWanted){ "-4510" }, RV_SHOWN_AS_TYPED, &amount));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(identifiers, check_identifier);
    ADD_CASES(typed, check_typed);
    g_test_add_func("/identifier/weakest-character-counts", test_weakest_character_counts);
    g_test_add_func("/identifier/space-beside-a-digit", test_space_counts_only_between_letters);
    g_test_add_func("/identifier/small-and-unsmoothed", test_small_unsmoothed_text_is_found);
    g_test_add_func("/echo/is-of-the-whole-name", test_echo_is_of_the_whole_name);
    g_test_add_func("/identifier/open-ends-admit-whole-words", test_open_ends_admit_whole_words);
    g_test_add_func("/identifier/no-look-alike-is-found", test_no_look_alike_is_found);
    g_test_add_func("/typed/one-way-proves-nothing", test_one_way_proves_no_typed_character);
    g_test_add_func("/key-by-key/unread-sign", test_key_by_key_proves_a_sign_that_is_never_read);
    return run_suite();
}
