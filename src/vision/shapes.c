/* Each threshold lies between what the two characters measure in the fonts of docs/identifiers.md.
 * The engine leans to digits, so a digit is refused as soon as it could be a letter, and a letter
 * is vouched for only when it could not be a digit. */
#include "vision/shapes.h"

#include "vision/strokes.h"

#include <string.h>

/* Pixels of ink. A cut through more may have given a character a part of its neighbour. */
static const double CLEAN_CUT = 0.7;

static RvShapeVerdict verdict_of(gboolean same, gboolean other)
{
    if (other)
        return RV_SHAPE_OTHER;
    return same ? RV_SHAPE_SAME : RV_SHAPE_UNCLEAR;
}

static gboolean is_digit_at(const RvGlyphLine *line, int at)
{
    return at >= 0 && at < line->count && g_unichar_isdigit(line->glyphs[at].character);
}

/* Hinting rounds a height by up to 6%, which the width of the other digits makes up for. */
static double width_of_ring(const RvGlyphLine *line, const RvGlyph *glyph, RvRing ring)
{
    static const double ZERO_AMONG_DIGITS = 1.1, O_AMONG_DIGITS = 1.35, WEIGHT = 0.1;
    double among = rv_strokes_width_among_digits(line, glyph);
    return ring.width + (among > 0 ? WEIGHT * (MIN(among, O_AMONG_DIGITS) - ZERO_AMONG_DIGITS) : 0);
}

/* In a bitmap font, one pixel makes a zero as wide as a smoothed font's narrowest "O". */
static gboolean is_a_wide_zero(const RvGlyphLine *line, RvRing ring)
{
    static const double WIDEST_BITMAP_ZERO = 0.63;
    RvMark mark = line->mark;
    for (int y = mark.box.y; y < rv_box_bottom(mark.box); y++) {
        for (int x = mark.box.x; x < rv_box_right(mark.box); x++) {
            int ink = rv_edges_grey(line->edges, x, y) - mark.background;
            if (ink != 0 && ink != mark.contrast)
                return FALSE;
        }
    }
    return ring.width < WIDEST_BITMAP_ZERO;
}

static RvShapeVerdict judge_ring(const RvGlyphLine *line, int at)
{
    static const double HALF_A_RING = 0.2, WIDEST_ZERO = 0.588;
    static const double NARROWEST_O = 0.61, NARROWEST_TOUCHING_O = 0.65, NARROWEST_D = 0.52;
    static const double ROUNDEST_D = 0.08, SQUAREST_ZERO = 0.11;
    const RvGlyph *glyph = &line->glyphs[at];
    RvRing ring = rv_strokes_of_ring(line, glyph, FALSE);
    double width = width_of_ring(line, glyph, ring);
    gboolean round = ring.rounding > SQUAREST_ZERO;
    gboolean square = ring.rounding < ROUNDEST_D;
    gboolean clean = glyph->crossed < CLEAN_CUT;
    /* In a date, the top of a slash may fill a zero's corner. */
    gboolean after_slash = at > 0 && glyph[-1].character == '/';
    if (glyph->character == '0')
        return verdict_of(round, (square && !after_slash) || width < HALF_A_RING ||
                                     (width > WIDEST_ZERO && !is_a_wide_zero(line, ring)));
    if (glyph->character == 'D')
        return verdict_of(square && clean && width > NARROWEST_D, round);
    /* A fixed-width font's "O" is narrow too. Within a word, the engine knows it. */
    gboolean wide = width > (clean ? NARROWEST_O : NARROWEST_TOUCHING_O);
    gboolean in_word = !is_digit_at(line, at - 1) && !is_digit_at(line, at + 1);
    return verdict_of(round && wide, square || (!wide && !in_word));
}

static RvShapeVerdict judge_eight(const RvGlyphLine *line, int at)
{
    static const double SQUAREST_B = -0.025, USUAL_B = 0.035, ROUNDEST_B = 0.085, BEYOND_B = 0.13;
    const RvGlyph *glyph = &line->glyphs[at];
    double rounding = rv_strokes_of_ring(line, glyph, TRUE).rounding;
    if (glyph->character == '8')
        return verdict_of(rounding > BEYOND_B, rounding < ROUNDEST_B);
    return verdict_of(rounding > SQUAREST_B && rounding < USUAL_B &&
                      glyph->crossed<CLEAN_CUT, rounding> BEYOND_B);
}

static RvShapeVerdict judge_stem(const RvGlyphLine *line, int at)
{
    static const double BARE = 0.1, LEAST_FLAG = 0.19, LEAST_TOUCHING_FLAG = 0.25;
    static const double FOOT_WEIGHT = 0.5; /* a bitmap font's "1" has a short flag, and a foot */
    static const double LEAST_BAR = 0.25, FULL_BAR = 0.45, FULL_HOOK = 0.3;
    const RvGlyph *glyph = &line->glyphs[at];
    RvStem stem = rv_strokes_of_stem(line, glyph);
    double flag = stem.top_left + FOOT_WEIGHT * MAX(0, MIN(stem.foot_left, stem.foot_right));
    double hook = stem.foot_left - MAX(0, stem.foot_right);
    gboolean has_flag = flag > (glyph->crossed < CLEAN_CUT ? LEAST_FLAG : LEAST_TOUCHING_FLAG);
    gboolean has_bar = stem.top_right > LEAST_BAR;
    switch (glyph->character) {
    case '1':
        return verdict_of(hook < FULL_HOOK, !has_flag || has_bar);
    case 'T':
        return verdict_of(MIN(stem.top_left, stem.top_right) > FULL_BAR && stem.foot_right < BARE,
                          FALSE);
    case 'J':
        return verdict_of(flag < BARE && hook > BARE, FALSE);
    default:
        return verdict_of(flag < BARE && hook < BARE && !has_bar, has_flag && !has_bar);
    }
}

