/* A value chosen among others that are no plain list: taught on two, then found for a third. */
#include "locate/locate.h"
#include "support/codecs.h"
#include "support/suite.h"

enum { CHOICES = 3 };

/* Gives the box to click for each choice. */
typedef void Draw(Painter *painter, const char *const *texts, RvBox *boxes);

static void draw_radio_buttons(Painter *painter, const char *const *texts, RvBox *boxes)
{
    for (int i = 0, x = 20; i < CHOICES; i++) {
        RvBox button = paint_panel(painter, (RvBox){ x, 55, 13, 13 }, painter->theme->paper);
        RvBox caption = paint_label(painter, x + 21, 50, texts[i]);
        boxes[i] = button;
        x = rv_box_right(caption) + 30;
    }
}

static void draw_tabs(Painter *painter, const char *const *texts, RvBox *boxes)
{
    for (int i = 0; i < CHOICES; i++)
        boxes[i] = paint_label(painter, 20 + 130 * i, 50, texts[i]);
}

static void draw_files(Painter *painter, const char *const *texts, RvBox *boxes)
{
    for (int i = 0; i < CHOICES; i++) {
        g_autofree char *name = g_strconcat(texts[i], ".txt", NULL);
        boxes[i] = paint_label(painter, 20, 40 + 22 * i, name);
    }
}

static void draw_tiles(Painter *painter, const char *const *texts, RvBox *boxes)
{
    for (int i = 0; i < CHOICES; i++) {
        RvBox name = paint_label(painter, 20 + 130 * i, 90, texts[i]);
        RvBox icon = { rv_box_centre(name).x - 10, 62, 20, 20 };
        boxes[i] = paint_block(painter, icon, painter->theme->highlight);
    }
}

/* Wide spaces, as a terminal draws them. */
static void draw_fixed_width(Painter *painter, const char *const *texts, RvBox *boxes)
{
    Theme terminal = *painter->theme;
    terminal.font = "DejaVu Sans Mono 17px";
    const Theme *theme = painter->theme;
    painter->theme = &terminal;
    for (int i = 0; i < CHOICES; i++)
        boxes[i] = paint_label(painter, 20, 40 + 24 * i, texts[i]);
    painter->theme = theme;
}

static void draw_bullets(Painter *painter, const char *const *texts, RvBox *boxes)
{
    for (int i = 0; i < CHOICES; i++) {
        g_autofree char *line = g_strconcat("+ ", texts[i], NULL);
        boxes[i] = paint_label(painter, 20, 40 + 22 * i, line);
    }
}

typedef struct {
    const char *path;
    Draw *draw;
    const char *texts[CHOICES];
    const char *absent;
} Case;

static const Case cases[] = {
    { "/radio-buttons",
      draw_radio_buttons,
      { "Patient", "Mutuelle", "Assurance maladie" },
      "Assurance" },
    { "/tabs", draw_tabs, { "Bloc 1", "Bloc 2", "Urgences" }, "Bloc 3" },
    { "/tiles", draw_tiles, { "Radiologie", "Unité 12", "Radiothérapie" }, "Unité 13" },
    { "/file-names", draw_files, { "Convocation", "Sortie", "Relance 2" }, "Relance" },
    { "/bullets", draw_bullets, { "Caisse centrale", "Régie", "Frais de séjour" }, "centrale" },
    { "/fixed-width",
      draw_fixed_width,
      { "Martin Paule", "Bernard Louis", "Garcia Inès" },
      "Martin" },
};

static RvScreenState *see_choices(const Case *c, const char *const *texts, RvBox *boxes)
{
    Painter painter = painter_begin(&LIGHT, 460, 130);
    paint_label(&painter, 140, 5, "Nouvelle facture");
    c->draw(&painter, texts, boxes);
    return see(&painter);
}

static RvValues *choosing(const char *text)
{
    RvValues *values = rv_values_new();
    g_hash_table_insert(values, g_strdup("choice"), g_strdup(text));
    return values;
}

