/* words.c: gives each word that is read to the element that it lies in. */
#include "vision/elements/scene.h"

typedef struct {
    RvBox box;
    const RvWord *word;
} Placed;

static GArray *place_words(RvScreenState *state)
{
    GArray *placed = g_array_new(FALSE, FALSE, sizeof(Placed));
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        if (mark->is_icon)
            continue;
        const GArray *words = rv_state_read(state, mark, 0)->words;
        RV_EACH(const RvWord, word, words) {
            /* The engine's box of a word may run over the next ones. */
            gboolean is_last = word == &g_array_index(words, RvWord, words->len - 1);
            int right = is_last || word[1].left <= word->left ? word->right
                                                              : MIN(word->right, word[1].left);
            Placed each = { { mark->box.x + word->left, mark->box.y, MAX(1, right - word->left),
                              mark->box.height },
                            word };
            g_array_append_val(placed, each);
        }
    }
    return placed;
}

static int by_line(gconstpointer a, gconstpointer b)
{
    RvBox first = ((const Placed *)a)->box;
    RvBox second = ((const Placed *)b)->box;
    return rv_box_shares_line(first, second) ? first.x - second.x : first.y - second.y;
}

/* What the engine makes of a toggle's box, a list's arrow, or an icon beside a caption. */
static gboolean is_drawing(const RvElement *element, const Placed *placed)
{
    RvBox box = element->box;
    int middle = rv_box_centre(placed->box).x;
    gboolean is_short = g_utf8_strlen(placed->word->folded, -1) <= 2;
    if (rv_role_is_toggle(element->role))
        return is_short && middle < box.x + box.height;
    if (element->role == RV_ROLE_DROP_DOWN && is_short && middle > rv_box_right(box) - box.height)
        return TRUE;
    gboolean holds_data = element->role == RV_ROLE_CELL || element->role == RV_ROLE_TEXT_FIELD;
    if (element->role == RV_ROLE_ICON)
        return is_short || placed->word->confidence < RV_LEAST_CONFIDENCE;
    return is_short && !holds_data && placed->word->confidence < RV_LEAST_CONFIDENCE;
}

static char *text_of(const RvElement *element, const GArray *words)
{
    g_autoptr(GArray) inside = g_array_new(FALSE, FALSE, sizeof(Placed));
    if (element->role != RV_ROLE_TABLE && element->role != RV_ROLE_SCROLL_BAR)
        RV_EACH(const Placed, placed, words)
            if (rv_box_contains(element->box, rv_box_centre(placed->box)) &&
                !is_drawing(element, placed))
                g_array_append_val(inside, *placed);
    g_array_sort(inside, by_line);
    GString *text = g_string_new(NULL);
    RV_EACH(const Placed, placed, inside) {
        gboolean is_shortcut =
            element->role == RV_ROLE_MENU_ITEM && text->len > 0 &&
            placed->box.x - rv_box_right(placed[-1].box) > 2 * placed->box.height;
        if (is_shortcut)
            break;
        g_string_append_printf(text, "%s%s", text->len > 0 ? " " : "", placed->word->text);
    }
    return g_string_free(text, FALSE);
}

void rv_elements_read(GArray *elements, RvScreenState *state)
{
    g_autoptr(GArray) words = place_words(state);
    RV_EACH(RvElement, element, elements)
        element->text = text_of(element, words);
}