static RvShapeVerdict judge_two(const RvGlyphLine *line, int at)
{
    static const double SQUAREST_TWO = -0.05, ROUNDEST_Z = 0.03;
    double shoulder = rv_strokes_shoulder(line, &line->glyphs[at]);
    if (line->glyphs[at].character == '2')
        return verdict_of(shoulder > ROUNDEST_Z, shoulder < SQUAREST_TWO);
    return verdict_of(shoulder < SQUAREST_TWO, FALSE);
}

/* A sign can only be vouched for: the engine does not invent one, and a dot has no tail. */
static RvShapeVerdict judge_comma(const RvGlyphLine *line, int at)
{
    static const double CLEAR_TAIL = 0.3;
    const RvGlyph *glyph = &line->glyphs[at];
    gboolean shows = is_digit_at(line, at - 1) && is_digit_at(line, at + 1) &&
                     rv_strokes_tail(line, glyph->left - 2, glyph->right + 1) > CLEAR_TAIL;
    return shows ? RV_SHAPE_SAME : RV_SHAPE_UNMEASURED;
}

static double dash_before(const RvGlyphLine *line, const RvGlyph *digit)
{
    static const double NOSE_OF_FOUR = 0.11;
    static const double POOR_FIT = 3; /* a digit that is much too wide has more than its nose */
    gboolean has_nose = digit->character == '4' && digit->misfit < POOR_FIT;
    return rv_strokes_dash_before(line, digit) - (has_nose ? NOSE_OF_FOUR : 0);
}

static RvShapeVerdict judge_minus(const RvGlyphLine *line, int at)
{
    static const double CLEAR_DASH = 0.08;
    gboolean shows =
        at == 0 && is_digit_at(line, 1) && dash_before(line, &line->glyphs[1]) > CLEAR_DASH;
    return shows ? RV_SHAPE_SAME : RV_SHAPE_UNMEASURED;
}

typedef struct {
    const char *characters;
    const char *read_as; /* by the engine; empty for a sign that it overlooks */
    RvShapeVerdict (*judge)(const RvGlyphLine *line, int at);
} Family;

static const Family *family_of(gunichar character)
{
    static const Family families[] = {
        { "0OD", "0ODo", judge_ring },      { "8B", "8B", judge_eight },
        { "1lITJ", "1lI|!/]", judge_stem }, { "2Z", "2Z", judge_two },
        { ",", "", judge_comma },           { "-", "", judge_minus },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(families); i++)
        if (g_utf8_strchr(families[i].characters, -1, character))
            return &families[i];
    return NULL;
}

gboolean rv_shapes_tell_apart(gunichar wanted, gunichar seen)
{
    const Family *family = family_of(wanted);
    if (!family)
        return FALSE;
    return seen ? g_utf8_strchr(family->read_as, -1, seen) != NULL : !*family->read_as;
}

/* A comma also takes up room, so a poor fit adds to a faint tail. */
static gboolean has_comma_after(const RvGlyphLine *line, const RvGlyph *digit)
{
    static const double FAINT_TAIL = 0.1, LEAST_TAIL = 0.19, MISFIT_WEIGHT = 0.03;
    const RvGlyph *next = digit + 1;
    double tail = rv_strokes_tail(line, (digit->left + digit->right) / 2 - 1,
                                  (next->left + next->right) / 2 + 1);
    return tail > FAINT_TAIL &&
           tail + MISFIT_WEIGHT * MAX(digit->misfit, next->misfit) > LEAST_TAIL;
}

/* A minus sign before a digit, a comma after it, or a thin character that it has swallowed. */
static gboolean has_stray_ink(const RvGlyphLine *line, int at)
{
    static const double LEAST_DASH = 0.055;
    static const double TWO_CHARACTERS = 6; /* the misfit of one with a gap right through it */
    const RvGlyph *digit = &line->glyphs[at];
    return (at == 0 && dash_before(line, digit) > LEAST_DASH) ||
           (is_digit_at(line, at - 1) && digit->misfit > TWO_CHARACTERS) ||
           (is_digit_at(line, at + 1) && has_comma_after(line, digit));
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
        const Family *family = family_of(shapes[i].character);
        if (is_digit_at(line, at) && has_stray_ink(line, at))
            shapes[i].verdict = RV_SHAPE_OTHER;
        else if (family)
            shapes[i].verdict = family->judge(line, at);
    }
    return shapes;
}

gboolean rv_shapes_refute(const RvShape *shapes)
{
    for (; shapes && shapes->character; shapes++)
        if (shapes->verdict == RV_SHAPE_OTHER && g_unichar_isdigit(shapes->character))
            return TRUE;
    return FALSE;
}
