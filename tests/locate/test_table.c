/* Tables whose columns are wide apart, or so near that their texts run together. */
#include "locate/locate.h"
#include "support/suite.h"

enum { LEFT = 20, PITCH = 24, FIRST_LINES = 3 };

static const char *const cells[][2] = {
    { "Acte", "Praticien" }, { "69010", "Albert" }, { "72821", "Anne Roux" }, { "76632", "Caron" }
};

static void test_columns(gconstpointer gap)
{
    Painter painter = painter_begin(&LIGHT, 400, 160);
    int second = LEFT + *(const int *)gap;
    for (int line = 0; line <= FIRST_LINES; line++) {
        paint_label(&painter, LEFT, PITCH * line, cells[line][0]);
        paint_label(&painter, second, PITCH * line, cells[line][1]);
    }
    paint_label(&painter, second, PITCH * (FIRST_LINES + 1), "Total");
    g_autoptr(RvScreenState) state = see(&painter);
    g_auto(GStrv) headings = rv_table_headings(state, (RvFramePoint){ LEFT + 10, PITCH / 2 });
    g_assert_cmpstrv(headings, ((const char *[]){ "Acte", "Praticien", NULL }));
    g_auto(RvTableView) view = rv_table_read(headings, state, RV_TABLE_TOP | RV_TABLE_BOTTOM);
    g_assert_cmpint(view.verdict, ==, RV_TABLE_READ);
    g_assert_cmpuint(view.lines->len, ==, FIRST_LINES);
    for (int line = 1; line <= FIRST_LINES; line++)
        g_assert_cmpstrv(view.lines->pdata[line - 1],
                         ((const char *[]){ cells[line][0], cells[line][1], NULL }));
}

/* However much of the last line is hidden, it is read right or left out. */
static void test_line_cut_by_the_edge(void)
{
    for (int hidden = 1; hidden <= 8; hidden++) {
        Painter painter = painter_begin(&LIGHT, 400, 160);
        RvBox last = { 0 };
        for (int line = 0; line <= FIRST_LINES; line++) {
            last = paint_label(&painter, LEFT, PITCH * line, cells[line][0]);
            paint_label(&painter, 160, PITCH * line, cells[line][1]);
        }
        paint_block(&painter, (RvBox){ 0, rv_box_bottom(last) - hidden, 400, 60 }, LIGHT.window);
        g_autoptr(RvScreenState) state = see(&painter);
        g_auto(RvTableView) view =
            rv_table_read((char *[]){ "Acte", "Praticien", NULL }, state, RV_TABLE_TOP);
        g_assert_cmpint(view.verdict, ==, RV_TABLE_READ);
        g_assert_cmpuint(view.lines->len, >=, FIRST_LINES - 1);
        for (guint line = 0; line < view.lines->len; line++)
            g_assert_cmpstr(((GStrv)view.lines->pdata[line])[0], ==, cells[line + 1][0]);
    }
}

static void test_blank_and_shortened_cells(void)
{
    for (int is_cut = 0; is_cut < 2; is_cut++) {
        Painter painter = painter_begin(&LIGHT, 400, 160);
        for (int line = 0; line <= FIRST_LINES; line++) {
            paint_label(&painter, LEFT, PITCH * line, cells[line][0]);
            if (line < 2 || is_cut)
                paint_label(&painter, 160, PITCH * line,
                            line < 2 ? cells[line][1] : "Dermatolo...");
        }
        g_autoptr(RvScreenState) state = see(&painter);
        g_auto(RvTableView) view = rv_table_read((char *[]){ "Acte", "Praticien", NULL }, state,
                                                 RV_TABLE_TOP | RV_TABLE_BOTTOM);
        g_assert_cmpint(view.verdict, ==, is_cut ? RV_TABLE_UNSURE : RV_TABLE_READ);
        g_assert_cmpuint(view.lines->len, ==, is_cut ? 1 : FIRST_LINES);
    }
}

int main(int argc, char **argv)
{
    static const int wide = 160, narrow = 47;
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/wide-columns", &wide, test_columns);
    g_test_add_data_func("/narrow-columns", &narrow, test_columns);
    g_test_add_func("/line-cut-by-the-edge", test_line_cut_by_the_edge);
    g_test_add_func("/blank-and-shortened-cells", test_blank_and_shortened_cells);
    return run_suite();
}
