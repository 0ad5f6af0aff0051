/* samples.c: draws texts in many looks, and writes the class and the grid of each character, for
 * train.c. See docs/identifiers.md. */
#include "support/codecs.h"
#include "support/look_alikes.h"
#include "support/painter.h"
#include "vision/glyph_network.h"

#include <pango/pangocairo.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TEXTS_PER_LOOK = 12, FALSE_TEXTS = 3, LONGEST_TEXT = 11 };

/* Those of applications are drawn from most often. */
static const char *const usual_fonts[] = {
    "DejaVu Sans", "Liberation Sans", "Carlito", "Noto Sans", "Cantarell",
    "Open Sans",   "Roboto",          "Tahoma",  "Inter",     "PT Sans",
};
static const char *const other_fonts[] = {
    "DejaVu Sans Mono",
    "Liberation Mono",
    "Noto Sans Mono",
    "Nimbus Mono PS",
    "Inconsolata",
    "DejaVu Serif",
    "Liberation Serif",
    "Noto Serif",
    "Caladea",
    "Nimbus Sans",
    "FreeSans",
    "Lato",
    "Cabin",
    "Go",
    "Andika",
};

#define DRAW_FROM(random, choices) (choices)[g_rand_int_range(random, 0, G_N_ELEMENTS(choices))]

static gboolean one_in(GRand *random, int count)
{
    return g_rand_int_range(random, 0, count) == 0;
}

typedef struct {
    char font[64];
    double points;
    guint paper, ink;
    cairo_antialias_t smoothing;
    cairo_hint_style_t hinting;
} Look;

static Look draw_look(GRand *random)
{
    static const guint colours[][2] = {
        { 0xffffff, 0x101010 }, { 0xffffff, 0x101010 }, { 0xffffff, 0x000000 },
        { 0x222222, 0xeeeeee }, { 0x222222, 0xeeeeee }, { 0x353535, 0xffffff },
        { 0x3070c8, 0xffffff }, { 0xececec, 0x2e3436 }, { 0xcde4f7, 0x505050 },
    };
    static const double points[] = { 8, 8, 8, 8.25, 9, 9, 9.75, 10, 10, 11, 11, 12, 13, 14 };
    static const double scales[] = { 1.25, 1.5, 1.75 };
    const guint *pair = DRAW_FROM(random, colours);
    Look look = { "",      DRAW_FROM(random, points), pair[0],
                  pair[1], CAIRO_ANTIALIAS_GRAY,      CAIRO_HINT_STYLE_SLIGHT };
    look.points *= one_in(random, 10) ? DRAW_FROM(random, scales) : 1;
    if (one_in(random, 5))
        look.hinting = one_in(random, 2) ? CAIRO_HINT_STYLE_NONE : CAIRO_HINT_STYLE_FULL;
    if (one_in(random, 5))
        look.smoothing = one_in(random, 3) ? CAIRO_ANTIALIAS_NONE : CAIRO_ANTIALIAS_SUBPIXEL;
    const char *family =
        one_in(random, 4) ? DRAW_FROM(random, other_fonts) : DRAW_FROM(random, usual_fonts);
    const char *weight = one_in(random, 9) ? "Bold" : "";
    const char *slant = one_in(random, 20) ? "Italic" : "";
    g_snprintf(look.font, sizeof look.font, "%s, %s %s %g", family, weight, slant, look.points);
    return look;
}

/* Mostly digits, and the letters that pass for them. "#" stands for an accented letter. */
static char draw_character(GRand *random, gboolean is_wordy)
{
    static const char *const rarer[] = { "OOODDBBlll",
                                         "OODBlISSZGTJ",
                                         "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
                                         "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
                                         ",,,,.--/",
                                         "abcdefghijklmnopqrstuvwxyz :()%_+#" };
    const char *choices = one_in(random, 3) ? DRAW_FROM(random, rarer) : "01234567890118";
    if (is_wordy && !one_in(random, 3))
        choices = rarer[G_N_ELEMENTS(rarer) - 1];
    return choices[g_rand_int_range(random, 0, (int)strlen(choices))];
}

static GString *draw_text(GRand *random)
{
    gboolean is_wordy = one_in(random, 10);
    GString *text = g_string_new(one_in(random, 10) ? "-" : "");
    for (int n = g_rand_int_range(random, 2, LONGEST_TEXT); n > 0; n--)
        g_string_append_c(text, draw_character(random, is_wordy));
    return text;
}

/* A character is lost, added, doubled or replaced. A thin one is the most easily lost. */
static void falsify(GRand *random, GString *text)
{
    int at = g_rand_int_range(random, 0, (int)text->len);
    const char *thin = strpbrk(text->str + (one_in(random, 2) ? at : 0), "-,.1l");
    char character = draw_character(random, FALSE);
    int change = g_rand_int_range(random, 0, 5);
    if (change < 2)
        g_string_erase(text, change == 0 && thin ? thin - text->str : at, 1);
    else if (change == 2)
        g_string_insert_c(text, at, (char)(one_in(random, 2) ? text->str[at] : character));
    else if (change == 3)
        g_string_insert(text, at, one_in(random, 2) ? "1" : at == 0 ? "-" : ",");
    else
        text->str[at] = character;
}

