#include "vision/shapes.h"

#include "vision/glyph_network.h"

#include <math.h>
#include <string.h>

/* The network's chances. The engine leans to digits, so nothing but its shape protects a digit. In
 * 20,000 pairs, the best look-alike of a digit had 0.75. */
static const double SURE_DIGIT = 0.92;
/* In a font that it does not know, the network wavers between digits, or thinks them miscut. Where
 * the engine is trusted with those, this much leaves the choice to it. */
static const double WAVERING = 0.25;
/* Pixels. Under this, through a codec, every way of reading may take one digit for another. */
static const double ROBUST_HEIGHT = 9.5;
/* A digit passes for a letter or a sign far less easily. */
static const double SURE_OTHER = 0.7;
/* A letter under this is not refused outright: it may only touch its neighbour. */
static const double UNLIKELY = 0.1;

gboolean rv_share_a_group(const char *const *groups, gunichar a, gunichar b)
{
    for (; *groups; groups++)
        if (g_utf8_strchr(*groups, -1, a) && g_utf8_strchr(*groups, -1, b))
            return TRUE;
    return FALSE;
}

gboolean rv_shapes_count_as_one(gunichar a, gunichar b)
{
    static const char *const groups[] = { "Il|", ".,", "'’‘`", "-‐–—−", "\"“”", NULL };
    return rv_share_a_group(groups, a, b) || g_unichar_tolower(a) == g_unichar_tolower(b);
}

/* A slash leans over its neighbours, so that no upright cut parts them cleanly. */
static double excused_miscut(const RvGlyphLine *line, int at, const RvGlyphChances *chances)
{
    static const double MOST_EXCUSED = 0.7; /* a whole character too many gives nearly 1 */
    gboolean by_slash = (at > 0 && line->glyphs[at - 1].character == '/') ||
                        (at + 1 < line->count && line->glyphs[at + 1].character == '/');
    return by_slash ? fmin(chances->of[RV_GLYPH_MISCUT], MOST_EXCUSED) : 0;
}

static RvShapeVerdict judge_digit(const RvGlyphLine *line, double same, double letter)
{
    if (same > SURE_DIGIT)
        return RV_SHAPE_SAME;
    gboolean is_legible = line->mark.noise == 0 || rv_glyphs_height(line) >= ROBUST_HEIGHT;
    return is_legible && same > WAVERING && letter < 1 - SURE_DIGIT ? RV_SHAPE_UNLIKELY
                                                                    : RV_SHAPE_OTHER;
}

static RvShapeVerdict judge(const RvGlyphLine *line, int at)
{
    const RvGlyph *glyph = &line->glyphs[at];
    RvGlyphGrid grid = rv_glyph_grid(line, glyph);
    RvGlyphChances chances = rv_glyph_network_guess(&grid);
    gboolean is_listed = FALSE;
    double same = 0;
    double digit = 0;
    double letter = 0;
    for (int i = 0; i < RV_GLYPH_UNLISTED; i++) {
        gboolean counts = rv_shapes_count_as_one(glyph->character, RV_GLYPH_ALPHABET[i]);
        is_listed |= counts;
        same += counts ? chances.of[i] : 0;
        digit += g_ascii_isdigit(RV_GLYPH_ALPHABET[i]) ? chances.of[i] : 0;
        letter += g_ascii_isalpha(RV_GLYPH_ALPHABET[i]) ? chances.of[i] : 0;
    }
    if (!is_listed)
        return RV_SHAPE_UNCLEAR;
    same /= 1 - excused_miscut(line, at, &chances);
    if (g_unichar_isdigit(glyph->character))
        return judge_digit(line, same, letter);
    if (same > SURE_OTHER)
        return RV_SHAPE_SAME;
    if (digit > 1 - SURE_OTHER)
        return RV_SHAPE_OTHER;
    return same < UNLIKELY ? RV_SHAPE_UNLIKELY : RV_SHAPE_UNCLEAR;
}

/* In `count` columns, from `x` on by `step`. */
static double darkest_in(const RvGlyphLine *line, int x, int step, int count, RvBand band)
{
    double row = 1 / rv_glyphs_height(line);
    double darkest = 0;
    for (int y = 0; band.from + (y + 1) * row <= band.to; y++) {
        RvBand one_row = { band.from + y * row, band.from + (y + 1) * row };
        for (int n = 0; n < count; n++)
            darkest = fmax(darkest, rv_glyphs_ink(line, x + n * step, one_row));
    }
    return darkest;
}

/* A codec's ripples may make a part of a number pass for a drawing, and leave the rest as a mark.
 * That part is as near as a character and, unlike a border or an icon, no taller. */
static gboolean goes_on(const RvGlyphLine *line, int from, int step)
{
    static const double WIDEST_GAP = 0.45; /* in heights: beside a "1" */
    static const double STROKE = 0.45;     /* of full ink: more than any ripple */
    static const RvBand BODY = { 0, 1.05 }, ABOVE = { -0.45, -0.15 };
    int gap = (int)(WIDEST_GAP * rv_glyphs_height(line));
    /* A cell's side may be as near, and is uneven through a codec. */
    for (int y = line->mark.box.y; y < rv_box_bottom(line->mark.box); y++)
        for (int n = 0; n < gap; n++)
            if (rv_edges_flags(line->edges, from + n * step + (step < 0), y) & RV_EDGE_RULE_LEFT)
                gap = n;
    return line->mark.noise > 0 && darkest_in(line, from, step, gap, BODY) > STROKE &&
           darkest_in(line, from, step, 2 * gap, ABOVE) < STROKE;
}

static gboolean is_cut_short(const RvGlyphLine *line, int at)
{
    return (at == 0 && goes_on(line, line->mark.box.x - 1, -1)) ||
           (at == line->count - 1 && goes_on(line, rv_box_right(line->mark.box), 1));
}

static int count_glyphs(const char *text)
{
    int count = 0;
    for (; *text; text = g_utf8_next_char(text))
        count += !g_unichar_isspace(g_utf8_get_char(text));
    return count;
}

RvShape *rv_shapes_judge(const RvEdges *edges, const RvMark *mark, const char *before,
                         const char *text, const char *after)
{
    if (!strpbrk(text, "0123456789"))
        return NULL;
    g_autofree char *phrase = g_strjoin(" ", before, text, after, NULL);
    g_autoptr(RvGlyphLine) line = rv_glyphs_cut(edges, mark, phrase);
    if (!line)
        return NULL;
    int count = count_glyphs(text);
    RvShape *shapes = g_new0(RvShape, count + 1);
    for (int i = 0, at = count_glyphs(before); i < count; i++, at++) {
        shapes[i].character = line->glyphs[at].character;
        shapes[i].verdict = is_cut_short(line, at) ? RV_SHAPE_OTHER : judge(line, at);
    }
    return shapes;
}

gboolean rv_shapes_refute(const RvShape *shapes)
{
    for (; shapes && shapes->character; shapes++)
        if (shapes->verdict == RV_SHAPE_OTHER)
            return TRUE;
    return FALSE;
}