static void check_case(gconstpointer data)
{
    const Case *c = data;
    RvBox boxes[CHOICES];
    g_autoptr(RvScreenState) shown = see_choices(c, c->texts, boxes);
    g_autoptr(RvValues) first = choosing(c->texts[0]);
    g_autoptr(RvValues) second = choosing(c->texts[1]);
    RvExample examples[] = { { shown, rv_box_centre(boxes[0]), first },
                             { shown, rv_box_centre(boxes[1]), second } };
    g_autoptr(RvTarget) target = rv_target_teach(examples, 2, RV_USE_PRESS);
    g_assert_nonnull(target);

    const char *const reversed[] = { c->texts[2], c->texts[1], c->texts[0] };
    g_autoptr(RvScreenState) later = see_choices(c, reversed, boxes);
    for (int i = 0; i < CHOICES; i++) {
        g_autoptr(RvValues) values = choosing(reversed[i]);
        RvPlace place;
        g_assert_true(rv_locate(target, later, values, &place, NULL));
        g_assert_true(rv_box_contains(boxes[i], place.point));
    }
    g_autoptr(RvValues) absent = choosing(c->absent);
    g_assert_false(rv_locate(target, later, absent, &(RvPlace){ 0 }, NULL));
}

/* Without a column that names them, any one place would be wrong for the other rows. */
static void test_choice_is_no_fixed_place(void)
{
    RvBox boxes[CHOICES];
    Painter painter = painter_begin(&LIGHT, 460, 130);
    paint_label(&painter, 10, 5, "Mode de sortie :");
    paint_panel(&painter, (RvBox){ 10, 32, 440, 50 }, LIGHT.window);
    draw_tabs(&painter, (const char *[]){ "Domicile", "Mutation", "Transfert" }, boxes);
    g_autoptr(RvScreenState) state = see(&painter);
    g_autoptr(RvValues) values = choosing("8");
    RvExample examples[] = { { state, rv_box_centre(boxes[0]), values },
                             { state, rv_box_centre(boxes[2]), values } };
    g_autoptr(RvTarget) target = rv_target_teach(examples, 2, RV_USE_PRESS);
    g_assert_null(target);
}

static void test_day_in_a_calendar(void)
{
    RvBox days[31];
    Painter painter = painter_begin(&LIGHT, 300, 220);
    paint_label(&painter, 90, 5, "Date de sortie");
    for (int day = 1; day <= 30; day++) {
        g_autofree char *number = g_strdup_printf("%d", day);
        days[day] =
            paint_label(&painter, 20 + 38 * ((day + 1) % 7), 40 + 30 * ((day + 1) / 7), number);
    }
    g_autoptr(RvScreenState) state = see(&painter);
    g_autoptr(RvValues) first = choosing("16/04/2026");
    g_autoptr(RvValues) second = choosing("21/04/2026");
    RvExample examples[] = { { state, rv_box_centre(days[16]), first },
                             { state, rv_box_centre(days[21]), second } };
    g_autoptr(RvTarget) target = rv_target_teach(examples, 2, RV_USE_PRESS);
    g_assert_nonnull(target);
    for (int day = 1; day <= 30; day++) {
        g_autofree char *date = g_strdup_printf("%02d/04/2026", day);
        g_autoptr(RvValues) values = choosing(date);
        RvPlace place;
        g_test_message("%s", date);
        g_assert_true(rv_locate(target, state, values, &place, NULL));
        g_assert_true(rv_box_contains(days[day], place.point));
    }
}

static void test_cells_are_told_from_labels(void)
{
    static const char *const lines[] = { "Nom\tPrénom\tService", "Roux\tHélène\tUrologie",
                                         "Morel\tAndré\tPédiatrie", "Petit\tMarie\tUrgences" };
    Painter painter = painter_begin(&LIGHT, 460, 240);
    for (int i = 0; i < 4; i++) {
        paint_line(&painter, (RvBox){ 10, 10 + 24 * i, 420, 24 }, lines[i], FALSE);
        paint_line(&painter, (RvBox){ 30, 140 + 24 * i, 400, 24 },
                   "Ville :\tNantes\tPays :\tFrance", FALSE);
    }
    g_autoptr(RvScreenState) state = see(&painter);
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++)
        g_assert_cmpint(rv_mark_is_a_cell(state, mark), ==, mark->box.y > 34 && mark->box.y < 130);
}

