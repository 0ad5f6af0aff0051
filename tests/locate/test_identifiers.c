/* A line chosen among look-alikes, and a sample of the pairs of bench/identifiers.c. */
#include "locate/locate.h"
#include "support/look_alikes.h"
#include "support/suite.h"

enum { LINES = 3, ABSENT = -1 };

typedef struct {
    const char *path, *wanted;
    const char *listed[LINES];
    int line;
} Case;

static const Case cases[] = {
    { "/line/amount", "45,10", { "4510", "-45,10", "45,10" }, 2 },
    { "/line/amount-absent", "45,10", { "4510", "-45,10", "45,70" }, ABSENT },
    { "/line/negative-amount", "-45,10", { "4510", "-45,10", "45,10" }, 1 },
    { "/line/whole-amount-absent", "4510", { "451,0", "-4510", "45,10" }, ABSENT },
    { "/line/stay", "B0817", { "80817", "B0817", "BD817" }, 1 },
    { "/line/stay-absent", "B0817", { "80817", "BO817", "BD817" }, ABSENT },
    { "/line/zero-among-letters", "48013", { "48O13", "480l3", "48013" }, 2 },
    { "/line/letter-among-digits", "48O13", { "48O13", "480l3", "48013" }, 0 },
    { "/line/digits-absent", "48013", { "48O13", "480l3", "4B013" }, ABSENT },
};

static RvScreenState *see_list(const Theme *theme, const char *const *listed, RvBox *lines)
{
    Painter painter = painter_begin(theme, 340, 130);
    RvBox line = { 10, 10, 320, 24 };
    paint_line(&painter, line, "Référence\tService", FALSE);
    for (int i = 0; i < LINES; i++) {
        g_autofree char *cells = g_strconcat(listed[i], "\tUrologie", NULL);
        line.y += line.height;
        lines[i] = line;
        paint_line(&painter, line, cells, FALSE);
    }
    return see(&painter);
}

static RvValues *choosing(const char *text)
{
    RvValues *values = rv_values_new();
    g_hash_table_insert(values, g_strdup("reference"), g_strdup(text));
    return values;
}

static void check_in(const Case *c, const char *font)
{
    static const char *const taught[LINES] = { "73,25", "K5293", "66427" };
    Theme theme = LIGHT;
    theme.font = font;
    RvBox lines[LINES];
    g_autoptr(RvScreenState) shown = see_list(&theme, taught, lines);
    g_autoptr(RvValues) first = choosing(taught[0]);
    g_autoptr(RvValues) second = choosing(taught[1]);
    RvExample examples[] = { { shown, { lines[0].x + 15, rv_box_centre(lines[0]).y }, first },
                             { shown, { lines[1].x + 15, rv_box_centre(lines[1]).y }, second } };
    g_autoptr(RvTarget) target = rv_target_teach(examples, 2, RV_USE_PRESS);
    g_assert_nonnull(target);

    g_autoptr(RvScreenState) later = see_list(&theme, c->listed, lines);
    g_autoptr(RvValues) values = choosing(c->wanted);
    RvPlace place;
    g_assert_cmpint(rv_locate(target, later, values, &place, NULL), ==, c->line != ABSENT);
    g_assert_true(c->line == ABSENT || rv_box_contains(lines[c->line], place.point));
}

static void check_case(gconstpointer data)
{
    check_in(data, "Liberation Sans 8");
    check_in(data, "DejaVu Sans 8");
}

/* Drawn pixel by pixel, as a terminal does. */
static void test_wide_zero_is_no_letter(void)
{
    enum { ROWS = 10, COLUMNS = 16 };
    static const char rows[ROWS][COLUMNS + 1] = {
        "   #       ###  ", "  ##      #   # ", " # #     #     #", "#  #     #     #",
        "   #     #     #", "   #     #     #", "   #     #     #", "   #     #     #",
        "   #      #   # ", "#######    ###  ",
    };
    Painter painter = painter_begin(&LIGHT, 60, 40);
    for (int at = 0; at < ROWS * COLUMNS; at++)
        if (rows[at / COLUMNS][at % COLUMNS] == '#')
            paint_block(&painter, (RvBox){ 20 + at % COLUMNS, 15 + at / COLUMNS, 1, 1 }, 0);
    g_autoptr(RvScreenState) state = see(&painter);
    g_autoptr(GArray) found = rv_value_find(state, (RvWanted){ "10" });
    g_assert_cmpuint(found->len, ==, 1);
}

