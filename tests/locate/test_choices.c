/* A value chosen among others that are no plain list: taught on two, then found for a third. */
#include "locate/locate.h"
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

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(cases, check_case);
    return run_suite();
}
