#include "support/decor.h"
#include "support/looks.h"
#include "support/suite.h"

enum { WIDTH = 640, HEIGHT = 480, MOST_ELEMENTS = 8 };

typedef struct {
    RvRole role;
    const char *text; /* NULL after the last */
    RvBox box;
    const char *states; /* the initials of those that hold: disabled, checked, selected, focused */
} Expected;

static RvBox control(int x, int y, int width)
{
    return (RvBox){ x, y, width, CONTROL_HEIGHT };
}

static void draw_buttons(Painter *painter, Expected *all)
{
    *all++ = (Expected){ RV_ROLE_BUTTON, "Valider",
                         paint_button(painter, control(20, 20, 90), "Valider", TRUE) };
    *all++ = (Expected){ RV_ROLE_BUTTON, "Supprimer",
                         paint_button(painter, control(120, 20, 90), "Supprimer", FALSE), "d" };
    *all = (Expected){ RV_ROLE_ICON, "", paint_icon(painter, 240, 20, ICON_FOLDER) };
}

static void draw_fields(Painter *painter, Expected *all)
{
    *all++ = (Expected){ RV_ROLE_LABEL, "Montant", paint_label(painter, 20, 20, "Montant") };
    *all++ = (Expected){ RV_ROLE_TEXT_FIELD, "Montant",
                         paint_field(painter, control(100, 20, 160), "", FALSE) };
    paint_label(painter, 20, 60, "Service");
    *all++ = (Expected){ RV_ROLE_DROP_DOWN, "Service",
                         paint_field(painter, control(100, 60, 160), "Urgences", FALSE) };
    paint_icon(painter, 244, 60, ICON_ARROW);
    paint_label(painter, 20, 100, "Commentaire");
    *all++ = (Expected){ RV_ROLE_TEXT_FIELD, "Commentaire",
                         paint_field(painter, (RvBox){ 20, 126, 240, 90 }, "", FALSE) };
    paint_label(painter, 20, 240, "Dossier");
    RvBox ring = paint_block(painter, control(100, 240, 160), painter->theme->highlight);
    paint_block(painter, rv_box_grow(ring, -2, -2), painter->theme->paper);
    *all = (Expected){ RV_ROLE_TEXT_FIELD, "Dossier", ring, "f" };
}

static void draw_toggles(Painter *painter, Expected *all)
{
    const Look *look = painter->theme == &DARK ? &GTK_DARK : &GTK_LIGHT;
    RvBox box = paint_toggle(painter, look, 20, 20, FALSE, TRUE);
    *all++ = (Expected){ RV_ROLE_CHECKBOX, "Tiers payant",
                         rv_box_union(box, paint_label(painter, 42, 20, "Tiers payant")), "c" };
    box = paint_toggle(painter, look, 20, 50, TRUE, FALSE);
    *all = (Expected){ RV_ROLE_RADIO_BUTTON, "Externe",
                       rv_box_union(box, paint_label(painter, 42, 50, "Externe")) };
}

static void draw_menus(Painter *painter, Expected *all)
{
    *all++ = (Expected){ RV_ROLE_MENU_ITEM, "Fichier", paint_label(painter, 8, 0, "Fichier") };
    *all++ = (Expected){ RV_ROLE_MENU_ITEM, "Patients", paint_label(painter, 72, 0, "Patients") };
    *all++ = (Expected){ RV_ROLE_MENU_ITEM, "Aide", paint_label(painter, 146, 0, "Aide") };
    paint_panel(painter, (RvBox){ 200, 120, 200, 60 }, painter->theme->paper);
    *all++ = (Expected){ RV_ROLE_MENU_ITEM, "Copier", control(200, 124, 200) };
    *all = (Expected){ RV_ROLE_MENU_ITEM, "Coller", control(200, 150, 200) };
    paint_label(painter, 220, 124, "Copier");
    paint_label(painter, 340, 124, "Ctrl+C");
    paint_label(painter, 220, 150, "Coller");
    paint_label(painter, 340, 150, "Ctrl+V");
}

static void draw_boxed_tabs(Painter *painter, Expected *all)
{
    const Theme *theme = painter->theme;
    *all++ = (Expected){ RV_ROLE_TAB, "Factures",
                         paint_button(painter, control(109, 22, 90), "Factures", TRUE) };
    RvBox open = paint_button(painter, (RvBox){ 20, 20, 90, 28 }, "Dossier", TRUE);
    paint_panel(painter, (RvBox){ 20, 47, 300, 100 }, theme->window);
    paint_block(painter, (RvBox){ 21, 47, 88, 1 }, theme->window);
    *all = (Expected){ RV_ROLE_TAB, "Dossier", open, "s" };
}

static void draw_underlined_tabs(Painter *painter, Expected *all)
{
    RvBox text = paint_label(painter, 30, 20, "Dossier");
    RvBox stripe = paint_block(painter, (RvBox){ 18, 46, 76, 4 }, painter->theme->highlight);
    *all++ = (Expected){ RV_ROLE_TAB, "Dossier", rv_box_union(text, stripe), "s" };
    *all = (Expected){ RV_ROLE_TAB, "Factures", paint_label(painter, 120, 20, "Factures") };
}