static char *accented(const GString *text)
{
    GString *copy = g_string_new(text->str);
    g_string_replace(copy, "#", "é", 0);
    return g_string_free(copy, FALSE);
}

/* Other toolkits place glyphs between pixels, or draw them darker. */
static RvBox paint_unevenly(GRand *random, Painter *painter, int x, int y, const char *text)
{
    cairo_push_group(painter->cairo);
    RvBox ink = paint_label(painter, x, y, text);
    cairo_pop_group_to_source(painter->cairo);
    cairo_matrix_t shift;
    cairo_pattern_get_matrix(cairo_get_source(painter->cairo), &shift);
    shift.x0 += one_in(random, 8) ? g_rand_double_range(random, -0.4, 0.4) : 0;
    cairo_pattern_set_matrix(cairo_get_source(painter->cairo), &shift);
    cairo_paint(painter->cairo);
    cairo_paint_with_alpha(painter->cairo, one_in(random, 8) ? g_rand_double(random) : 0);
    return ink;
}

/* A link's underline, a grid's lines, or the end of a highlight. */
static void paint_surroundings(GRand *random, Painter *painter, RvBox ink)
{
    enum { FAR = 1000, GREY = 0x909090 };
    if (one_in(random, 20))
        paint_block(painter, (RvBox){ ink.x, rv_box_bottom(ink) + one_in(random, 2), ink.width, 1 },
                    painter->theme->ink);
    if (!one_in(random, 6))
        return;
    RvBox cell = rv_box_grow(ink, g_rand_int_range(random, 2, 8), g_rand_int_range(random, 1, 5));
    cell = rv_box_shift(cell, 0, one_in(random, 2) && cell.y + 1 < ink.y);
    int thickness = one_in(random, 3) ? FAR : 1;
    guint colour = one_in(random, 3) ? painter->theme->ink : GREY;
    paint_block(painter, (RvBox){ 0, cell.y - thickness, FAR, thickness }, colour);
    paint_block(painter, (RvBox){ 0, rv_box_bottom(cell), FAR, thickness }, colour);
    paint_block(painter, (RvBox){ cell.x - 1, 0, one_in(random, 2), FAR }, colour);
}

/* Where a text was drawn: all its ink, and the columns of each character but spaces. */
typedef struct {
    RvBox ink, cells[LONGEST_TEXT];
} Layout;

static void find_cells(const Painter *painter, int x, const char *text, RvBox *cells)
{
    g_autoptr(PangoLayout) layout = pango_cairo_create_layout(painter->cairo);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string(painter->theme->font);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_text(layout, text, -1);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        PangoRectangle cell;
        pango_layout_index_to_pos(layout, (int)(at - text), &cell);
        if (*at != ' ')
            *cells++ = (RvBox){ .x = x + PANGO_PIXELS(cell.x), .width = PANGO_PIXELS(cell.width) };
    }
}

static RvFrame *show(GRand *random, const Look *look, const char *text, Layout *layout)
{
    Theme theme = { look->font, look->paper, .ink = look->ink };
    int height = (int)(2 * look->points);
    Painter painter = painter_begin(&theme, (int)(1.1 * look->points * (double)strlen(text)) + 40,
                                    height + 2 * JPEG_BLOCK);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, look->smoothing);
    cairo_font_options_set_hint_style(options, look->hinting);
    cairo_set_font_options(painter.cairo, options);
    cairo_font_options_destroy(options);
    int x = JPEG_BLOCK / 2 + g_rand_int_range(random, 0, JPEG_BLOCK);
    int y = (height + JPEG_BLOCK - CONTROL_HEIGHT) / 2 + g_rand_int_range(random, 0, JPEG_BLOCK);
    layout->ink = paint_unevenly(random, &painter, x, y, text);
    find_cells(&painter, x, text, layout->cells);
    paint_surroundings(random, &painter, layout->ink);
    g_autoptr(RvFrame) frame = painter_end(&painter);
    static const int qualities[] = { 25, 30, 40, 40, 40, 50, 75 };
    if (!one_in(random, 3))
        return through_jpeg(frame, DRAW_FROM(random, qualities));
    return one_in(random, 6) ? through_256_colours(frame) : rv_frame_ref(frame);
}

static double ink_between(const RvGlyphLine *line, int left, int right)
{
    static const RvBand WITH_TAILS = { 0, 1.25 };
    double ink = 0;
    for (int x = left; x < right; x++)
        ink += rv_glyphs_ink(line, x, WITH_TAILS);
    return ink;
}

