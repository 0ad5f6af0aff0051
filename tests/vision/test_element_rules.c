/* The rules that follow the network, each given the mistake that it is there for. */
#include "support/decor.h"
#include "support/suite.h"
#include "vision/element_lists.h"

enum { WIDTH = 640, HEIGHT = 300, MOST_ELEMENTS = 6, SPACE = 4 };
enum { BLUE = 0x1040d0, RED = 0xc02020, BLACK = 0x202020 };

static void test_ink(void)
{
    Painter painter = painter_begin(&LIGHT, WIDTH, HEIGHT);
    g_autoptr(GArray) elements = new_elements();
    RvBox ink = paint_text(&painter, 20, 20, "Aide", BLUE);
    RvBox button = paint_button(&painter, (RvBox){ 20, 60, 90, CONTROL_HEIGHT }, "Valider", FALSE);
    add(elements, RV_ROLE_LINK, rv_box_grow(ink, 6, 4));
    add(elements, RV_ROLE_BUTTON, button);
    add(elements, RV_ROLE_BUTTON, rv_box_shift(button, 200, 0));
    add(elements, RV_ROLE_TEXT_FIELD,
        paint_field(&painter, (RvBox){ 20, 100, 90, CONTROL_HEIGHT }, "", FALSE));
    RvBox disc = paint_icon(&painter, 20, 160, ICON_DISC);
    add(elements, RV_ROLE_ICON, rv_box_grow(disc, 10, 10));
    add(elements, RV_ROLE_ICON, paint_block(&painter, (RvBox){ 100, 160, 40, 40 }, BLUE));
    g_autoptr(RvScreenState) state = see(&painter);
    rv_elements_fit_to_ink(elements, state);
    g_assert_cmpint(box_at(elements, 4).width, <=, disc.width + 2);
    g_assert_cmpint(box_at(elements, 5).width, ==, 40);
    g_assert_true(rv_box_is_about(box_at(elements, 0), ink));
    g_assert_true(rv_box_is_about(box_at(elements, 1), button));
    g_assert_true(rv_box_is_empty(box_at(elements, 2)));
    g_assert_false(rv_box_is_empty(box_at(elements, 3)));
}

static void test_joined_buttons_are_parted(void)
{
    static const char *const names[] = { "Plus tard", "Aide", "Valider" };
    enum { WIDE = 110, HIGH = 34 };
    Painter painter = painter_begin(&LIGHT, WIDTH, HEIGHT);
    g_autoptr(GArray) elements = new_elements();
    for (int i = 0; i < 3; i++)
        paint_button(&painter, (RvBox){ 20 + WIDE * i, 20, WIDE + 1, HIGH }, names[i], TRUE);
    RvBox plain = paint_button(&painter, (RvBox){ 20, 90, WIDE + 1, HIGH }, "Ouvrir", TRUE);
    RvBox arrow = paint_button(&painter, (RvBox){ 20 + WIDE, 90, HIGH, HIGH }, "v", TRUE);
    add(elements, RV_ROLE_BUTTON, rv_box_union(plain, arrow));
    add(elements, RV_ROLE_BUTTON, (RvBox){ 20, 20, 3 * WIDE, HIGH });
    g_autoptr(RvScreenState) state = see(&painter);
    rv_elements_part_buttons(elements, state);
    assert_roles(elements, "button button button button");
    for (int i = 0; i < 3; i++)
        g_assert_cmpint(box_at(elements, 1 + i).x, ==, 20 + WIDE * i);
}

static void test_close_icons_are_parted(void)
{
    Painter painter = painter_begin(&LIGHT, WIDTH, HEIGHT);
    g_autoptr(GArray) elements = new_elements();
    RvBox first = paint_icon(&painter, 20, 20, ICON_DISC);
    RvBox second = paint_icon(&painter, 20 + first.width + SPACE, 20, ICON_DISC);
    add(elements, RV_ROLE_ICON, rv_box_union(first, second));
    add(elements, RV_ROLE_ICON, paint_icon(&painter, 20, 80, ICON_FOLDER));
    g_autoptr(RvScreenState) state = see(&painter);
    rv_elements_part_buttons(elements, state);
    assert_roles(elements, "icon icon icon");
    g_assert_true(rv_box_contains(box_at(elements, 0), rv_box_centre(first)));
    g_assert_true(rv_box_contains(box_at(elements, 2), rv_box_centre(second)));
}

