#include "screen/x11/monitors.h"

RvMonitorsCookie rv_monitors_ask(RvX11 *x11)
{
    return rv_x11_has(x11, &xcb_randr_id)
               ? xcb_randr_get_monitors(x11->xcb, x11->screen->root, TRUE /* those that are on */)
               : (RvMonitorsCookie){ 0 };
}

GArray *rv_monitors_reply(RvX11 *x11, RvMonitorsCookie asked)
{
    GArray *monitors = g_array_new(FALSE, FALSE, sizeof(RvBox));
    g_autofree xcb_randr_get_monitors_reply_t *reply =
        asked.sequence ? xcb_randr_get_monitors_reply(x11->xcb, asked, NULL) : NULL;
    if (!reply)
        return monitors;
    for (xcb_randr_monitor_info_iterator_t each = xcb_randr_get_monitors_monitors_iterator(reply);
         each.rem; xcb_randr_monitor_info_next(&each)) {
        RvBox box = { each.data->x, each.data->y, each.data->width, each.data->height };
        g_array_insert_val(monitors, each.data->primary ? 0 : monitors->len, box);
    }
    return monitors;
}
