/* pieces.c: cuts marks where their words change colour, and tells icons from words. */
#include "vision/elements/scene.h"
#include "vision/toggles.h"

#include <stdlib.h>

enum {
    LEGIBLE = 60,   /* confidence: icons read as letters below this */
    LINK_BLUE = 45, /* more blue than red in the ink, beyond what the paper has */
};

/* Of a word's width. Serifs and the feet of letters make shorter runs. */
static const double UNDERLINED = 0.8;

static gboolean is_inked(const RvEdges *edges, const RvMark *mark, int x, int y)
{
    return 2 * abs(rv_edges_grey(edges, x, y) - mark->background) > abs(mark->contrast);
}

static gboolean is_blue(RvScreenState *state, const RvMark *mark, RvBox word)
{
    const RvEdges *edges = rv_state_get_edges(state);
    int sums[2] = { 0 };
    int counts[2] = { 0 };
    for (int y = word.y; y < rv_box_bottom(word); y++) {
        const guint8 *row = rv_frame_get_row(rv_state_get_frame(state), y);
        for (int x = word.x; x < rv_box_right(word); x++) {
            gboolean inked = is_inked(edges, mark, x, y);
            sums[inked] += row[x * RV_PIXEL_BYTES] - row[x * RV_PIXEL_BYTES + 2];
            counts[inked]++;
        }
    }
    int ink = sums[1] / MAX(1, counts[1]);
    return ink > LINK_BLUE && ink > sums[0] / MAX(1, counts[0]) + LINK_BLUE / 2;
}

/* A line just under the letters that ends where they do; a border goes on. */
static gboolean is_underlined(const RvEdges *edges, const RvMark *mark)
{
    RvBox box = mark->box;
    int beyond = box.height / 2;
    if (box.width < 2 * box.height || box.x < beyond || rv_box_right(box) + beyond >= edges->width)
        return FALSE;
    for (int y = rv_box_bottom(box) - box.height / 4;
         y < MIN(rv_box_bottom(box) + RV_BORDER, edges->height); y++) {
        int inked = 0;
        for (int x = box.x; x < rv_box_right(box); x++)
            inked += abs(rv_edges_grey(edges, x, y) - mark->background) > RV_EDGE_JUMP &&
                     (rv_edges_flags(edges, x, y) & RV_EDGE_RULE_ABOVE);
        if (inked >= UNDERLINED * box.width &&
            abs(rv_edges_grey(edges, box.x - beyond, y) - mark->background) <= RV_EDGE_JUMP / 2 &&
            abs(rv_edges_grey(edges, rv_box_right(box) + beyond, y) - mark->background) <=
                RV_EDGE_JUMP / 2)
            return TRUE;
    }
    return FALSE;
}

static gboolean is_drawing(RvScreenState *state, const RvMark *mark)
{
    if (mark->is_icon)
        return TRUE;
    const RvReading *reading = rv_state_read(state, mark, 0);
    glong letters = g_utf8_strlen(reading->folded, -1);
    if (letters <= 1)
        return !g_ascii_isdigit(*reading->folded) || mark->box.width > mark->box.height ||
               reading->confidence < LEGIBLE;
    int unit = rv_state_text_height(state);
    gboolean is_squarish = 2 * mark->box.width <= 3 * mark->box.height;
    if (is_squarish && 2 * mark->box.height > 3 * unit)
        return TRUE;
    return reading->confidence < LEGIBLE &&
           (is_squarish || (letters <= 3 && mark->box.height > unit + 2));
}

/* What is left of a box on the right of any toggle that it meets. */
static RvBox without_toggles(RvBox box, const GArray *toggles)
{
    RV_EACH(const RvToggle, toggle, toggles) {
        if (!rv_box_meets(toggle->box, box))
            continue;
        int end = rv_box_right(toggle->box) + 1;
        int rest = rv_box_right(box) - end;
        box = (RvBox){ end, box.y, rest > RV_BORDER ? rest : 0, box.height };
    }
    return box;
}

static void add_words(RvScreenState *state, const RvMark *mark, const GArray *toggles,
                      GArray *pieces)
{
    gboolean underlined = is_underlined(rv_state_get_edges(state), mark);
    const GArray *words = rv_state_read(state, mark, 0)->words;
    RvPiece *last = NULL;
    RV_EACH(const RvWord, word, words) {
        /* The engine's box of a word may run over the next ones. */
        gboolean is_last = word == &g_array_index(words, RvWord, words->len - 1);
        int right =
            is_last || word[1].left <= word->left ? word->right : MIN(word->right, word[1].left);
        RvBox box = { mark->box.x + word->left, mark->box.y, right - word->left, mark->box.height };
        box = without_toggles(rv_box_intersect(box, mark->box), toggles);
        if (rv_box_is_empty(box))
            continue;
        /* A focus rectangle may join two captions into one mark. */
        if (last && box.x - rv_box_right(last->box) > 3 * rv_state_text_height(state) / 2)
            last = NULL;
        gboolean is_link_like = underlined || is_blue(state, mark, box);
        /* A sign between two links parts them. */
        if (!*word->folded && last && last->is_link_like) {
            last = NULL;
        } else if (last && (last->is_link_like == is_link_like || !*word->folded)) {
            g_autofree char *before = last->text;
            last->text = g_strconcat(before, " ", word->text, NULL);
            last->box = rv_box_union(last->box, box);
        } else {
            RvPiece piece = { box, g_strdup(word->text), mark->background, mark->contrast,
                              is_link_like };
            g_array_append_val(pieces, piece);
            last = &g_array_index(pieces, RvPiece, pieces->len - 1);
        }
    }
}

static void clear_piece(gpointer piece)
{
    g_free(((RvPiece *)piece)->text);
}

static int by_left(gconstpointer a, gconstpointer b)
{
    return ((const RvPiece *)a)->box.x - ((const RvPiece *)b)->box.x;
}

GArray *rv_pieces_find(RvScreenState *state, const GArray *toggles)
{
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(RvPiece));
    g_array_set_clear_func(pieces, clear_piece);
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        RvPiece icon = { mark->box, NULL, mark->background, mark->contrast };
        if (!is_drawing(state, mark))
            add_words(state, mark, toggles, pieces);
        else if (without_toggles(mark->box, toggles).width == mark->box.width)
            g_array_append_val(pieces, icon);
    }
    RV_EACH(RvPiece, piece, pieces) {
        g_autofree char *folded = rv_text_fold(piece->text ? piece->text : "");
        if (!*folded) /* signs alone are a drawing */
            g_clear_pointer(&piece->text, g_free);
    }
    g_array_sort(pieces, by_left);
    return pieces;
}