static void test_scroll_bar_is_one(void)
{
    g_autoptr(GArray) elements = new_elements();
    add(elements, RV_ROLE_SCROLL_BAR, (RvBox){ 620, 0, 15, 90 });
    add(elements, RV_ROLE_SCROLL_BAR, (RvBox){ 621, 250, 14, 20 });
    add(elements, RV_ROLE_SCROLL_BAR, (RvBox){ 0, 280, 620, 15 });
    rv_elements_mend(elements);
    assert_roles(elements, "scroll_bar scroll_bar");
    g_assert_cmpint(box_at(elements, 0).height, ==, 270);
}

static void test_field_needs_four_sides(void)
{
    Painter painter = painter_begin(&LIGHT, WIDTH, HEIGHT);
    g_autoptr(GArray) elements = new_elements();
    RvBox field = paint_field(&painter, (RvBox){ 20, 20, 200, CONTROL_HEIGHT }, "Martin", FALSE);
    RvBox flat = paint_block(&painter, rv_box_shift(field, 300, 0), LIGHT.paper);
    RvBox pane = paint_panel(&painter, (RvBox){ 20, 80, 200, 60 }, LIGHT.window);
    paint_panel(&painter, rv_box_shift(pane, 0, pane.height + CONTROL_HEIGHT), LIGHT.window);
    add(elements, RV_ROLE_TEXT_FIELD, field);
    add(elements, RV_ROLE_TEXT_FIELD, flat);
    add(elements, RV_ROLE_TEXT_FIELD, (RvBox){ 20, rv_box_bottom(pane), 200, CONTROL_HEIGHT });
    g_autoptr(RvScreenState) state = see(&painter);
    rv_elements_fit_fields(elements, state);
    g_assert_true(rv_box_is_about(box_at(elements, 0), field));
    g_assert_true(rv_box_is_about(box_at(elements, 1), flat));
    g_assert_true(rv_box_is_empty(box_at(elements, 2)));
}

typedef struct {
    const char *path;
    struct {
        RvRole role;
        guint colour; /* 0 after the last */
    } texts[MOST_ELEMENTS];
    const char *roles;
} Colours;

static const Colours colours[] = {
    { "/links/take-in-their-colour",
      { { RV_ROLE_LINK, BLUE }, { RV_ROLE_TAB, BLUE }, { RV_ROLE_LINK, BLUE } },
      "link link link" },
    { "/links/leave-another-colour",
      { { RV_ROLE_LINK, BLUE }, { RV_ROLE_LABEL, RED }, { RV_ROLE_LINK, BLUE } },
      "link label link" },
    { "/links/leave-black-text",
      { { RV_ROLE_LINK, BLACK }, { RV_ROLE_LABEL, BLACK }, { RV_ROLE_LINK, BLACK } },
      "link label link" },
    { "/links/give-in-to-labels-of-their-colour",
      { { RV_ROLE_LABEL, BLUE }, { RV_ROLE_LINK, BLUE }, { RV_ROLE_LABEL, BLUE } },
      "label label label" },
    { "/links/need-a-majority", { { RV_ROLE_LINK, BLUE }, { RV_ROLE_LABEL, BLUE } }, "link label" },
};

static void check_colours(gconstpointer data)
{
    const Colours *c = data;
    static const char *const words[MOST_ELEMENTS] = { "Dossier", "Factures", "Aide" };
    Painter painter = painter_begin(&LIGHT, WIDTH, HEIGHT);
    g_autoptr(GArray) elements = new_elements();
    for (int i = 0; c->texts[i].colour; i++)
        add(elements, c->texts[i].role,
            paint_text(&painter, 20, 20 + 60 * i, words[i], c->texts[i].colour));
    g_autoptr(RvScreenState) state = see(&painter);
    rv_elements_settle_links(elements, state);
    assert_roles(elements, c->roles);
}

typedef struct {
    const char *path, *text;
    gboolean is_underlined;
    const char *role;
} Caption;

static const Caption captions[] = {
    { "/links/may-be-any-word", "Aide", FALSE, "link" },
    { "/links/colon-ends-a-label", "Service :", FALSE, "label" },
    { "/links/underlined-may-end-with-a-colon", "Voir aussi :", TRUE, "link" },
    { "/links/debit-is-a-label", "-1 273,30 €", FALSE, "label" },
    { "/links/credit-is-a-label", "+116.67", FALSE, "label" },
    { "/links/underlined-may-be-an-amount", "45,10", TRUE, "link" },
    { "/links/may-be-the-number-of-a-page", "12", FALSE, "link" },
};

