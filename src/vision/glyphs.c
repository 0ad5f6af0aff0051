#include "vision/glyphs.h"

#include <math.h>
#include <string.h>

/* Shares of full ink. */
static const double RIPPLE = 0.12; /* what a codec leaves on bare paper */
static const double FAINT = 0.22;  /* a column with nothing darker is a gap */
static const double SOLID = 0.6;   /* the faintest stroke of small smoothed text */

/* What cuts cost, beside 1 for each pixel of ink that they cross. */
static const double WIDTH_SLACK = 0.12; /* in heights: a width this far off costs 1 */
static const double HOLE_COST = 3;      /* a blank column within a character */
static const double UPRIGHT_COST = 4;   /* a missing upright */

static const double WIDEST_GLYPH = 3; /* in heights: a "W" and a wide space */
static const double SMEAR = 0.35;     /* pixels that smoothing adds to a width */
static const double ITALIC = 0.2;     /* the slant of most italics, 11 degrees */

static double ink_of_pixel(const RvGlyphLine *line, int x, int y)
{
    const RvEdges *edges = line->edges;
    if (x < 0 || y < 0 || x >= edges->width || y >= edges->height ||
        rv_box_contains(line->mark.caret, (RvFramePoint){ x, y }))
        return 0;
    double ink = (double)(rv_edges_grey(edges, x, y) - line->mark.background) / line->mark.contrast;
    return CLAMP((ink - RIPPLE) / (1 - RIPPLE), 0, 1);
}

static double ink_at(const RvGlyphLine *line, int x, int y)
{
    if (line->slant == 0)
        return ink_of_pixel(line, x, y);
    double place = x + line->slant * (rv_box_centre(line->mark.box).y - y);
    int column = (int)floor(place);
    return (column + 1 - place) * ink_of_pixel(line, column, y) +
           (place - column) * ink_of_pixel(line, column + 1, y);
}

double rv_glyphs_ink(const RvGlyphLine *line, int x, RvBand band)
{
    double top = line->top + band.from * rv_glyphs_height(line);
    double bottom = line->top + band.to * rv_glyphs_height(line);
    double sum = 0;
    for (int y = (int)floor(top); y < bottom; y++)
        sum += (MIN(y + 1, bottom) - MAX(y, top)) * ink_at(line, x, y);
    return sum / (bottom - top);
}

typedef struct {
    const char *characters;
    double least, most; /* the ink's width, in heights */
    int uprights;       /* strokes that cross its lower middle */
} Build;

/* Look-alikes share a row, so that the cuts do not presume which of them is there. */
static Build build_of(gunichar character)
{
    static const Build builds[] = {
        { "0OD", 0.62, 1.0, 2 },     { "68B", 0.6, 0.78, 2 },   { "23579", 0.6, 0.78 },
        { "4", 0.65, 0.85 },         { "1lIJj", 0.1, 0.68, 1 }, { ".,:;'’!|iîï", 0.05, 0.3 },
        { "-/()[]tfr", 0.25, 0.65 }, { "MWmw@%œŒ", 0.8, 1.5 },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(builds); i++)
        if (g_utf8_strchr(builds[i].characters, -1, character))
            return builds[i];
    return g_unichar_isupper(character) ? (Build){ NULL, 0.55, 1.0 } : (Build){ NULL, 0.5, 0.8 };
}

typedef struct {
    double cover;   /* 0 in a gap, 1 within a character */
    double bridge;  /* the ink that a cut on its left would cross */
    double upright; /* the mean ink of its lower middle */
} Column;

static Column measure_column(const RvGlyphLine *line, int x)
{
    double darkest = 0;
    double bridge = 0;
    for (int y = (int)floor(line->top); y < line->baseline; y++) {
        double ink = ink_at(line, x, y);
        double beside = 0;
        for (int row = y - 1; row <= y + 1; row++)
            beside = fmax(beside, ink_at(line, x - 1, row));
        darkest = MAX(darkest, ink);
        bridge += MIN(ink, beside);
    }
    return (Column){ CLAMP((darkest - FAINT) / (SOLID - FAINT), 0, 1), bridge,
                     rv_glyphs_ink(line, x, (RvBand){ 0.5, 0.78 }) };
}

static double misfit(const Column *columns, int count, Build build, double height)
{
    double covered = 0;
    double moment = 0;
    double holes = 0;
    double gap = 0;  /* blank since the last ink: a hole if more ink follows */
    double most = 0; /* cover so far */
    for (int x = 0; x < count; x++) {
        double cover = columns[x].cover;
        covered += cover;
        moment += cover * x;
        holes += gap * cover;
        gap = gap * (1 - cover) + (cover < 0.5 ? MAX(0, most - cover) : 0);
        most = MAX(most, cover);
    }
    double sides[2] = { 0 };
    for (int x = 0; x < count; x++)
        sides[x * covered > moment] += columns[x].upright;
    double weakest = build.uprights == 2 ? MIN(sides[0], sides[1]) : sides[0] + sides[1];
    double lack = build.uprights > 0 ? MAX(0, 1 - 2 * weakest) : 0;
    double width = (covered + holes - SMEAR) / height;
    double off = (width - CLAMP(width, build.least, build.most)) / WIDTH_SLACK;
    return off * off + HOLE_COST * holes + UPRIGHT_COST * lack + (covered == 0);
}

/* The cheapest way to end some characters at some column. */
typedef struct {
    double cost;
    int start; /* of the last of them */
} Cut;

