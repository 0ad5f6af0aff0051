#include "support/codecs.h"
#include "support/decor.h"
#include "support/suite.h"

enum { SEED = 4, ROUNDS = 36, JPEG_QUALITY = 40, MOST_CROPS = 20, LINES = 12 };
enum { FLUSH = 10 }; /* what lies this near to a window's side is taken for its dock */

static const RvBox MAIN = { 40, 30, 760, 480 };
static const RvBox DIALOG = { 220, 180, 460, 200 };

static void paint_patients(Painter *painter, RvBox room)
{
    paint_line(painter, (RvBox){ room.x + 10, room.y + 10, 600, 24 }, "Numéro\tNom\tPrix", FALSE);
    for (int i = 1; i <= LINES; i++) {
        g_autofree char *cells = g_strdup_printf("00482%02d\tROUX\t%d,50", i, 7 * i);
        paint_line(painter, (RvBox){ room.x + 10, room.y + 10 + 24 * i, 600, 24 }, cells, i == 2);
    }
}

static RvFrame *two_windows(const Theme *theme, Decor decor, double scale, RvBox dialog)
{
    Painter painter = paint_desktop(theme, scale);
    gboolean is_alone = rv_box_is_empty(dialog);
    paint_patients(&painter, paint_window(&painter, decor, MAIN, "Liste des patients", is_alone));
    if (!is_alone) {
        RvBox room = paint_window(&painter, decor, dialog, "Nouvelle facture", TRUE);
        paint_label(&painter, room.x + 20, room.y + 20, "Montant");
        paint_field(&painter, (RvBox){ room.x + 100, room.y + 20, 160, CONTROL_HEIGHT }, "", TRUE);
    }
    return painter_end(&painter);
}

static gboolean has_title(RvScreenState *state, const char *wanted)
{
    const char *title = rv_state_get_title(state);
    g_autofree char *seen = rv_text_fold(title ? title : "");
    g_autofree char *folded = rv_text_fold(wanted);
    return rv_text_distance(seen, folded) <= 1;
}

/* Through JPEG a title may go unread, but is never another's. */
static void reads_the_front_title_in_any_look(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    int unread = 0;
    for (int round = 0; round < ROUNDS; round++) {
        gboolean is_compressed = round / DECOR_COUNT % 2;
        gboolean has_dialog = round / DECOR_COUNT % 3;
        const Theme *theme = g_rand_boolean(dice) ? &LIGHT : &DARK;
        double scale = 1 + 0.25 * g_rand_int_range(dice, 0, 4);
        RvBox dialog = rv_box_shift(DIALOG, g_rand_int_range(dice, -150, 200), 0);
        if (ABS(rv_box_right(dialog) - rv_box_right(MAIN)) < FLUSH)
            dialog.x += 2 * FLUSH;
        dialog.y += g_rand_int_range(dice, -80, 200);
        g_autoptr(RvFrame) exact =
            two_windows(theme, round % DECOR_COUNT, scale, has_dialog ? dialog : (RvBox){ 0 });
        g_autoptr(RvFrame) frame =
            is_compressed ? through_jpeg(exact, JPEG_QUALITY) : rv_frame_ref(exact);
        g_autoptr(RvScreenState) state = rv_state_new(shared_reader(), frame);
        if (is_compressed && !rv_state_get_title(state))
            unread++;
        else if (!has_title(state, has_dialog ? "Nouvelle facture" : "Liste des patients"))
            g_test_fail_printf("round %d: %s", round, rv_state_get_title(state));
    }
    g_assert_cmpint(unread, <=, ROUNDS / 12);
}

static void dialog_flush_with_its_window_is_no_dock(void)
{
    RvBox flush = { MAIN.x + 2, MAIN.y + 40, DIALOG.width, DIALOG.height };
    g_autoptr(RvFrame) frame = two_windows(&LIGHT, DECOR_OPENBOX, 1, flush);
    g_autoptr(RvScreenState) state = rv_state_new(shared_reader(), frame);
    g_assert_true(has_title(state, "Nouvelle facture"));
}

