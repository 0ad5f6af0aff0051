#include "vision/caption.h"

#include <string.h>

enum {
    LETTERS_PER_MISREAD = 8, /* between two ways that count as agreeing */
    GLYPH_LETTERS = 2,       /* what an icon or a button is read as, at most */
    BUTTONS = 3,
};

typedef struct {
    char *text, *folded;
    int confidence; /* the mean of its letters' */
} Caption;

static void clear_caption(Caption *caption)
{
    g_free(caption->text);
    g_free(caption->folded);
}

/* The box as dark ink, and as light ink, on its median shade; the stronger comes first. */
static void as_marks(const RvEdges *edges, RvBox box, RvMark marks[2])
{
    g_autoptr(GArray) shades = g_array_new(FALSE, FALSE, sizeof(double));
    int darkest = G_MAXUINT8;
    int brightest = 0;
    RvBox around = rv_box_intersect(rv_box_grow(box, 1, 1), rv_edges_bounds(edges));
    for (int y = around.y; y < rv_box_bottom(around); y++) {
        for (int x = around.x; x < rv_box_right(around); x++) {
            int shade = rv_edges_grey(edges, x, y);
            g_array_append_vals(shades, &(double){ shade }, 1);
            if (rv_box_contains(box, (RvFramePoint){ x, y })) {
                darkest = MIN(darkest, shade);
                brightest = MAX(brightest, shade);
            }
        }
    }
    int background = (int)rv_median(shades, 0);
    int dark_at = background - darkest < brightest - background;
    marks[dark_at] =
        (RvMark){ box, .background = background, .contrast = MIN(-1, darkest - background) };
    marks[!dark_at] =
        (RvMark){ box, .background = background, .contrast = MAX(1, brightest - background) };
}

static gboolean is_glyph(const RvWord *word, RvBox bar, RvBox box)
{
    gboolean is_at_icon = box.x + word->right <= bar.x + 3 * bar.height / 2;
    gboolean is_at_buttons = rv_box_right(box) >= rv_box_right(bar) - bar.height &&
                             box.x + word->left >= rv_box_right(bar) - BUTTONS * bar.height;
    return is_at_buttons || (is_at_icon && strlen(word->folded) <= GLYPH_LETTERS &&
                             word->confidence < RV_SURE_CONFIDENCE);
}

static Caption read_one_way(RvScreenState *state, RvBox bar, const RvMark *mark, int way)
{
    RvReadRequest request = { .mark = mark, .way = way };
    rv_reader_read(rv_state_get_reader(state), rv_state_get_edges(state), &request, 1);
    GString *text = g_string_new(NULL);
    gsize confidence = 0;
    for (guint i = 0; i < request.reading->words->len; i++) {
        const RvWord *word = &g_array_index(request.reading->words, RvWord, i);
        gboolean is_at_an_end = text->len == 0 || i + 1 == request.reading->words->len;
        if (is_glyph(word, bar, mark->box) || (is_at_an_end && !*word->folded))
            continue;
        g_string_append_printf(text, "%s%s", text->len > 0 ? " " : "", word->text);
        confidence += word->confidence * strlen(word->folded);
    }
    rv_reading_unref(request.reading);
    char *folded = rv_text_fold(text->str);
    return (Caption){ g_string_free(text, FALSE), folded,
                      (int)(confidence / MAX(1, strlen(folded))) };
}

/* Of those that a majority nearly agree with, the nearest to all the others; or NULL. */
static const Caption *agreed_caption(const Caption ways[RV_READING_WAYS])
{
    const Caption *agreed = NULL;
    int least = G_MAXINT;
    for (const Caption *one = ways; one < ways + RV_READING_WAYS; one++) {
        int agreeing = 0;
        int distances = 0;
        for (const Caption *other = ways; other < ways + RV_READING_WAYS; other++) {
            agreeing += rv_text_distance(one->folded, other->folded) <=
                        (int)strlen(one->folded) / LETTERS_PER_MISREAD;
            distances += rv_text_distance(one->text, other->text);
        }
        if (agreeing >= RV_MAJORITY && one->confidence >= RV_LEAST_CONFIDENCE &&
            distances < least) {
            agreed = one;
            least = distances;
        }
    }
    return agreed;
}

static char *read_mark(RvScreenState *state, RvBox bar, const RvMark *mark)
{
    Caption ways[RV_READING_WAYS] = { read_one_way(state, bar, mark, 0) };
    const Caption *sure = ways[0].confidence >= RV_SURE_CONFIDENCE ? ways : NULL;
    if (!sure && ways[0].confidence >= RV_LEAST_CONFIDENCE / 2) {
        for (int way = 1; way < RV_READING_WAYS; way++)
            ways[way] = read_one_way(state, bar, mark, way);
        sure = agreed_caption(ways);
    }
    char *text = sure && strlen(sure->folded) > GLYPH_LETTERS ? g_strdup(sure->text) : NULL;
    for (int way = 0; way < RV_READING_WAYS; way++)
        clear_caption(&ways[way]);
    return text;
}

char *rv_caption_read(RvScreenState *state, RvBox bar, RvBox box)
{
    RvMark marks[2];
    as_marks(rv_state_get_edges(state), box, marks);
    char *text = read_mark(state, bar, &marks[0]);
    gboolean has_other_ink = ABS(marks[1].contrast) > 2 * RV_EDGE_JUMP;
    return text || !has_other_ink ? text : read_mark(state, bar, &marks[1]);
}
