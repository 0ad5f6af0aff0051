#include "learn/pupil.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* Square pixels: more than a tooltip, a status line and a highlighted line together. */
enum { LATE_RESULT_AREA = 40000 };

void rv_pupil_add_demonstration(RvPupil *pupil, GArray *gestures, guint row, guint line)
{
    RvDemonstration added = { row,
                              line,
                              gestures,
                              rv_values_new(),
                              rv_typed_texts_new(),
                              g_array_new(FALSE, TRUE, sizeof(RvBox)),
                              g_array_new(FALSE, TRUE, sizeof(RvBox)) };
    const RvSheet *rows = pupil->rows;
    for (guint c = 0; rows && rows->columns[c]; c++)
        g_hash_table_insert(added.values, g_strdup(rows->columns[c]),
                            g_strdup(rv_sheet_get_cells(rows, line)[c]));
    pupil->demonstrations = g_renew(RvDemonstration, pupil->demonstrations, pupil->count + 1);
    pupil->demonstrations[pupil->count++] = added;
}

static RvScreenState *load(RvPupil *pupil, const char *picture_id)
{
    const RvLearnInput *input = pupil->input;
    g_autoptr(RvFrame) frame =
        pupil->error ? NULL : input->read_picture(input->data, picture_id, &pupil->error);
    if (!frame) {
        static const guint8 black[RV_PIXEL_BYTES];
        g_autoptr(GBytes) pixel = g_bytes_new_static(black, sizeof black);
        frame = rv_frame_new(pixel, 1, 1, (RvDesktopPoint){ 0, 0 });
    }
    return rv_state_new(input->reader, frame);
}

RvScreenState *rv_pupil_see(RvPupil *pupil, const char *picture_id)
{
    RvScreenState *state = g_hash_table_lookup(pupil->states, picture_id);
    if (!state) {
        state = g_hash_table_lookup(pupil->old, picture_id);
        state = state ? rv_state_ref(state) : load(pupil, picture_id);
        g_hash_table_insert(pupil->states, (gpointer)picture_id, state);
    }
    return state;
}

void rv_pupil_turn_page(RvPupil *pupil)
{
    GHashTable *emptied = pupil->old;
    g_hash_table_remove_all(emptied);
    pupil->old = pupil->states;
    pupil->states = emptied;
}

/* A clerk's hand is often on its way before the application has answered. */
static gboolean answered_meanwhile(RvScreenState *early, RvScreenState *late)
{
    g_autoptr(GArray) changes = rv_changes_find(early, late);
    gint64 area = 0;
    for (guint i = 0; i < changes->len; i++)
        area += (gint64)g_array_index(changes, RvBox, i).width *
                g_array_index(changes, RvBox, i).height;
    return area >= LATE_RESULT_AREA;
}

/* What was clicked may have come with the pointer, or only just before it. */
static gboolean came_with_pointer(const RvShowing *showing)
{
    const RvMark *clicked = rv_mark_under(showing->before, showing->point);
    const RvMark *former = rv_mark_under(showing->calm, showing->point);
    if (!clicked || !former)
        return clicked != NULL;
    RvPlace place = { .box = former->box };
    return !rv_place_has_stayed(&place, showing->calm, showing->before);
}

/* The demonstrations of one row's sub-rows share what lies outside the loop. */
static gboolean is_a_copy(const RvSlot *slot, guint d)
{
    for (guint i = 0; i < d; i++)
        if (slot->gestures[i] && slot->gestures[i]->began_ms == slot->gestures[d]->began_ms &&
            slot->gestures[i]->demonstration == slot->gestures[d]->demonstration)
            return TRUE;
    return FALSE;
}

GArray *rv_pupil_showings(RvPupil *pupil, const RvSlot *slot)
{
    GArray *showings = g_array_new(FALSE, FALSE, sizeof(RvShowing));
    for (guint d = 0; d < pupil->count; d++) {
        const RvGesture *gesture = slot->gestures[d];
        if (!gesture || is_a_copy(slot, d))
            continue;
        RvShowing showing = { &pupil->demonstrations[d], gesture,
                              rv_pupil_see(pupil, gesture->calm),
                              rv_pupil_see(pupil, gesture->before),
                              rv_pupil_see(pupil, gesture->after) };
        showing.point = rv_gesture_point(gesture, showing.before);
        if (answered_meanwhile(showing.calm, showing.before) || came_with_pointer(&showing))
            showing.calm = showing.before;
        RvScreenState *late = rv_pupil_see(pupil, gesture->late);
        if (answered_meanwhile(showing.after, late))
            showing.after = late;
        g_array_append_val(showings, showing);
    }
    return showings;
}

