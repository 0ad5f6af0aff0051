#include "screen/far/painting.h"

#include <string.h>

void rv_painting_reset(RvPainting *painting, const guint8 *pixels, int width, int height)
{
    g_free(painting->is_painted);
    g_clear_pointer(&painting->shown, rv_frame_unref);
    *painting =
        (RvPainting){ pixels, width, height, .is_painted = g_malloc0((gsize)width * height) };
}

void rv_painting_note_painted(RvPainting *painting, RvBox box)
{
    box = rv_box_intersect(box, (RvBox){ 0, 0, painting->width, painting->height });
    if (rv_box_is_empty(box))
        return;
    painting->has_changed = TRUE;
    for (int y = box.y; painting->is_painted && y < box.y + box.height; y++)
        memset(painting->is_painted + y * painting->width + box.x, TRUE, box.width);
}

RvFrame *rv_painting_take_news(RvPainting *painting)
{
    gsize count = (gsize)painting->width * painting->height, size = count * RV_PIXEL_BYTES;
    gboolean has_changed = painting->has_changed;
    painting->has_changed = FALSE;
    if (!has_changed || (painting->is_painted && memchr(painting->is_painted, FALSE, count)))
        return NULL;
    g_clear_pointer(&painting->is_painted, g_free);
    if (painting->shown &&
        memcmp(rv_frame_get_row(painting->shown, 0), painting->pixels, size) == 0)
        return NULL;
    g_autoptr(GBytes) copy = g_bytes_new(painting->pixels, size);
    g_clear_pointer(&painting->shown, rv_frame_unref);
    painting->shown = rv_frame_new(copy, painting->width, painting->height, (RvDesktopPoint){ 0 });
    return painting->shown;
}
