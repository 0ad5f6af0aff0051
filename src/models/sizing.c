/* sizing.c: a picture is sent at the size that the model will see, so that its pixels are known. */
#include "models/dialects.h"

#include <cairo.h>
#include <math.h>

RvSize rv_smart_resize(RvSize size, RvSizing sizing)
{
    enum { NARROWEST = 200 }; /* times as long as wide */
    double width = size.width;
    double height = size.height;
    double factor = sizing.factor;
    if (MAX(width, height) > NARROWEST * MIN(width, height))
        return (RvSize){ 0 };
    /* Halves go to the even multiple, as in Python. */
    double across = MAX(1, rint(width / factor));
    double down = MAX(1, rint(height / factor));
    if (across * down * factor * factor > sizing.most_area) {
        double excess = sqrt(width * height / sizing.most_area);
        across = MAX(1, floor(width / excess / factor));
        down = MAX(1, floor(height / excess / factor));
    } else if (across * down * factor * factor < sizing.least_area) {
        double lack = sqrt(sizing.least_area / (width * height));
        across = ceil(width * lack / factor);
        down = ceil(height * lack / factor);
    }
    return (RvSize){ (int)across * sizing.factor, (int)down * sizing.factor };
}

static cairo_surface_t *wrap(const guint8 *pixels, RvSize size)
{
    return cairo_image_surface_create_for_data((guint8 *)pixels, CAIRO_FORMAT_RGB24, size.width,
                                               size.height, size.width * RV_PIXEL_BYTES);
}

RvFrame *rv_frame_stretch(const RvFrame *frame, RvSize size)
{
    RvSize former = { rv_frame_width(frame), rv_frame_height(frame) };
    gsize bytes = (gsize)size.width * size.height * RV_PIXEL_BYTES;
    guint8 *pixels = g_malloc0(bytes);
    cairo_surface_t *source = wrap(rv_frame_get_row(frame, 0), former);
    cairo_surface_t *stretched = wrap(pixels, size);
    cairo_t *pen = cairo_create(stretched);
    cairo_scale(pen, (double)size.width / former.width, (double)size.height / former.height);
    cairo_set_source_surface(pen, source, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(pen), CAIRO_EXTEND_PAD);
    cairo_paint(pen);
    cairo_destroy(pen);
    cairo_surface_destroy(stretched);
    cairo_surface_destroy(source);
    g_autoptr(GBytes) owned = g_bytes_new_take(pixels, bytes);
    return rv_frame_new(owned, size.width, size.height, (RvDesktopPoint){ 0 });
}