const RvMark *rv_pupil_pointed_at(RvPupil *pupil, const RvGesture *gesture, RvScreenState **state)
{
    RvScreenState *calm = rv_pupil_see(pupil, gesture->calm);
    *state = rv_pupil_see(pupil, gesture->before);
    RvFramePoint point = rv_gesture_point(gesture, *state);
    /* It is plainer without its highlight, if it was there by then. */
    const RvMark *plain = rv_mark_under(calm, point);
    if (!plain || !rv_place_has_stayed(&(RvPlace){ .box = plain->box }, calm, *state))
        return rv_mark_naming(*state, point);
    *state = calm;
    return plain;
}

gboolean rv_showing_locate(const RvShowing *showing, const RvTarget *target, RvPlace *place)
{
    const RvDemonstration *demonstration = showing->demonstration;
    return rv_locate_outside(demonstration->fields, target, showing->calm, demonstration->values,
                             place, NULL);
}

void rv_pupil_note(RvPupil *pupil, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(pupil->workflow->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void rv_pupil_fail(RvPupil *pupil, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!pupil->error)
        pupil->error = g_error_new_valist(RV_ERROR, RV_ERROR_BAD_INPUT, format, arguments);
    va_end(arguments);
}

gboolean rv_pupil_uses(RvPupil *pupil, const RvGesture *gesture, const char *value)
{
    if (gesture->action == RV_ACTION_TYPE) {
        g_autofree char *typed = rv_text_fold(gesture->text->str);
        g_autofree char *part = rv_text_fold(value);
        return *part && strstr(typed, part);
    }
    if (gesture->action != RV_ACTION_CLICK && gesture->action != RV_ACTION_DRAG)
        return FALSE;
    RvScreenState *state = rv_pupil_see(pupil, gesture->before);
    g_autoptr(GArray) found = rv_value_find_elsewhere(state, value, NULL);
    g_autoptr(GArray) echoes = rv_value_find_echoes(state, value); /* as in a file's name */
    g_array_append_vals(found, echoes->data, echoes->len);
    for (guint i = 0; i < found->len; i++)
        if (abs(rv_box_centre(g_array_index(found, RvBox, i)).y -
                rv_gesture_point(gesture, state).y) <= rv_state_text_height(state))
            return TRUE;
    return FALSE;
}

gboolean rv_pupil_uses_row(RvPupil *pupil, const RvGesture *gesture, RvValues *values)
{
    g_autoptr(GList) all = g_hash_table_get_values(values);
    for (GList *value = all; value; value = value->next)
        if (rv_pupil_uses(pupil, gesture, value->data))
            return TRUE;
    return FALSE;
}

RvSlot *rv_pupil_get_slot(const RvPupil *pupil, guint index)
{
    return index < pupil->slots->len ? &g_array_index(pupil->slots, RvSlot, index) : NULL;
}

RvScreenState *rv_pupil_see_from(RvPupil *pupil, guint index, guint d)
{
    for (const RvSlot *slot = NULL; (slot = rv_pupil_get_slot(pupil, index)); index++)
        if (slot->gestures[d])
            return rv_pupil_see(pupil, slot->gestures[d]->before);
    return g_ptr_array_index(pupil->home, pupil->count + d);
}

gboolean rv_pupil_shows_at_home(const RvPupil *pupil, const char *label)
{
    for (guint i = 0; i < pupil->home->len; i++)
        if (rv_label_shows(g_ptr_array_index(pupil->home, i), label))
            return TRUE;
    return FALSE;
}

guint rv_slot_first(const RvSlot *slot)
{
    guint d = 0;
    while (!slot->gestures[d])
        d++;
    return d;
}

const RvGesture *rv_slot_get_gesture(const RvSlot *slot)
{
    return slot->gestures[rv_slot_first(slot)];
}

gboolean rv_slot_is_in_all(const RvPupil *pupil, const RvSlot *slot)
{
    for (guint d = 0; d < pupil->count; d++)
        if (!slot->gestures[d])
            return FALSE;
    return TRUE;
}

gboolean rv_slots_go_together(const RvPupil *pupil, const RvSlot *slot, const RvSlot *other)
{
    for (guint d = 0; d < pupil->count && other; d++)
        if (!slot->gestures[d] != !other->gestures[d])
            return FALSE;
    return other != NULL;
}