static void test_menu_over_a_list(void)
{
    static const char *const lines[] = { "Cardiologie", "Neurochirurgie", "Néphrologie" };
    static const char *const entries[] = { "Ajouter", "Renommer", "Supprimer" };
    Painter painter = painter_begin(&LIGHT, 240, 120);
    paint_block(&painter, (RvBox){ 0, 0, 240, 120 }, 0xffffff);
    for (int i = 0; i < 3; i++)
        paint_label(&painter, 20, 20 + 21 * i, lines[i]);
    paint_block(&painter, (RvBox){ 66, 18, 110, 80 }, 0xd9d9d9);
    for (int i = 0; i < 3; i++)
        paint_label(&painter, 70, 20 + 21 * i, entries[i]);
    g_autoptr(RvFrame) drawn = painter_end(&painter);
    g_autoptr(RvScreenState) state = rv_state_new(shared_reader(), drawn);
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++)
        g_assert_cmpint(rv_mark_is_cut_off(state, mark), ==, mark->box.x < 66);
    g_autoptr(RvFrame) sent = through_jpeg(drawn, 40);
    g_autoptr(RvScreenState) remote = rv_state_new(shared_reader(), sent);
    for (int i = 0; i < 3; i++)
        g_assert_true(rv_label_shows(remote, entries[i]));
}

static RvScreenState *see_folder(const char *const *names, RvBox *boxes)
{
    Painter painter = painter_begin(&LIGHT, 460, 150);
    paint_label(&painter, 14, 5, "Regarder dans");
    paint_panel(&painter, (RvBox){ 10, 36, 440, 100 }, LIGHT.paper);
    for (int i = 0; names[i]; i++) {
        RvFramePoint at = { 20 + i / CHOICES * 200, 42 + i % CHOICES * 24 };
        paint_icon(&painter, at.x, at.y, ICON_FOLDER);
        boxes[i] = paint_label(&painter, at.x + 22, at.y, names[i]);
    }
    return see(&painter);
}

static void test_list_flows_into_another_column(void)
{
    RvBox boxes[2 * CHOICES];
    const char *const few[] = { "Accueil", "Cardiologie", "Urgences", NULL };
    const char *const more[] = { "Accueil", "Bloc", "Cardiologie", "Radiologie", "Urgences", NULL };
    g_autoptr(RvScreenState) shown = see_folder(few, boxes);
    g_autoptr(RvValues) first = choosing(few[0]);
    g_autoptr(RvValues) second = choosing(few[1]);
    RvExample examples[] = { { shown, rv_box_centre(boxes[0]), first },
                             { shown, rv_box_centre(boxes[1]), second } };
    g_autoptr(RvTarget) target = rv_target_teach(examples, 2, RV_USE_PRESS);
    g_autoptr(RvScreenState) later = see_folder(more, boxes);
    g_autoptr(RvValues) values = choosing(more[4]);
    RvPlace place;
    g_assert_true(rv_locate(target, later, values, &place, NULL));
    g_assert_true(rv_box_contains(boxes[4], place.point));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(cases, check_case);
    g_test_add_func("/is-no-fixed-place", test_choice_is_no_fixed_place);
    g_test_add_func("/day-in-a-calendar", test_day_in_a_calendar);
    g_test_add_func("/cells-are-told-from-labels", test_cells_are_told_from_labels);
    g_test_add_func("/menu-over-a-list", test_menu_over_a_list);
    g_test_add_func("/list-flows-into-another-column", test_list_flows_into_another_column);
    return run_suite();
}
