/* A control is known by its words, and looked for among other words or in other colours. */
#include "locate/locate.h"
#include "support/suite.h"

static RvScreenState *see_message(const char *message, const char *caption, RvBox *button)
{
    Painter painter = painter_begin(&LIGHT, 320, 100);
    paint_label(&painter, 20, 10, message);
    *button = paint_button(&painter, (RvBox){ 20, 50, 220, CONTROL_HEIGHT }, caption, TRUE);
    return see(&painter);
}

static RvTarget *teach_button(RvScreenState *state, RvBox button, gboolean by_click)
{
    g_autoptr(RvValues) values = g_hash_table_new(g_str_hash, g_str_equal);
    RvExample click = { state, rv_box_centre(button), values };
    return by_click ? rv_target_teach(&click, 1, RV_USE_PRESS) : rv_target_teach_box(state, button);
}

typedef struct {
    const char *path, *taught, *seen;
    gboolean by_click, is_found;
} Elsewhere;

static const Elsewhere elsewheres[] = {
    { "/other-window/box-needs-only-its-label", "Imprimer", "Imprimer", FALSE, TRUE },
    { "/other-window/click-needs-its-anchors", "Imprimer", "Imprimer", TRUE, FALSE },
    { "/other-window/answer-needs-its-anchors", "Annuler", "Annuler", FALSE, FALSE },
    { "/other-window/longer-label-is-another", "Imprimer", "Imprimer tout", FALSE, FALSE },
};

static void check_elsewhere(gconstpointer data)
{
    const Elsewhere *c = data;
    RvBox button;
    g_autoptr(RvScreenState) taught = see_message("La facture est prête", c->taught, &button);
    g_autoptr(RvTarget) target = teach_button(taught, button, c->by_click);
    g_autoptr(RvScreenState) state = see_message("Dossiers en attente", c->seen, &button);
    g_assert_cmpint(rv_locate(target, state, NULL, &(RvPlace){ 0 }, NULL), ==, c->is_found);
}

static void test_longer_caption_in_its_place(void)
{
    static const char *const captions[][2] = {
        { "Enregistrer", "Ne pas enregistrer" },
        { "Enregistrer", "Enregistrer sous" },
        { "Supprimer", "Supprimer tout" },
        { "Save", "Don't Save" },
    };
    for (gsize i = 0; i < 2 * G_N_ELEMENTS(captions); i++) {
        RvBox button;
        g_autoptr(RvScreenState) taught = see_message("Que faire ?", captions[i / 2][0], &button);
        g_autoptr(RvTarget) target = teach_button(taught, button, i % 2 == 0);
        g_autoptr(RvScreenState) other = see_message("Que faire ?", captions[i / 2][1], &button);
        g_assert_true(rv_locate(target, taught, NULL, &(RvPlace){ 0 }, NULL));
        g_assert_false(rv_locate(target, other, NULL, &(RvPlace){ 0 }, NULL));
    }
}

/* A caption of one line or two, under a message. Gives the box around it. */
static RvScreenState *see_caption(const char *first, const char *second, RvBox *caption)
{
    enum { LINE_PITCH = 17 };
    Painter painter = painter_begin(&LIGHT, 360, 130);
    paint_label(&painter, 20, 10, "La facture est prête");
    *caption = paint_label(&painter, 20, 60, first);
    if (second)
        *caption = rv_box_union(*caption, paint_label(&painter, 20, 60 + LINE_PITCH, second));
    return see(&painter);
}

static void test_caption_no_longer_wraps(void)
{
    RvBox caption;
    g_autoptr(RvScreenState) taught = see_caption("Enregistrer et", "fermer le dossier", &caption);
    g_autoptr(RvTarget) target = rv_target_teach_box(taught, caption);
    RvPlace place;
    g_autoptr(RvScreenState) whole =
        see_caption("Enregistrer et fermer le dossier", NULL, &caption);
    g_assert_true(rv_locate(target, whole, NULL, &place, NULL));
    g_assert_true(rv_box_contains(caption, place.point));
    g_autoptr(RvScreenState) other = see_caption("Annuler et fermer le dossier", NULL, &caption);
    g_assert_false(rv_locate(target, other, NULL, &place, NULL));
}

static const RvBox FLAT_BUTTON = { 20, 50, 220, CONTROL_HEIGHT };

static RvScreenState *see_flat_button(const Theme *theme, guint fill, guint ink)
{
    Painter painter = painter_begin(theme, 320, 100);
    paint_label(&painter, 20, 10, "La facture est prête");
    paint_block(&painter, FLAT_BUTTON, fill);
    paint_text(&painter, 104, 50, "Imprimer", ink);
    return see(&painter);
}

static gboolean looks_disabled(const RvTarget *target, const Theme *theme, guint fill, guint ink)
{
    g_autoptr(RvScreenState) state = see_flat_button(theme, fill, ink);
    RvPlace place;
    g_assert_true(rv_locate(target, state, NULL, &place, NULL));
    return place.disabled;
}

static void test_grey_on_grey_is_no_highlight(void)
{
    RvBox button;
    g_autoptr(RvScreenState) taught = see_message("La facture est prête", "Imprimer", &button);
    g_autoptr(RvTarget) target = teach_button(taught, button, TRUE);
    g_assert_true(looks_disabled(target, &LIGHT, 0xbebebe, 0x888888));
    g_assert_false(looks_disabled(target, &LIGHT, 0xbebebe, 0x000000));
    g_assert_false(looks_disabled(target, &LIGHT, 0x5c9bf8, 0xffffff));
}