static void dialog_over_its_windows_bar_is_in_front(void)
{
    enum { BAR = 15, STEP = 3 };
    for (Decor decor = 0; decor < DECOR_COUNT; decor++) {
        for (int down = -2 * STEP; down <= BAR; down += STEP) {
            RvBox dialog = { DIALOG.x, MAIN.y + down, DIALOG.width, MAIN.height - 2 * down };
            g_autoptr(RvFrame) frame = two_windows(down % 2 ? &LIGHT : &DARK, decor, 1, dialog);
            g_autoptr(RvScreenState) state = rv_state_new(shared_reader(), frame);
            if (!has_title(state, "Nouvelle facture") ||
                !rv_box_is_about(rv_state_get_front_window(state)->box, dialog))
                g_test_fail_printf("decor %d, %d down: %s", decor, down, rv_state_get_title(state));
        }
    }
}

static void reads_a_title_past_a_bold_hyphen(void)
{
    const guint white = 0xffffff, fringe = 0xa0b4dc, shadow = 0x4c6494;
    Painter painter = paint_desktop(&LIGHT, 1);
    paint_window(&painter, DECOR_OPENBOX, MAIN, "", TRUE);
    int y = MAIN.y - 1;
    RvBox first = paint_text(&painter, rv_box_centre(MAIN).x - 70, y, "Dépôts", white);
    RvBox hyphen = { rv_box_right(first) + 6, MAIN.y + 11, 5, 2 };
    paint_block(&painter, rv_box_shift(hyphen, 1, 1), shadow);
    paint_block(&painter, hyphen, fringe);
    paint_block(&painter, (RvBox){ hyphen.x + 1, hyphen.y, 4, 2 }, white);
    paint_text(&painter, rv_box_right(hyphen) + 6, y, "Espèces", white);
    g_autoptr(RvScreenState) state = see(&painter);
    g_assert_true(has_title(state, "Dépôts - Espèces"));
}

static void lists_windows_front_first(void)
{
    g_autoptr(RvFrame) frame = two_windows(&LIGHT, DECOR_WINDOWS, 1, DIALOG);
    g_autoptr(RvScreenState) state = rv_state_new(shared_reader(), frame);
    const GArray *windows = rv_state_get_windows(state);
    g_assert_cmpuint(windows->len, ==, 2);
    g_assert_true(rv_box_is_about(g_array_index(windows, RvWindow, 0).box, DIALOG));
    g_assert_true(rv_box_is_about(g_array_index(windows, RvWindow, 1).box, MAIN));
    g_assert_cmpstr(g_array_index(windows, RvWindow, 1).title, ==, "Liste des patients");
}

static void prefers_the_active_of_two_apart(void)
{
    for (int active = 0; active < 2; active++) {
        Painter painter = paint_desktop(&LIGHT, 1);
        paint_window(&painter, DECOR_OPENBOX, (RvBox){ 20, 20, 400, 300 }, "Agenda", active == 0);
        paint_window(&painter, DECOR_OPENBOX, (RvBox){ 460, 90, 400, 300 }, "Courrier",
                     active == 1);
        g_autoptr(RvScreenState) state = see(&painter);
        g_assert_cmpstr(rv_state_get_title(state), ==, active ? "Courrier" : "Agenda");
    }
}

static void takes_no_heading_for_a_title(void)
{
    Painter painter = paint_desktop(&LIGHT, 1);
    paint_patients(&painter, paint_panel(&painter, (RvBox){ 40, 30, 620, 400 }, LIGHT.paper));
    paint_panel(&painter, (RvBox){ 680, 30, 200, 400 }, LIGHT.window);
    paint_label(&painter, 690, 32, "Taux");
    paint_label(&painter, 848, 32, "Prix");
    g_autoptr(RvScreenState) state = see(&painter);
    g_assert_cmpuint(rv_state_get_windows(state)->len, ==, 0);
    g_assert_null(rv_state_get_title(state));
}

typedef struct {
    RvOcr ocr;
    RvOcr *real;
    int crops;
} Counter;

static GArray *count_and_read(RvOcr *ocr, const RvGreyImage *line, RvLanguage language)
{
    Counter *counter = (Counter *)ocr;
    counter->crops++;
    return counter->real->read(counter->real, line, language);
}