/* What lies between the cuts of `glyph`, given those of the true text. */
static guint8 class_of(const RvGlyphLine *truth, const RvGlyph *glyph)
{
    static const double WHOLE = 0.8, INTRUDING = 0.3; /* shares of a character's ink */
    int held = 0;
    guint8 class = RV_GLYPH_MISCUT;
    for (const RvGlyph *real = truth->glyphs; real < truth->glyphs + truth->count; real++) {
        double all = ink_between(truth, real->left, real->right);
        double inside =
            ink_between(truth, MAX(real->left, glyph->left), MIN(real->right, glyph->right));
        const char *listed = g_utf8_strchr(RV_GLYPH_ALPHABET, -1, real->character);
        held += inside > INTRUDING * all;
        if (inside > WHOLE * all)
            class = listed ? RV_GLYPH_UNLISTED - strlen(listed) : RV_GLYPH_UNLISTED;
    }
    return held == 1 ? class : RV_GLYPH_MISCUT;
}

static gboolean has_same_cuts(const RvGlyphLine *truth, const RvGlyph *glyph)
{
    for (const RvGlyph *real = truth->glyphs; real < truth->glyphs + truth->count; real++)
        if (real->left == glyph->left && real->right == glyph->right)
            return TRUE;
    return FALSE;
}

static void write_samples(const RvGlyphLine *truth, const RvGlyphLine *line)
{
    for (const RvGlyph *glyph = line->glyphs; glyph < line->glyphs + line->count; glyph++) {
        if (line != truth && has_same_cuts(truth, glyph))
            continue;
        RvGlyphGrid grid = rv_glyph_grid(line, glyph);
        putchar(class_of(truth, glyph));
        fwrite(&grid, sizeof grid, 1, stdout);
    }
}

static RvGlyphLine *cut(const RvEdges *edges, const RvMark *mark, const GString *text)
{
    g_autofree char *phrase = accented(text);
    return strpbrk(phrase, "0123456789") ? rv_glyphs_cut(edges, mark, phrase) : NULL;
}

/* If not, the classes that it gives would be wrong. */
static gboolean is_cut_as_drawn(const RvGlyphLine *line, const Layout *layout)
{
    enum { RIM = 2 }; /* pixels: Pango's box of the ink is a little too large */
    for (int i = 0; i < line->count; i++) {
        int left = layout->cells[i].x;
        int right = rv_box_right(layout->cells[i]);
        RvGlyph glyph = line->glyphs[i];
        if (2 * ink_between(line, MAX(left, glyph.left), MIN(right, glyph.right)) <=
            ink_between(line, left, right))
            return FALSE;
    }
    return abs(line->mark.box.x - layout->ink.x) <= RIM &&
           abs(rv_box_right(line->mark.box) - rv_box_right(layout->ink)) <= RIM;
}

/* The cuts depend on the text that is looked for, so false texts are cut as well as the true. */
static void sample_text(GRand *random, const Look *look)
{
    g_autoptr(GString) text = draw_text(random);
    g_autofree char *phrase = accented(text);
    Layout layout = { 0 };
    g_autoptr(RvFrame) frame = show(random, look, phrase, &layout);
    g_autoptr(RvScreenState) state = rv_state_new(NULL, frame);
    const RvMark *mark = rv_state_get_marks(state);
    g_autoptr(RvGlyphLine) truth =
        rv_mark_exists(mark) ? cut(rv_state_get_edges(state), mark, text) : NULL;
    if (!truth || !is_cut_as_drawn(truth, &layout))
        return;
    write_samples(truth, truth);
    for (int n = 0; n < FALSE_TEXTS; n++) {
        g_autoptr(GString) other = g_string_new(text->str);
        falsify(random, other);
        g_autoptr(RvGlyphLine) line = cut(truth->edges, mark, other);
        if (line)
            write_samples(truth, line);
    }
}

static gboolean are_installed(const char *const *fonts, gsize count)
{
    for (gsize i = 0; i < count; i++) {
        if (!font_is_installed(fonts[i])) {
            fprintf(stderr, "The font \"%s\" is missing. See docs/identifiers.md.\n", fonts[i]);
            return FALSE;
        }
    }
    return TRUE;
}

int main(int argc, char **argv)
{
    guint64 first = 0;
    guint64 end = 0;
    if (argc != 3 || !g_ascii_string_to_unsigned(argv[1], 10, 0, G_MAXINT, &first, NULL) ||
        !g_ascii_string_to_unsigned(argv[2], 10, first, G_MAXINT, &end, NULL)) {
        fprintf(stderr, "Usage: glyph_samples FIRST_LOOK END_LOOK >SAMPLES\n");
        return 2;
    }
    if (!are_installed(usual_fonts, G_N_ELEMENTS(usual_fonts)) ||
        !are_installed(other_fonts, G_N_ELEMENTS(other_fonts)))
        return 2;
    for (guint32 seed = first; seed < end; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Look look = draw_look(random);
        for (int n = 0; n < TEXTS_PER_LOOK; n++)
            sample_text(random, &look);
    }
    return fflush(stdout) != 0;
}