static guint blend(guint colour, guint behind, double opacity)
{
    guint blended = 0;
    for (int shift = 0; shift < 24; shift += 8)
        blended |=
            (guint)(opacity * (colour >> shift & 0xff) + (1 - opacity) * (behind >> shift & 0xff))
            << shift;
    return blended;
}

enum { WHITE = 0xffffff };

static RvTarget *teach_flat_button(const Theme *theme, guint fill, guint ink)
{
    g_autoptr(RvScreenState) taught = see_flat_button(theme, fill, ink);
    return teach_button(taught, FLAT_BUTTON, TRUE);
}

static void test_faded_button_is_disabled(void)
{
    static const struct {
        const Theme *theme;
        guint fill, ink;
    } buttons[] = {
        { &LIGHT, 0x0d6efd, WHITE }, { &LIGHT, 0x198754, WHITE }, { &LIGHT, 0xdc3545, WHITE },
        { &LIGHT, 0xffc107, 0 },     { &DARK, 0x0d6efd, WHITE },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(buttons); i++) {
        const Theme *theme = buttons[i].theme;
        guint fill = buttons[i].fill;
        guint ink = buttons[i].ink;
        g_autoptr(RvTarget) target = teach_flat_button(theme, fill, ink);
        g_assert_false(looks_disabled(target, theme, fill, ink));
        for (int percent = 50; percent <= 65; percent += 15)
            g_assert_true(looks_disabled(target, theme, blend(fill, theme->window, percent / 100.0),
                                         blend(ink, theme->window, percent / 100.0)));
    }
}

static void test_other_colour_is_no_fading(void)
{
    static const struct {
        const Theme *taught_in, *seen_in;
        guint taught, seen;
    } faces[] = {
        { &LIGHT, &LIGHT, 0x0d6efd, 0x3d8bfd }, { &LIGHT, &LIGHT, 0x343a40, 0x3d8bfd },
        { &LIGHT, &LIGHT, 0x000000, 0x555555 }, { &LIGHT, &LIGHT, 0x000080, 0x308cc6 },
        { &LIGHT, &LIGHT, 0x0078d7, 0x3daee9 }, { &DARK, &LIGHT, 0x353535, 0x3584e4 },
        { &LIGHT, &DARK, 0x0d6efd, 0x225299 },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(faces); i++) {
        g_autoptr(RvTarget) target = teach_flat_button(faces[i].taught_in, faces[i].taught, WHITE);
        g_assert_false(looks_disabled(target, faces[i].seen_in, faces[i].seen, WHITE));
    }
}

static void test_some_words_of_a_phrase(void)
{
    Painter painter = painter_begin(&LIGHT, 320, 100);
    RvBox word = paint_label(&painter, 20, 10, "Séjour");
    paint_block(&painter, rv_box_grow(word, 1, 1), LIGHT.window);
    paint_label(&painter, 20, 10, "Séjour en cours");
    g_autoptr(RvScreenState) taught = see(&painter);
    g_autoptr(RvTarget) target = rv_target_teach_box(taught, rv_box_grow(word, 2, 2));
    g_assert_cmpstr(target->own.text, ==, "Séjour");

    painter = painter_begin(&LIGHT, 320, 100);
    paint_label(&painter, 20, 10, "Séjour terminé");
    paint_label(&painter, 20, 50, "Séjour en cours");
    g_autoptr(RvScreenState) state = see(&painter);
    RvPlace place;
    g_assert_true(rv_locate(target, state, NULL, &place, NULL));
    g_assert_true(rv_box_contains(rv_box_shift(word, 0, 40), place.point));
}

/* `before` and the link, in one phrase. Gives the link's box. */
static RvScreenState *see_link(const char *before, int y, RvBox *link)
{
    Painter painter = painter_begin(&LIGHT, 520, 130);
    RvBox start = paint_label(&painter, 20, y, before);
    *link = paint_text(&painter, rv_box_right(start) + 4, y, "En savoir plus", LIGHT.highlight);
    return see(&painter);
}

static void test_phrase_wraps_elsewhere(void)
{
    RvBox link;
    g_autoptr(RvScreenState) taught =
        see_link("Annuler une facture peut avoir des conséquences.", 10, &link);
    g_autoptr(RvTarget) target = rv_target_teach_box(taught, link);
    RvPlace place;
    g_autoptr(RvScreenState) wrapped = see_link("des conséquences.", 80, &link);
    g_assert_true(rv_locate(target, wrapped, NULL, &place, NULL));
    g_assert_true(rv_box_contains(link, place.point));
    g_autoptr(RvScreenState) other = see_link("Le dossier est clos.", 80, &link);
    g_assert_false(rv_locate(target, other, NULL, &place, NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(elsewheres, check_elsewhere);
    g_test_add_func("/longer-caption-in-its-place", test_longer_caption_in_its_place);
    g_test_add_func("/caption-no-longer-wraps", test_caption_no_longer_wraps);
    g_test_add_func("/grey-on-grey-is-no-highlight", test_grey_on_grey_is_no_highlight);
    g_test_add_func("/faded-button-is-disabled", test_faded_button_is_disabled);
    g_test_add_func("/other-colour-is-no-fading", test_other_colour_is_no_fading);
    g_test_add_func("/some-words-of-a-phrase", test_some_words_of_a_phrase);
    g_test_add_func("/phrase-wraps-elsewhere", test_phrase_wraps_elsewhere);
    return run_suite();
}