/* By dynamic programming over the characters and the columns. FALSE if they cannot fit. */
static gboolean place_cuts(RvGlyphLine *line)
{
    RvBox box = rv_box_grow(line->mark.box, 1, 0);
    double height = rv_glyphs_height(line);
    int stride = box.width + 1;
    g_autofree Column *columns = g_new0(Column, stride);
    for (int x = 0; x < box.width; x++)
        columns[x] = measure_column(line, box.x + x);
    g_autofree Cut *cuts = g_new0(Cut, (gsize)(line->count + 1) * stride);
    for (int i = 1; i < (line->count + 1) * stride; i++)
        cuts[i].cost = INFINITY;

    for (int i = 0; i < line->count; i++) {
        Build build = build_of(line->glyphs[i].character);
        Cut *next = &cuts[(i + 1) * stride];
        for (int from = 0; from < box.width; from++) {
            double so_far = cuts[i * stride + from].cost + columns[from].bridge;
            if (line->glyphs[i].follows_space && from > 0)
                so_far += columns[from - 1].cover + columns[from].cover;
            int last = MIN(box.width, from + (int)(WIDEST_GLYPH * height));
            for (int to = from + 1; to <= last; to++) {
                if (so_far >= next[to].cost)
                    continue;
                double cost = so_far + misfit(&columns[from], to - from, build, height);
                if (cost < next[to].cost)
                    next[to] = (Cut){ cost, from };
            }
        }
    }
    for (int i = line->count, to = box.width; i-- > 0;) {
        RvGlyph *glyph = &line->glyphs[i];
        int from = cuts[(i + 1) * stride + to].start;
        glyph->left = box.x + from;
        glyph->right = box.x + to;
        to = from;
    }
    return isfinite(cuts[line->count * stride + box.width].cost);
}

/* The darkest ink of a row, summed over the digits. */
static double strength_of_row(const RvGlyphLine *line, int y)
{
    double sum = 0;
    for (const RvGlyph *glyph = line->glyphs; glyph < line->glyphs + line->count; glyph++) {
        double darkest = 0;
        for (int x = glyph->left; g_unichar_isdigit(glyph->character) && x < glyph->right; x++)
            darkest = fmax(darkest, ink_at(line, x, y));
        sum += darkest;
    }
    return sum;
}

/* From the middle, up or down by `step`, to where the rows lose half of their strength. */
static double find_end_of_digits(const RvGlyphLine *line, int step)
{
    RvBox box = line->mark.box;
    int middle = rv_box_centre(box).y;
    double usual = G_MINFLOAT;
    for (int y = middle - 1; y <= middle + 1; y++)
        usual += strength_of_row(line, y) / 3;
    double end = step < 0 ? middle : middle + 1;
    double share = 1;
    for (int y = middle + step; share >= 0.45 && y >= box.y - 1 && y <= rv_box_bottom(box);
         y += step) {
        share = strength_of_row(line, y) / usual;
        end += step * CLAMP((share - 0.2) / 0.6, 0, 1); /* a faint row counts in part */
    }
    return end;
}

static void find_top_and_baseline(RvGlyphLine *line)
{
    line->top = find_end_of_digits(line, -1);
    line->baseline = find_end_of_digits(line, 1);
}

/* How much the columns differ from their neighbours: most when the strokes stand upright. */
static double sharpness(const RvGlyphLine *line)
{
    double sum = 0;
    for (int x = line->mark.box.x; x < rv_box_right(line->mark.box); x++) {
        double step = rv_glyphs_ink(line, x + 1, (RvBand){ 0, 1 }) -
                      rv_glyphs_ink(line, x - 1, (RvBand){ 0, 1 });
        sum += step * step;
    }
    return sum;
}

/* Any font's "7" leans, so it takes enough other characters to tell. */
static gboolean is_italic(const RvGlyphLine *line)
{
    enum { LEAST_GLYPHS = 5 };
    static const double LEAST_GAIN = 0.8; /* set upright, text that was so keeps about half */
    int sevens = 0;
    for (int i = 0; i < line->count; i++)
        sevens += line->glyphs[i].character == '7';
    RvGlyphLine slanted = *line;
    slanted.slant = ITALIC;
    return line->count - 2 * sevens >= LEAST_GLYPHS &&
           sharpness(&slanted) > LEAST_GAIN * sharpness(line);
}

RvGlyphLine *rv_glyphs_cut(const RvEdges *edges, const RvMark *mark, const char *text)
{
    g_autoptr(RvGlyphLine) line = g_new0(RvGlyphLine, 1);
    *line = (RvGlyphLine){ edges, *mark, .glyphs = g_new0(RvGlyph, strlen(text) + 1) };
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        if (g_unichar_isspace(g_utf8_get_char(at)))
            line->glyphs[line->count].follows_space = TRUE;
        else
            line->glyphs[line->count++].character = g_utf8_get_char(at);
    }
    /* Even shares are near enough for a first idea of the height. */
    for (int i = 0; i < line->count; i++) {
        line->glyphs[i].left = mark->box.x + mark->box.width * i / line->count;
        line->glyphs[i].right = mark->box.x + mark->box.width * (i + 1) / line->count;
    }
    find_top_and_baseline(line);
    line->slant = is_italic(line) ? ITALIC : 0;
    if (!place_cuts(line))
        return NULL;
    find_top_and_baseline(line);
    return g_steal_pointer(&line);
}

void rv_glyphs_free(RvGlyphLine *line)
{
    g_free(line->glyphs);
    g_free(line);
}