static void check_caption(gconstpointer data)
{
    const Caption *c = data;
    Painter painter = painter_begin(&LIGHT, WIDTH, HEIGHT);
    g_autoptr(GArray) elements = new_elements();
    RvBox box = paint_text(&painter, 20, 20, c->text, RED);
    add(elements, RV_ROLE_LINK, box);
    g_array_index(elements, RvElement, 0).text = (char *)c->text;
    if (c->is_underlined)
        paint_block(&painter, (RvBox){ box.x, rv_box_bottom(box) + 1, box.width, 1 }, RED);
    g_autoptr(RvScreenState) state = see(&painter);
    rv_elements_settle_captions(elements, state);
    assert_roles(elements, c->role);
}

static void test_lone_menu_item(void)
{
    g_autoptr(GArray) elements = new_elements();
    add(elements, RV_ROLE_MENU_ITEM, (RvBox){ 10, 4, 40, 14 });
    add(elements, RV_ROLE_MENU_ITEM, (RvBox){ 70, 4, 40, 14 });
    add(elements, RV_ROLE_MENU_ITEM, (RvBox){ 70, 28, 40, 14 });
    add(elements, RV_ROLE_MENU_ITEM, (RvBox){ 400, 200, 40, 14 });
    rv_elements_settle_bars(elements);
    assert_roles(elements, "menu_item menu_item menu_item label");
}

static void test_lone_tab(void)
{
    static const RvRole lines[][2] = { { RV_ROLE_BUTTON, RV_ROLE_TAB },
                                       { RV_ROLE_HEADER, RV_ROLE_TAB },
                                       { RV_ROLE_TAB, RV_ROLE_TAB },
                                       { RV_ROLE_ICON, RV_ROLE_TAB },
                                       { RV_ROLE_BUTTON, RV_ROLE_TAB } };
    g_autoptr(GArray) elements = new_elements();
    for (int i = 0; i < 2 * (int)G_N_ELEMENTS(lines); i++)
        add(elements, lines[i / 2][i % 2], (RvBox){ 10 + i % 2 * 60, i / 2 * 100, 40, 14 });
    g_array_index(elements, RvElement, elements->len - 1).selected = TRUE;
    rv_elements_settle_bars(elements);
    assert_roles(elements, "button button header header tab tab icon tab button tab");
}

static void test_picture_is_no_text(void)
{
    Painter painter = painter_begin(&LIGHT, WIDTH, HEIGHT);
    g_autoptr(GArray) elements = new_elements();
    add(elements, RV_ROLE_LINK, paint_icon(&painter, 20, 20, ICON_DISC));
    add(elements, RV_ROLE_CELL, paint_icon(&painter, 20, 80, ICON_DISC));
    add(elements, RV_ROLE_LABEL, paint_label(&painter, 20, 140, "Illisible"));
    RvBox arrow = paint_icon(&painter, 20, 200, ICON_DISC);
    add(elements, RV_ROLE_CELL, (RvBox){ rv_box_right(arrow) + SPACE, arrow.y, 80, arrow.height });
    add(elements, RV_ROLE_CELL, arrow);
    RV_EACH(RvElement, each, elements)
        each->text = "";
    g_autoptr(RvScreenState) state = see(&painter);
    rv_elements_settle_pictures(elements, state);
    assert_roles(elements, "icon icon label cell");
}

static void test_sorting_arrow(void)
{
    Painter painter = painter_begin(&LIGHT, WIDTH, HEIGHT);
    g_autoptr(GArray) elements = new_elements();
    add(elements, RV_ROLE_HEADER, paint_icon(&painter, 20, 20, ICON_DISC));
    add(elements, RV_ROLE_HEADER, paint_label(&painter, 80, 20, "Montant"));
    add(elements, RV_ROLE_HEADER, paint_label(&painter, 300, 20, "Illisible"));
    add(elements, RV_ROLE_HEADER, paint_label(&painter, 220, 20, "↑"));
    RV_EACH(RvElement, each, elements)
        each->text = "";
    g_array_index(elements, RvElement, 1).text = "Montant";
    g_autoptr(RvScreenState) state = see(&painter);
    rv_elements_settle_pictures(elements, state);
    assert_roles(elements, "icon header header");
}

