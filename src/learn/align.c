/* align.c: lines the demonstrations up, gesture against gesture, as a diff lines up two texts. */
#include "learn/pupil.h"

#include <stdlib.h>

/* Any two gestures of a kind may be one step; the rest says which of several it is. */
enum { SAME_KIND = 2, SAME_LINE = 2, SAME_COLUMN = 1, SAME_VALUE = 4, SAME_CAPTION = 6 };
enum { LIKENESS_OVER_WAITS = 16 }; /* so that waits only break ties */

static gboolean types(const RvGesture *gesture, const char *value)
{
    return g_strcmp0(gesture->text->str, value) == 0;
}

static gboolean is_captioned(const RvGesture *gesture, const char *value)
{
    g_autofree char *folded = rv_text_fold(value ? value : "");
    return g_strcmp0(gesture->caption, folded) == 0;
}

/* Whether each has its own row's value of one column. Two entries of a list may lie anywhere. */
static gboolean share_a_column(gboolean (*has)(const RvGesture *, const char *), const RvGesture *a,
                               RvValues *row_a, const RvGesture *b, RvValues *row_b)
{
    GHashTableIter each;
    gpointer column = NULL;
    gpointer value = NULL;
    for (g_hash_table_iter_init(&each, row_a); g_hash_table_iter_next(&each, &column, &value);)
        if (has(a, value) && has(b, g_hash_table_lookup(row_b, column)))
            return TRUE;
    return FALSE;
}

/* 0 if they cannot be the same step. */
static int affinity(const RvGesture *a, RvValues *row_a, const RvGesture *b, RvValues *row_b)
{
    if (a->action != b->action)
        return 0;
    gboolean same_line = abs(a->at.y - b->at.y) <= RV_SAME_PLACE / 2;
    gboolean same_column = abs(a->at.x - b->at.x) <= RV_SAME_PLACE;
    gboolean same_caption = a->caption && g_strcmp0(a->caption, b->caption) == 0;
    switch (a->action) {
    case RV_ACTION_KEY:
    case RV_ACTION_READ:
        return g_string_equal(a->text, b->text) ? SAME_KIND + SAME_VALUE : 0;
    case RV_ACTION_TYPE:
        return SAME_KIND + SAME_VALUE * (g_string_equal(a->text, b->text) ||
                                         share_a_column(types, a, row_a, b, row_b));
    case RV_ACTION_SCROLL:
        return a->notches_x * b->notches_x + a->notches_y * b->notches_y > 0 ? SAME_KIND : 0;
    case RV_ACTION_HOVER:
        return (same_line && same_column) || same_caption;
    default:
        if (a->button != b->button || a->modifiers != b->modifiers)
            return 0;
        return SAME_KIND + SAME_LINE * same_line + SAME_COLUMN * same_column +
               (a->times == b->times) +
               SAME_CAPTION * (same_caption || share_a_column(is_captioned, a, row_a, b, row_b));
    }
}

/* One is at most twice the other, a clerk's own hesitations aside. */
static gboolean waited_alike(const RvGesture *a, const RvGesture *b)
{
    enum { HESITATION_MS = 2000 };
    return MAX(a->wait_ms, b->wait_ms) <= 2 * (gint64)MIN(a->wait_ms, b->wait_ms) + HESITATION_MS;
}

/* Between like gestures on look-alike screens, the time that each screen took decides. */
static int slot_affinity(const RvPupil *pupil, guint slot, guint d, guint index)
{
    const RvDemonstration *all = pupil->demonstrations;
    guint first = rv_slot_first(rv_pupil_get_slot(pupil, slot));
    const RvGesture *known = rv_pupil_get_slot(pupil, slot)->gestures[first];
    const RvGesture *gesture = &g_array_index(all[d].gestures, RvGesture, index);
    int likeness = affinity(known, all[first].values, gesture, all[d].values);
    return likeness > 0 ? LIKENESS_OVER_WAITS * likeness + waited_alike(known, gesture) : 0;
}

static void add_demonstration(RvPupil *pupil, guint d)
{
    GArray *gestures = pupil->demonstrations[d].gestures;
    gsize stride = gestures->len + 1;
    g_autofree int *best = g_new0(int, (pupil->slots->len + 1) * stride);
    for (guint i = 1; i <= pupil->slots->len; i++) {
        for (guint j = 1; j < stride; j++) {
            int *here = &best[i * stride + j];
            *here = MAX(*(here - stride - 1) + slot_affinity(pupil, i - 1, d, j - 1),
                        MAX(*(here - stride), here[-1]));
        }
    }
    for (guint i = pupil->slots->len, j = gestures->len; j > 0;) {
        const int *here = &best[i * stride + j];
        int pairing = i > 0 ? slot_affinity(pupil, i - 1, d, j - 1) : 0;
        if (pairing > 0 && *here == *(here - stride - 1) + pairing) {
            rv_pupil_get_slot(pupil, --i)->gestures[d] = &g_array_index(gestures, RvGesture, --j);
        } else if (i == 0 || *here == here[-1]) {
            RvSlot slot = { g_new0(const RvGesture *, pupil->count) };
            slot.gestures[d] = &g_array_index(gestures, RvGesture, --j);
            g_array_insert_val(pupil->slots, i, slot);
        } else {
            i--;
        }
    }
}

/* A button moves when a form grows, and a field may take its place: its words say more. */
void rv_learn_captions(RvPupil *pupil, GArray *gestures)
{
    for (guint i = 0; i < gestures->len; i++, rv_pupil_turn_page(pupil)) {
        RvGesture *gesture = &g_array_index(gestures, RvGesture, i);
        if (gesture->action != RV_ACTION_CLICK && gesture->action != RV_ACTION_HOVER)
            continue;
        RvScreenState *state = NULL;
        const RvMark *mark = rv_pupil_pointed_at(pupil, gesture, &state);
        const char *text = mark ? rv_label_of(state, mark) : NULL;
        gesture->caption = text ? rv_text_fold(text) : NULL;
    }
}

void rv_learn_alignment(RvPupil *pupil)
{
    for (guint d = 0; d < pupil->count; d++)
        add_demonstration(pupil, d);
}
