#include "screen/far/canvas.h"

#include "screen/wire/tile.h"

G_STATIC_ASSERT(sizeof(RvBox) == sizeof(RvWireBox));

struct RvCanvas {
    RvBox area;
    GArray *monitors;
    gsize size;
    guint8 pixels[];
};

RvCanvas *rv_canvas_new(const RvWireMessage *desktop)
{
    RvWireBox box = desktop->box;
    if (!rv_frame_check_size(box.width, box.height, NULL))
        return NULL;
    gsize size = (gsize)box.width * box.height * RV_PIXEL_BYTES;
    RvCanvas *canvas = g_malloc0(sizeof *canvas + size);
    canvas->area = (RvBox){ box.x, box.y, box.width, box.height };
    canvas->monitors = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(RvBox)), desktop->tail,
                                           desktop->tail_size / sizeof(RvBox));
    canvas->size = size;
    return canvas;
}

void rv_canvas_free(RvCanvas *canvas)
{
    g_array_unref(canvas->monitors);
    g_free(canvas);
}

gboolean rv_canvas_paint(RvCanvas *canvas, const RvWireMessage *tile)
{
    RvWireBox box = tile->box;
    return box.x + box.width <= canvas->area.width && box.y + box.height <= canvas->area.height &&
           rv_tile_unpack(canvas->pixels, canvas->area.width, box, tile->tail, tile->tail_size);
}

RvFrame *rv_canvas_copy(const RvCanvas *canvas)
{
    g_autoptr(GBytes) pixels = g_bytes_new(canvas->pixels, canvas->size);
    return rv_frame_new_grabbed(pixels, canvas->area, canvas->monitors);
}