static void test_cut_moves_to_a_space(void)
{
    Painter painter = painter_begin(&LIGHT, WIDTH, HEIGHT);
    g_autoptr(GArray) elements = new_elements();
    RvBox first = paint_label(&painter, 20, 20, "Consulter");
    RvBox second = paint_text(&painter, rv_box_right(first) + SPACE, 20, "dossier", BLUE);
    RvBox both = rv_box_union(first, second);
    int cut = second.x + second.width / 4;
    add(elements, RV_ROLE_LABEL, (RvBox){ both.x, both.y, cut - both.x, both.height });
    add(elements, RV_ROLE_LINK, (RvBox){ cut, both.y, rv_box_right(both) - cut, both.height });
    add(elements, RV_ROLE_LABEL, (RvBox){ cut, both.y, second.width / 4, both.height });
    RvBox address = paint_label(&painter, 20, 60, "wwwwwwwwwwwwwwwwwwww");
    address.width /= 3;
    add(elements, RV_ROLE_LABEL, address);
    g_autoptr(RvScreenState) state = see(&painter);
    rv_elements_fit_to_ink(elements, state);
    g_assert_cmpint(rv_box_right(box_at(elements, 0)), <, second.x);
    g_assert_cmpint(ABS(box_at(elements, 1).x - second.x), <=, 2);
    g_assert_true(rv_box_is_empty(box_at(elements, 2)));
    g_assert_false(rv_box_is_empty(box_at(elements, 3)));
}

typedef struct {
    const char *path;
    int gap;
    guint colour; /* of the second */
    gboolean is_bold;
    const char *roles;
} Pair;

static const Pair pairs[] = {
    { "/labels/written-alike-are-one", SPACE, BLACK, FALSE, "label" },
    { "/labels/far-apart-are-two", 4 * SPACE, BLACK, FALSE, "label label" },
    { "/labels/of-two-colours-are-two", SPACE, RED, FALSE, "label label" },
    { "/labels/of-two-weights-are-two", SPACE, BLACK, TRUE, "label label" },
};

static void check_pair(gconstpointer data)
{
    const Pair *c = data;
    Painter painter = painter_begin(&LIGHT, WIDTH, HEIGHT);
    g_autoptr(GArray) elements = new_elements();
    RvBox first = paint_text(&painter, 20, 20, "Date de", BLACK);
    add(elements, RV_ROLE_LABEL, first);
    add(elements, RV_ROLE_LABEL,
        paint_text(&painter, rv_box_right(first) + c->gap, 20, "naissance", c->colour));
    if (c->is_bold)
        paint_text(&painter, rv_box_right(first) + c->gap + 1, 20, "naissance", c->colour);
    g_autoptr(RvScreenState) state = see(&painter);
    rv_elements_join_labels(elements, state);
    rv_elements_mend(elements);
    assert_roles(elements, c->roles);
}

static void test_link_in_a_column_of_cells(void)
{
    g_autoptr(GArray) elements = new_elements();
    add(elements, RV_ROLE_TABLE, (RvBox){ 0, 0, 400, 100 });
    add(elements, RV_ROLE_HEADER, (RvBox){ 40, 5, 60, 12 });
    add(elements, RV_ROLE_HEADER, (RvBox){ 200, 5, 60, 12 });
    add(elements, RV_ROLE_CELL, (RvBox){ 40, 30, 60, 12 });
    add(elements, RV_ROLE_LINK, (RvBox){ 41, 55, 40, 12 });
    add(elements, RV_ROLE_LINK, (RvBox){ 200, 55, 40, 12 });
    add(elements, RV_ROLE_CHECKBOX, (RvBox){ 24, 80, 12, 12 });
    add(elements, RV_ROLE_LINK, (RvBox){ 40, 80, 40, 12 });
    add(elements, RV_ROLE_LINK, (RvBox){ 40, 120, 40, 12 });
    rv_elements_settle_tables(elements);
    assert_roles(elements, "table header header cell cell link checkbox link link");
}

typedef struct {
    const char *path;
    RvRole control; /* on each of two lines, under no headings */
    const char *roles;
} Headless;

static const Headless headless[] = {
    { "/table/may-tick-its-lines", RV_ROLE_CHECKBOX, "table checkbox cell checkbox cell" },
    { "/table/of-fields-is-a-form", RV_ROLE_TEXT_FIELD, "label text_field label text_field" },
};

static void check_headless(gconstpointer data)
{
    const Headless *c = data;
    g_autoptr(GArray) elements = new_elements();
    add(elements, RV_ROLE_TABLE, (RvBox){ 0, 0, 400, 100 });
    for (int y = 10; y < 50; y += 25) {
        add(elements, c->control, (RvBox){ 10, y, 14, 14 });
        add(elements, RV_ROLE_CELL, (RvBox){ 40, y, 60, 12 });
    }
    rv_elements_settle_tables(elements);
    rv_elements_mend(elements);
    assert_roles(elements, c->roles);
}

