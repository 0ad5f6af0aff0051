#include "screen/x11/monitors.h"

#include <xcb/randr.h>

GArray *rv_x11_monitors(RvX11 *x11)
{
    GArray *monitors = g_array_new(FALSE, FALSE, sizeof(RvBox));
    if (!rv_x11_has(x11, &xcb_randr_id))
        return monitors;
    xcb_randr_get_monitors_cookie_t asked =
        xcb_randr_get_monitors(x11->xcb, x11->screen->root, TRUE /* only those that are on */);
    g_autofree xcb_randr_get_monitors_reply_t *reply =
        xcb_randr_get_monitors_reply(x11->xcb, asked, NULL);
    if (!reply)
        return monitors;
    for (xcb_randr_monitor_info_iterator_t each = xcb_randr_get_monitors_monitors_iterator(reply);
         each.rem; xcb_randr_monitor_info_next(&each)) {
        RvBox box = { each.data->x, each.data->y, each.data->width, each.data->height };
        g_array_insert_val(monitors, each.data->primary ? 0 : monitors->len, box);
    }
    return monitors;
}
