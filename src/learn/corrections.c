/* corrections.c: a typo mended with the arrow keys leaves one text, as one mended with
 * BackSpace. */
#include "learn/pupil.h"

/* Applies a gesture to `text`, whose caret is at byte *caret. FALSE if it is no edit within it. */
static gboolean edit(GString *text, gsize *caret, const RvGesture *gesture)
{
    if (gesture->action == RV_ACTION_TYPE) {
        g_string_insert(text, (gssize)*caret, gesture->text->str);
        *caret += gesture->text->len;
        return TRUE;
    }
    const char *key = gesture->action == RV_ACTION_KEY ? gesture->text->str : "";
    const char *at = text->str + *caret;
    gsize back = *caret > 0 ? (gsize)(at - g_utf8_prev_char(at)) : 0;
    gsize ahead = *at ? (gsize)(g_utf8_next_char(at) - at) : 0;
    if (back > 0 && (g_str_equal(key, "Left") || g_str_equal(key, "BackSpace"))) {
        *caret -= back;
        g_string_erase(text, (gssize)*caret, g_str_equal(key, "Left") ? 0 : (gssize)back);
    } else if (ahead > 0 && g_str_equal(key, "Delete")) {
        g_string_erase(text, (gssize)*caret, (gssize)ahead);
    } else if (ahead > 0 && (g_str_equal(key, "Right") || g_str_equal(key, "End"))) {
        *caret = g_str_equal(key, "End") ? text->len : *caret + ahead;
    } else if (g_str_equal(key, "Home")) {
        *caret = 0;
    } else {
        return FALSE;
    }
    return TRUE;
}

/* In a grid the same keys move between cells, so the screen must show the mended text. */
static void mend(RvPupil *pupil, GArray *gestures, guint first)
{
    RvGesture *typing = &g_array_index(gestures, RvGesture, first);
    g_autoptr(GString) text = g_string_new(typing->text->str);
    gsize caret = text->len;
    guint last = first;
    while (last + 1 < gestures->len &&
           edit(text, &caret, &g_array_index(gestures, RvGesture, last + 1)))
        last++;
    const RvGesture *end = &g_array_index(gestures, RvGesture, last);
    RvTypedQuestion question = { { text->str }, RV_SHOWN_ANY_CASE };
    if (g_string_equal(text, typing->text) ||
        rv_typed_find(&question, rv_pupil_see(pupil, typing->before),
                      rv_pupil_see(pupil, end->late))
                .verdict < RV_TYPED_TAIL)
        return;
    g_string_assign(typing->text, text->str);
    typing->is_mended = TRUE;
    typing->wait_ms = end->wait_ms;
    typing->after = end->after;
    typing->late = end->late;
    g_array_remove_range(gestures, first + 1, last - first);
}

void rv_learn_corrections(RvPupil *pupil, GArray *gestures)
{
    for (guint i = 0; i < gestures->len; i++, rv_pupil_turn_page(pupil)) {
        if (g_array_index(gestures, RvGesture, i).action == RV_ACTION_TYPE)
            mend(pupil, gestures, i);
        if (g_array_index(gestures, RvGesture, i).is_mended)
            rv_pupil_mark(pupil, &g_array_index(gestures, RvGesture, i), RV_NOISE_TYPO);
    }
}
