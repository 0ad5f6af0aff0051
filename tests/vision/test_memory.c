/* What a long batch keeps, and what it lets go of. */
#include "support/suite.h"

typedef struct {
    RvOcr ocr;
    int lines;
} Counter;

static GArray *count_line(RvOcr *ocr, const RvGreyImage *line G_GNUC_UNUSED,
                          RvLanguage language G_GNUC_UNUSED)
{
    ((Counter *)ocr)->lines++;
    return rv_words_new();
}

static void keep_counter(RvOcr *ocr G_GNUC_UNUSED)
{
}

/* Whether the engine had to read it. Each number gives another crop, of about 100 kB. */
static gboolean is_new(RvReader *reader, const Counter *counter, const RvEdges *edges, int number)
{
    RvMark mark = { { 0, 0, 200 + number, 400 }, .background = 255, .contrast = -255 };
    RvReadRequest request = { &mark };
    int before = counter->lines;
    rv_reader_read(reader, edges, &request, 1);
    rv_reading_unref(request.reading);
    return counter->lines > before;
}

static void test_furniture_stays_and_data_goes(void)
{
    enum { FURNITURE = 0, ROWS = 130 };
    Counter counter = { { count_line, keep_counter, 1 } };
    g_autoptr(RvReader) reader = rv_reader_new(&counter.ocr);
    Painter painter = painter_begin(&LIGHT, 10, 10);
    g_autoptr(RvFrame) frame = painter_end(&painter);
    g_autoptr(RvEdges) edges = rv_edges_new(frame);
    g_assert_true(is_new(reader, &counter, edges, FURNITURE));
    for (int row = 1; row <= ROWS; row++) {
        g_assert_true(is_new(reader, &counter, edges, row));
        g_assert_false(is_new(reader, &counter, edges, FURNITURE));
    }
    g_assert_false(is_new(reader, &counter, edges, ROWS - 10));
    g_assert_true(is_new(reader, &counter, edges, 1));
}

static RvScreenState *see_button(int x)
{
    Painter painter = painter_begin(&LIGHT, 200, 60);
    paint_button(&painter, (RvBox){ x, 10, 90, CONTROL_HEIGHT }, "Valider", TRUE);
    return see(&painter);
}

/* Ink is never in the first row, so a flag there lasts as long as those very edges. */
static guint8 *tag_of(RvScreenState *state)
{
    return rv_state_get_edges(state)->flags;
}

static void test_old_states_let_go_of_their_edges(void)
{
    g_autoptr(RvScreenState) idle = see_button(10);
    g_autoptr(RvScreenState) used = see_button(20);
    const RvMark *caption = rv_state_get_marks(idle);
    *tag_of(idle) = *tag_of(used) = RV_EDGE_INK;
    rv_state_follow(used, idle);
    g_autoptr(RvScreenState) latest = rv_state_ref(used);
    for (int look = 0; look < 4; look++) {
        g_autoptr(RvScreenState) former = latest;
        latest = see_button(30 + look);
        rv_state_follow(latest, former);
        g_assert_cmpint(*tag_of(used), ==, RV_EDGE_INK);
    }
    g_assert_cmpstr(rv_state_read(idle, caption, 0)->text, ==, "Valider");
    g_assert_cmpint(*tag_of(idle), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/furniture-stays-and-data-goes", test_furniture_stays_and_data_goes);
    g_test_add_func("/old-states-let-go-of-their-edges", test_old_states_let_go_of_their_edges);
    return run_suite();
}
