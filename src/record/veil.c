#include "record/veil.h"

void rv_veil_hear(RvVeil *veil, const RvEvent *event, RvFrame *before, guint position)
{
    if (event->kind == RV_EVENT_TEXT && !veil->before && before)
        *veil = (RvVeil){ rv_frame_ref(before), position };
    if (event->kind == RV_EVENT_TEXT && !veil->has_ended)
        veil->end = position + 1;
    else if (event->kind != RV_EVENT_MOVE && !g_str_equal(event->text, "BackSpace"))
        veil->has_ended = TRUE;
}

/* Once letters have shown, late dots can only be there. Elsewhere, the figures of a list that the
 * next click brings up would pass for dots. */
static RvEcho find_echo(const RvVeil *veil, const RvFrame *after)
{
    enum { ROOM_FOR_DOTS = 100, MARGIN = 8 }; /* pixels */
    RvBox area =
        rv_box_intersect(rv_box_grow(veil->changed, ROOM_FOR_DOTS, MARGIN), rv_frame_bounds(after));
    area = rv_box_intersect(area, rv_frame_bounds(veil->before));
    if (!veil->has_ended || veil->echo != RV_ECHO_LETTERS || rv_box_is_empty(area))
        return rv_echo_between(veil->before, after);
    g_autoptr(RvFrame) then = rv_frame_crop(veil->before, area);
    g_autoptr(RvFrame) now = rv_frame_crop(after, area);
    return rv_echo_between(then, now);
}

gboolean rv_veil_see(RvVeil *veil, const RvFrame *after)
{
    if (!veil->before)
        return FALSE;
    RvEcho echo = veil->echo == RV_ECHO_MASK ? veil->echo : find_echo(veil, after);
    if (!veil->has_ended)
        veil->changed = rv_frame_difference(veil->before, after);
    /* Letters that come later are another screen's. */
    if (!veil->has_ended || echo == RV_ECHO_MASK)
        veil->echo = MAX(veil->echo, echo);
    return veil->has_ended;
}

void rv_veil_clear(RvVeil *veil)
{
    g_clear_pointer(&veil->before, rv_frame_unref);
}