static void draw_link(Painter *painter, Expected *all)
{
    *all++ = (Expected){ RV_ROLE_LABEL, "Voir le", paint_label(painter, 20, 20, "Voir le") };
    *all = (Expected){ RV_ROLE_LINK, "dossier",
                       paint_text(painter, rv_box_right(all[-1].box) + 5, 20, "dossier",
                                  painter->theme == &DARK ? 0x80b0ff : 0x1040d0) };
}

static void draw_ruled_table(Painter *painter, Expected *all)
{
    *all++ = (Expected){ RV_ROLE_HEADER, "Patient",
                         paint_button(painter, control(20, 20, 151), "Patient", TRUE) };
    paint_button(painter, control(170, 20, 150), "Service", TRUE);
    paint_panel(painter, (RvBox){ 20, 45, 300, 150 }, painter->theme->paper);
    *all++ = (Expected){ RV_ROLE_TABLE, "", { 20, 20, 300, 175 } };
    *all++ = (Expected){ RV_ROLE_LINE, "Martin\tUrgences",
                         paint_line(painter, control(21, 46, 298), "Martin\tUrgences", FALSE) };
    *all++ = (Expected){ RV_ROLE_LINE, "Durand\tImagerie",
                         paint_line(painter, control(21, 72, 298), "Durand\tImagerie", TRUE), "s" };
    *all++ = (Expected){ RV_ROLE_CELL, "Urgences", control(170, 46, 80) };
    *all =
        (Expected){ RV_ROLE_SCROLL_BAR, "",
                    paint_block(painter, (RvBox){ 320, 20, 12, 175 }, painter->theme->faint_ink) };
    paint_block(painter, (RvBox){ 320, 60, 12, 50 }, painter->theme->border - 0x202020);
}

static void draw_unruled_table(Painter *painter, Expected *all)
{
    static const char *const lines[] = { "Patient\tService\tMontant", "Martin\tUrgences\t79,10",
                                         "Durand\tImagerie\t45,00" };
    paint_block(painter, (RvBox){ 0, 0, WIDTH, HEIGHT }, painter->theme->paper);
    for (int i = 0; i < 3; i++)
        paint_line(painter, control(20, 20 + CONTROL_HEIGHT * i, 360), lines[i], FALSE);
    *all++ = (Expected){ RV_ROLE_HEADER, "Service", control(140, 20, 70) };
    *all = (Expected){ RV_ROLE_CELL, "Imagerie", control(140, 72, 70) };
}

static void draw_dialog(Painter *painter, Expected *all)
{
    RvBox window = { 100, 100, 360, 160 };
    paint_block(painter, (RvBox){ 0, 0, WIDTH, HEIGHT }, 0x3b5568);
    paint_window(painter, DECOR_OPENBOX, window, "Confirmation", TRUE);
    *all++ = (Expected){ RV_ROLE_DIALOG, "Confirmation", window };
    *all = (Expected){ RV_ROLE_BUTTON, "Annuler",
                       paint_button(painter, control(350, 220, 90), "Annuler", TRUE) };
}

typedef struct {
    const char *path;
    void (*draw)(Painter *painter, Expected *all);
} Case;

static const Case cases[] = {
    { "/buttons-and-icon", draw_buttons },
    { "/fields-take-their-labels", draw_fields },
    { "/toggles-take-their-labels", draw_toggles },
    { "/menu-bar-and-context-menu", draw_menus },
    { "/boxed-tabs", draw_boxed_tabs },
    { "/underlined-tabs", draw_underlined_tabs },
    { "/link-in-a-sentence", draw_link },
    { "/dialog", draw_dialog },
    { "/ruled-table", draw_ruled_table },
    { "/unruled-table", draw_unruled_table },
};

static const RvElement *element_at(RvScreenState *state, RvRole role, RvBox box)
{
    const GArray *elements = rv_state_get_elements(state);
    for (guint i = 0; i < elements->len; i++) {
        const RvElement *each = &g_array_index(elements, RvElement, i);
        g_test_message("%s at %d,%d: %s", rv_role_name(each->role), each->box.x, each->box.y,
                       each->text);
        if (each->role == role && rv_box_contains(each->box, rv_box_centre(box)) &&
            rv_box_contains(box, rv_box_centre(each->box)))
            return each;
    }
    g_error("No %s at %d,%d", rv_role_name(role), box.x, box.y);
}

