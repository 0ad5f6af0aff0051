#include "record/veil.h"

void rv_veil_hear(RvVeil *veil, const RvEvent *event, RvFrame *before, guint position)
{
    if (event->kind == RV_EVENT_TEXT && !veil->before && before)
        *veil = (RvVeil){ rv_frame_ref(before), position };
    if (event->kind == RV_EVENT_TEXT && !veil->is_typed)
        veil->end = position + 1;
    else if (event->kind != RV_EVENT_MOVE && !g_str_equal(event->text, "BackSpace"))
        veil->is_typed = TRUE;
}

gboolean rv_veil_see(RvVeil *veil, const RvFrame *after)
{
    if (!veil->before)
        return FALSE;
    RvEcho echo = veil->echo == RV_ECHO_MASK ? veil->echo : rv_echo_between(veil->before, after);
    /* Letters that come later are another screen's. */
    if (!veil->is_typed || echo == RV_ECHO_MASK)
        veil->echo = MAX(veil->echo, echo);
    return veil->is_typed;
}

void rv_veil_clear(RvVeil *veil)
{
    g_clear_pointer(&veil->before, rv_frame_unref);
}