typedef struct {
    const char *path;
    int x; /* of a window with no button, over another */
    const char *roles;
} Stacked;

static const Stacked stacked[] = {
    { "/dialog/centred-on-another-window", 300, "dialog" },
    { "/dialog/not-any-window-in-front", 180, "" },
};

static void check_stacked(gconstpointer data)
{
    const Stacked *c = data;
    Painter painter = paint_desktop(&LIGHT, 1);
    paint_window(&painter, DECOR_OPENBOX, (RvBox){ 100, 50, 700, 500 }, "Facturation", FALSE);
    paint_window(&painter, DECOR_OPENBOX, (RvBox){ c->x, 200, 300, 200 }, "Options", TRUE);
    g_autoptr(RvScreenState) state = see(&painter);
    g_autoptr(GArray) elements = new_elements();
    rv_elements_add_holders(elements, state);
    assert_roles(elements, c->roles);
    RV_EACH(RvElement, dialog, elements) {
        g_assert_cmpstr(dialog->text, ==, "Options");
        g_free(dialog->text);
    }
}

static void test_button_is_of_the_front_window(void)
{
    Painter painter = paint_desktop(&LIGHT, 1);
    paint_window(&painter, DECOR_OPENBOX, (RvBox){ 100, 50, 700, 500 }, "Facturation", FALSE);
    paint_window(&painter, DECOR_OPENBOX, (RvBox){ 180, 250, 300, 290 }, "Options", TRUE);
    g_autoptr(GArray) elements = new_elements();
    add(elements, RV_ROLE_BUTTON,
        paint_button(&painter, (RvBox){ 360, 500, 90, CONTROL_HEIGHT }, "Valider", FALSE));
    add(elements, RV_ROLE_BUTTON, (RvBox){ 110, 510, 74, CONTROL_HEIGHT });
    g_autoptr(RvScreenState) state = see(&painter);
    rv_elements_add_holders(elements, state);
    assert_roles(elements, "button button dialog");
    g_autofree char *title = g_array_index(elements, RvElement, 2).text;
    g_assert_cmpstr(title, ==, "Options");
}

static void test_button_keeps_to_its_window(void)
{
    const RvBox front = { 180, 250, 300, 290 }, astride = { 130, 500, 150, CONTROL_HEIGHT };
    Painter painter = paint_desktop(&LIGHT, 1);
    paint_window(&painter, DECOR_OPENBOX, (RvBox){ 100, 50, 700, 500 }, "Facturation", FALSE);
    paint_window(&painter, DECOR_OPENBOX, front, "Options", TRUE);
    g_autoptr(GArray) elements = new_elements();
    add(elements, RV_ROLE_BUTTON, astride);
    add(elements, RV_ROLE_MENU_ITEM, rv_box_shift(astride, 0, -200));
    g_autoptr(RvScreenState) state = see(&painter);
    rv_elements_keep_to_windows(elements, state);
    g_assert_true(rv_box_is_about(box_at(elements, 0), rv_box_intersect(astride, front)));
    g_assert_cmpint(box_at(elements, 1).width, ==, astride.width);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ink/bounds-a-text-and-a-blank-is-no-button", test_ink);
    g_test_add_func("/field-needs-four-sides", test_field_needs_four_sides);
    g_test_add_func("/lone-menu-item-is-a-label", test_lone_menu_item);
    g_test_add_func("/lone-tab-goes-with-its-line", test_lone_tab);
    g_test_add_func("/picture-is-no-text", test_picture_is_no_text);
    g_test_add_func("/ink/cut-moves-to-a-space", test_cut_moves_to_a_space);
    g_test_add_func("/link-in-a-column-of-cells", test_link_in_a_column_of_cells);
    g_test_add_func("/ink/joined-buttons-are-parted", test_joined_buttons_are_parted);
    g_test_add_func("/ink/close-icons-are-parted", test_close_icons_are_parted);
    g_test_add_func("/scroll-bar-is-one", test_scroll_bar_is_one);
    g_test_add_func("/sorting-arrow-is-no-heading", test_sorting_arrow);
    g_test_add_func("/button-keeps-to-its-window", test_button_keeps_to_its_window);
    g_test_add_func("/dialog/lends-no-button-to-the-window-behind",
                    test_button_is_of_the_front_window);
    ADD_CASES(pairs, check_pair);
    ADD_CASES(captions, check_caption);
    ADD_CASES(colours, check_colours);
    ADD_CASES(headless, check_headless);
    ADD_CASES(stacked, check_stacked);
    return run_suite();
}
