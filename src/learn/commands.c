/* commands.c: in a text-mode form, a key such as "3" or "/" opens a field, and the value follows
 * with no pause. They are parted, so that the value alone is read back. */
#include "learn/pupil.h"

#include <string.h>

/* How many bytes of fixed text come before the first hole; 0 if there is no hole. */
static gsize lead_of(RvPupil *pupil, const RvSlot *slot)
{
    gboolean capitals = FALSE;
    g_autofree char *pattern = rv_learn_pattern(pupil, slot, &capitals);
    g_auto(GStrv) holes = rv_pattern_holes(pattern ? pattern : "");
    g_autofree char *text = holes[0] ? rv_pattern_fill(pattern, NULL) : NULL;
    return text ? strcspn(text, "{") : 0;
}

static gboolean shows_from(RvPupil *pupil, const RvSlot *slot, gsize start)
{
    for (guint d = 0; d < pupil->count; d++) {
        const RvGesture *gesture = slot->gestures[d];
        if (!gesture || gesture->text->len <= start)
            continue;
        RvTypedQuestion question = { { gesture->text->str + start, TRUE, TRUE },
                                     RV_SHOWN_ANY_CASE };
        if (rv_typed_find(&question, rv_pupil_see(pupil, gesture->before),
                          rv_pupil_see(pupil, gesture->late))
                .verdict >= RV_TYPED_TAIL)
            return TRUE;
    }
    return FALSE;
}

static void free_gesture(gpointer gesture)
{
    g_string_free(((RvGesture *)gesture)->text, TRUE);
    g_free(gesture);
}

static RvGesture *copy_part(RvPupil *pupil, const RvGesture *whole, gsize start, gsize end)
{
    if (!pupil->parts)
        pupil->parts = g_ptr_array_new_with_free_func(free_gesture);
    RvGesture *part = g_memdup2(whole, sizeof *whole);
    part->text = g_string_new_len(whole->text->str + start, (gssize)(end - start));
    g_ptr_array_add(pupil->parts, part);
    return part;
}

void rv_learn_commands(RvPupil *pupil)
{
    for (guint i = 0; i < pupil->slots->len; i++, rv_pupil_turn_page(pupil)) {
        RvSlot *slot = rv_pupil_get_slot(pupil, i);
        gsize lead = rv_slot_get_gesture(slot)->action == RV_ACTION_TYPE ? lead_of(pupil, slot) : 0;
        if (lead == 0 || shows_from(pupil, slot, 0) || !shows_from(pupil, slot, lead))
            continue;
        RvSlot command = { g_new0(const RvGesture *, pupil->count), slot->guard, slot->repeat };
        slot->guard = (RvGuard){ g_strdup(command.guard.column), g_strdupv(command.guard.values),
                                 command.guard.occasion ? RV_WITH_PREVIOUS : RV_ALWAYS };
        for (guint d = 0; d < pupil->count; d++) {
            const RvGesture *whole = slot->gestures[d];
            if (!whole)
                continue;
            RvGesture *keys = copy_part(pupil, whole, 0, lead);
            keys->after = keys->late = keys->before; /* no picture was taken between the two */
            command.gestures[d] = keys;
            slot->gestures[d] = copy_part(pupil, whole, lead, whole->text->len);
        }
        g_array_insert_val(pupil->slots, i, command);
    }
}