typedef struct {
    const char *path, *shown, *misread;
} Misreading;

static const Misreading misreadings[] = {
    { "/misread/digit-for-digit", "YN0939", "YN0937" },
    { "/misread/twin-lost", "119752833", "19752833" },
    { "/misread/digit-invented", "9485498", "91485498" },
    { "/misread/letter-lost", "9l485498", "9485498" },
    { "/misread/digit-for-letter", "S23763", "523763" },
    { "/misread/letter-for-digit", "586658", "S86658" },
    { "/misread/comma-lost", "457,44", "45744" },
    { "/misread/minus-lost", "-417,75", "417,75" },
};

/* The votes for `text`, had every way of reading seen just that. */
static int votes_if_all_read(RvScreenState *state, const char *text)
{
    RvReadings readings = { { text, text, text, text, text } };
    g_autofree RvShape *shapes =
        rv_shapes_judge(rv_state_get_edges(state), rv_state_get_marks(state), "", text, "");
    return rv_vote_identifier((RvWanted){ text }, &readings, shapes);
}

static void check_misreading(gconstpointer data)
{
    static const char *const fonts[] = { "DejaVu Sans", "Liberation Sans", "DejaVu Sans Mono" };
    const Misreading *c = data;
    for (gsize i = 0; i < G_N_ELEMENTS(fonts); i++) {
        Pair pair = { .font = fonts[i], .points = LEAST_POINTS, .codec = CODEC_JPEG };
        pair.quality = PAIR_JPEG_QUALITY;
        g_strlcpy(pair.shown, c->shown, LONGEST_IDENTIFIER);
        g_autoptr(RvScreenState) state = pair_show(&pair, shared_reader());
        g_assert_cmpint(votes_if_all_read(state, c->shown), ==, RV_READING_WAYS);
        g_assert_cmpint(votes_if_all_read(state, c->misread), ==, 0);
    }
}

/* At this very place among JPEG's blocks, the "63" passes for a drawing. */
static void test_end_of_a_number_is_not_the_number(void)
{
    Pair pair = { "-6399,77", "99,77",    .font = "Liberation Sans", .points = 14,
                  SHADE_DARK, CODEC_JPEG, PAIR_JPEG_QUALITY,         { 13, 14 } };
    g_assert_false(pair_judge(&pair, shared_reader()).mistaken);
}

/* The network wavers over a digit of each, which every way of reading sees. */
static void test_engine_settles_a_wavering_digit(void)
{
    static const char *const fonts[] = { "Liberation Serif", NULL };
    static const guint32 numbers[] = { 24, 84 };
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
        Pair pair = pair_draw(9, numbers[i], fonts);
        PairVerdict verdict = pair_judge(&pair, shared_reader());
        g_assert_false(verdict.refused);
        g_assert_false(verdict.mistaken);
    }
}

static void test_sample_of_pairs(void)
{
    enum { SEED = 2, PAIRS = 180, MOST_REFUSED = PAIRS / 50 };
    static const char *const fonts[] = { "DejaVu Sans", "Liberation Sans", NULL };
    g_assert_true(font_is_installed(fonts[0]) && font_is_installed(fonts[1]));
    int refused = 0;
    for (int number = 0; number < PAIRS; number++) {
        Pair pair = pair_draw(SEED, number, fonts);
        PairVerdict verdict = pair_judge(&pair, shared_reader());
        if (verdict.mistaken)
            g_test_fail_printf("%s passed for %s", pair.shown, pair.look_alike);
        refused += verdict.refused;
    }
    g_assert_cmpint(refused, <=, MOST_REFUSED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(cases, check_case);
    ADD_CASES(misreadings, check_misreading);
    g_test_add_func("/end-of-a-number-is-not-the-number", test_end_of_a_number_is_not_the_number);
    g_test_add_func("/engine-settles-a-wavering-digit", test_engine_settles_a_wavering_digit);
    g_test_add_func("/wide-zero-is-no-letter", test_wide_zero_is_no_letter);
    g_test_add_func("/pairs/sample", test_sample_of_pairs);
    return run_suite();
}
