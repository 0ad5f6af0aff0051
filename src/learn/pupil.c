#include "learn/pupil.h"

#include <stdarg.h>

/* Square pixels: more than a tooltip, a status line and a highlighted line together. */
enum { LATE_RESULT_AREA = 40000 };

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

GArray *rv_pupil_showings(RvPupil *pupil, const RvSlot *slot)
{
    GArray *showings = g_array_new(FALSE, FALSE, sizeof(RvShowing));
    for (guint d = 0; d < pupil->count; d++) {
        const RvGesture *gesture = slot->gestures[d];
        if (!gesture)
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

const RvGesture *rv_slot_get_gesture(const RvSlot *slot)
{
    const RvGesture **gesture = slot->gestures;
    while (!*gesture)
        gesture++;
    return *gesture;
}
