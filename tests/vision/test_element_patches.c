/* From made-up answers of the network to elements. */
#include "support/decor.h"
#include "support/suite.h"
#include "vision/element_lists.h"

enum { WIDTH = 640, HEIGHT = 300, SPACE = 4 };

typedef struct {
    const char *path;
    RvRole role;
    float at_neck, after; /* how sure the network is halfway along, and beyond */
    const char *roles;
} Neck;

static const Neck necks[] = {
    { "/neck/parts-two-buttons", RV_ROLE_BUTTON, 0.5F, 5, "button button" },
    { "/neck/is-no-slight-doubt", RV_ROLE_BUTTON, 2.5F, 5, "button" },
    { "/neck/parts-two-links", RV_ROLE_LINK, 0.3F, 5, "link link" },
    { "/neck/is-no-space-in-a-link", RV_ROLE_LINK, 1, 5, "link" },
    { "/neck/parts-two-icons", RV_ROLE_ICON, 0.5F, 5, "icon icon" },
    { "/neck/loses-no-doubtful-end", RV_ROLE_LABEL, 0.2F, 1.3F, "label" },
    { "/neck/leaves-a-field-whole", RV_ROLE_TEXT_FIELD, 0.5F, 5, "text_field" },
};

static void check_neck(gconstpointer data)
{
    const Neck *c = data;
    enum { FIRST = 10, MIDDLE = 30, END = 50, LINE = 10, VERY_SURE = 5 };
    g_auto(RvGrid) answer = rv_grid_new(WIDTH / RV_CELL, HEIGHT / RV_CELL, RV_SAYS_COUNT);
    for (int x = FIRST; x < END; x++) {
        float *said = rv_grid_at(&answer, x, LINE);
        said[RV_SAYS_CORE] = x < MIDDLE ? VERY_SURE : x == MIDDLE ? c->at_neck : c->after;
        said[RV_SAYS_ROLE + c->role] = VERY_SURE;
    }
    Painter painter = painter_begin(&LIGHT, WIDTH, HEIGHT);
    g_autoptr(RvScreenState) state = see(&painter);
    g_autoptr(GArray) elements = new_elements();
    rv_elements_add_seen(elements, &answer, state);
    assert_roles(elements, c->roles);
    g_assert_cmpint(rv_box_right(box_at(elements, elements->len - 1)), ==, END * RV_CELL);
}

static void test_only_a_short_text_may_be_doubtful(void)
{
    static const struct {
        RvRole role;
        int cells;
    } patches[] = { { RV_ROLE_CELL, 2 }, { RV_ROLE_LABEL, 12 }, { RV_ROLE_BUTTON, 2 } };
    g_auto(RvGrid) answer = rv_grid_new(WIDTH / RV_CELL, HEIGHT / RV_CELL, RV_SAYS_COUNT);
    for (int i = 0; i < (int)G_N_ELEMENTS(patches); i++) {
        for (int x = 0; x < patches[i].cells; x++) {
            rv_grid_at(&answer, 10 + x, 10 + 10 * i)[RV_SAYS_CORE] = 1;
            rv_grid_at(&answer, 10 + x, 10 + 10 * i)[RV_SAYS_ROLE + patches[i].role] = 5;
        }
    }
    Painter painter = painter_begin(&LIGHT, WIDTH, HEIGHT);
    g_autoptr(RvScreenState) state = see(&painter);
    g_autoptr(GArray) elements = new_elements();
    rv_elements_add_seen(elements, &answer, state);
    assert_roles(elements, "cell");
}

typedef struct {
    const char *path;
    RvRole role;
    float sureness;
    gboolean is_in_a_field;
    const char *roles;
} Missed;

static const Missed missed[] = {
    { "/missed/text-takes-its-role", RV_ROLE_LINK, -0.5F, FALSE, "link" },
    { "/missed/drawing-stays-out", RV_ROLE_LINK, -4, FALSE, "" },
    { "/missed/text-makes-no-field", RV_ROLE_TEXT_FIELD, -0.5F, FALSE, "" },
    { "/missed/value-stays-in-its-field", RV_ROLE_LABEL, -0.5F, TRUE, "text_field" },
};

static void check_missed(gconstpointer data)
{
    const Missed *c = data;
    g_auto(RvGrid) answer = rv_grid_new(WIDTH / RV_CELL, HEIGHT / RV_CELL, RV_SAYS_COUNT);
    for (int y = 0; y < answer.height; y++) {
        for (int x = 0; x < answer.width; x++) {
            rv_grid_at(&answer, x, y)[RV_SAYS_CORE] = c->sureness;
            rv_grid_at(&answer, x, y)[RV_SAYS_ROLE + c->role] = 5;
        }
    }
    Painter painter = painter_begin(&LIGHT, WIDTH, HEIGHT);
    RvBox text = paint_label(&painter, 20, 20, "Factures");
    g_autoptr(RvScreenState) state = see(&painter);
    g_autoptr(GArray) elements = new_elements();
    if (c->is_in_a_field)
        add(elements, RV_ROLE_TEXT_FIELD, rv_box_grow(text, SPACE, SPACE));
    rv_elements_add_missed_texts(elements, &answer, state);
    assert_roles(elements, c->roles);
}

static void test_table_must_be_surer(void)
{
    g_auto(RvGrid) answer = rv_grid_new(WIDTH / RV_CELL, HEIGHT / RV_CELL, RV_SAYS_COUNT);
    for (int y = 10; y < 30; y++) {
        for (int x = 10; x < 40; x++) {
            rv_grid_at(&answer, x, y)[RV_SAYS_TABLE] = 2;
            rv_grid_at(&answer, x + 50, y)[RV_SAYS_TABLE] = 4;
        }
    }
    Painter painter = painter_begin(&LIGHT, WIDTH, HEIGHT);
    g_autoptr(RvScreenState) state = see(&painter);
    g_autoptr(GArray) elements = new_elements();
    rv_elements_add_seen(elements, &answer, state);
    assert_roles(elements, "table");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/table-must-be-surer", test_table_must_be_surer);
    g_test_add_func("/only-a-short-text-may-be-doubtful", test_only_a_short_text_may_be_doubtful);
    ADD_CASES(missed, check_missed);
    ADD_CASES(necks, check_neck);
    return run_suite();
}