static void check_in_theme(const Case *c, const Theme *theme)
{
    Expected all[MOST_ELEMENTS] = { 0 };
    Painter painter = painter_begin(theme, WIDTH, HEIGHT);
    c->draw(&painter, all);
    g_autoptr(RvScreenState) state = see(&painter);
    for (const Expected *expected = all; expected->text; expected++) {
        const RvElement *found = element_at(state, expected->role, expected->box);
        g_autofree char *states =
            g_strconcat(found->disabled ? "d" : "", found->checked ? "c" : "",
                        found->selected ? "s" : "", found->focused ? "f" : "", NULL);
        g_assert_cmpstr(found->text, ==, expected->text);
        g_assert_cmpstr(states, ==, expected->states ? expected->states : "");
        if (found->disabled || found->role == RV_ROLE_LABEL)
            g_assert_cmpfloat(found->actionability, <, 0.2);
        else if (found->role == RV_ROLE_BUTTON)
            g_assert_cmpfloat(found->actionability, >, 0.8);
    }
}

static void check_case(gconstpointer c)
{
    check_in_theme(c, &LIGHT);
    check_in_theme(c, &DARK);
}

enum { FORM_CONTROLS = 5 };

/* Two of its buttons are twins. */
static void identify_form(GRand *random, guint64 ids[FORM_CONTROLS])
{
    static const char *const values[] = { "", "48213", "Martin", "79,10" };
    int x = g_rand_int_range(random, 10, WIDTH - 400);
    int y = g_rand_int_range(random, 10, HEIGHT - 140);
    Painter painter = painter_begin(&LIGHT, WIDTH, HEIGHT);
    RvBox boxes[FORM_CONTROLS];
    for (int i = 0; i < 2; i++) {
        paint_label(&painter, x, y + 40 * i, i == 0 ? "Patient" : "Montant");
        boxes[i] = paint_field(&painter, control(x + 80, y + 40 * i, 160),
                               values[g_rand_int_range(random, 0, G_N_ELEMENTS(values))],
                               g_rand_boolean(random));
        boxes[2 + i] = paint_button(&painter, control(x + 260, y + 40 * i, 90), "Choisir", TRUE);
    }
    Theme hovered = LIGHT;
    hovered.window = g_rand_boolean(random) ? 0xd8e8f8 : LIGHT.window;
    painter.theme = &hovered;
    boxes[4] = paint_button(&painter, control(x + 80, y + 90, 90), "Valider", TRUE);
    g_autoptr(RvScreenState) state = see(&painter);
    for (int i = 0; i < FORM_CONTROLS; i++)
        ids[i] = element_at(state, i < 2 ? RV_ROLE_TEXT_FIELD : RV_ROLE_BUTTON, boxes[i])->id;
}

static void test_identity_holds(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    guint64 first[FORM_CONTROLS];
    identify_form(random, first);
    for (int round = 0; round < 12; round++) {
        guint64 ids[FORM_CONTROLS];
        identify_form(random, ids);
        for (int i = 0; i < FORM_CONTROLS; i++)
            for (int j = 0; j < FORM_CONTROLS; j++)
                g_assert_cmpint(ids[i] == first[j], ==, i == j);
    }
}

static void paint_anything(Painter *painter, GRand *random, int width, int height)
{
    RvBox box = { g_rand_int_range(random, -20, width), g_rand_int_range(random, -20, height),
                  g_rand_int_range(random, 3, 150), g_rand_int_range(random, 3, 50) };
    int kind = g_rand_int_range(random, 0, 4);
    if (kind == 0)
        paint_button(painter, box, "Aide", TRUE);
    else if (kind == 1)
        paint_toggle(painter, &GTK_LIGHT, box.x, box.y, box.width % 2, box.height % 2);
    else if (kind == 2)
        paint_line(painter, box, "Nom\tVille", g_rand_boolean(random));
    else
        paint_block(painter, box, g_rand_int_range(random, 0, 0x1000000));
}

static void test_any_picture(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    guint seen = 0;
    for (int round = 0; round < 30; round++) {
        int width = round < 3 ? 1 + round : g_rand_int_range(random, 1, 300);
        int height = round < 3 ? 1 + round : g_rand_int_range(random, 1, 200);
        Painter painter = painter_begin(&LIGHT, width, height);
        for (int i = 0; i < 8; i++)
            paint_anything(&painter, random, width, height);
        g_autoptr(RvScreenState) state = see(&painter);
        const GArray *elements = rv_state_get_elements(state);
        for (guint i = 0; i < elements->len; i++, seen++) {
            const RvElement *each = &g_array_index(elements, RvElement, i);
            RvBox shown = rv_box_intersect(each->box, (RvBox){ 0, 0, width, height });
            g_assert_false(rv_box_is_empty(shown));
            g_assert_cmpmem(&shown, sizeof shown, &each->box, sizeof shown);
            for (guint j = 0; j < i; j++)
                g_assert_cmpuint(each->id, !=, g_array_index(elements, RvElement, j).id);
        }
    }
    g_assert_cmpuint(seen, >, 30);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(cases, check_case);
    g_test_add_func("/identity-survives-moving-typing-and-hover", test_identity_holds);
    g_test_add_func("/any-picture-gives-sound-boxes-and-unique-identities", test_any_picture);
    return run_suite();
}