static void destroy_counter(RvOcr *ocr)
{
    ((Counter *)ocr)->real->destroy(((Counter *)ocr)->real);
}

static void reads_only_the_bars(void)
{
    Counter counter = { { count_and_read, destroy_counter, 1 }, rv_tesseract_new(NULL) };
    g_autoptr(RvReader) reader = rv_reader_new(&counter.ocr);
    g_autoptr(RvFrame) frame =
        two_windows(&LIGHT, DECOR_OPENBOX, 1, rv_box_shift(DIALOG, 200, 200));
    g_autoptr(RvScreenState) state = rv_state_new(reader, frame);
    g_assert_true(has_title(state, "Nouvelle facture"));
    g_assert_cmpint(counter.crops, <=, MOST_CROPS);
    rv_state_get_lines(state);
    g_assert_cmpint(counter.crops, >, MOST_CROPS);
}

static void tells_which_variables_show(void)
{
    g_autoptr(RvFrame) frame = two_windows(&LIGHT, DECOR_WINDOWS, 1, (RvBox){ 0 });
    g_autoptr(RvScreenState) state = rv_state_new(shared_reader(), frame);
    g_autoptr(RvSheet) sheet = sheet_of("name;ipp;other;note|ROUX;0048205;0048250;");
    g_autoptr(RvValues) values = values_of(sheet, 0);
    g_autoptr(RvContext) context = rv_context_new(state, "invoices", values);
    g_assert_cmpstr(context->workflow, ==, "invoices");
    g_assert_cmpstr(context->title, ==, "Liste des patients");
    g_assert_cmpuint(context->variables->len, ==, 2);
    const RvVariableSeen *seen = (const RvVariableSeen *)context->variables->data;
    g_assert_cmpstr(seen[0].name, ==, "ipp");
    g_assert_cmpuint(seen[0].boxes->len, ==, 1);
    g_assert_cmpstr(seen[1].name, ==, "name");
    g_assert_cmpuint(seen[1].boxes->len, ==, LINES);
}

static void perceives_lines_with_confidence(void)
{
    Painter painter = painter_begin(&LIGHT, 420, 90);
    RvBox first = paint_label(&painter, 10, 4, "Facture    enregistrée");
    paint_icon(&painter, 300, 4, ICON_DISC);
    paint_button(&painter, (RvBox){ 10, 40, 62, CONTROL_HEIGHT }, "Valider", TRUE);
    paint_button(&painter, (RvBox){ 72, 42, 62, CONTROL_HEIGHT }, "Fermer", TRUE);
    g_autoptr(RvScreenState) state = see(&painter);
    const GArray *lines = rv_state_get_lines(state);
    const char *const texts[] = { "Facture enregistrée", "Valider", "Fermer" };
    g_assert_cmpuint(lines->len, ==, G_N_ELEMENTS(texts));
    for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_assert_cmpstr(g_array_index(lines, RvTextLine, i).text, ==, texts[i]);
        g_assert_cmpfloat_with_epsilon(g_array_index(lines, RvTextLine, i).confidence, 0.9, 0.1);
    }
    g_assert_true(rv_box_is_about(g_array_index(lines, RvTextLine, 0).box, first));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/title/any-look", reads_the_front_title_in_any_look);
    g_test_add_func("/title/active-of-two-apart", prefers_the_active_of_two_apart);
    g_test_add_func("/title/hyphen", reads_a_title_past_a_bold_hyphen);
    g_test_add_func("/title/no-heading", takes_no_heading_for_a_title);
    g_test_add_func("/title/reads-only-the-bars", reads_only_the_bars);
    g_test_add_func("/windows/front-first", lists_windows_front_first);
    g_test_add_func("/windows/dialog-over-bar", dialog_over_its_windows_bar_is_in_front);
    g_test_add_func("/context/variables", tells_which_variables_show);
    g_test_add_func("/perception/lines", perceives_lines_with_confidence);
    g_test_add_func("/flush-dialog-is-no-dock", dialog_flush_with_its_window_is_no_dock);
    return run_suite();
}
