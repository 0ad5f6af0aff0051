#include "support/codecs.h"

#include <turbojpeg.h>

RvFrame *through_jpeg(const RvFrame *frame, int quality)
{
    tjhandle encoder = tjInitCompress();
    guint8 *data = NULL;
    unsigned long size = 0;
    int failure =
        tjCompress2(encoder, rv_frame_get_row(frame, 0), rv_frame_width(frame), 0,
                    rv_frame_height(frame), TJPF_BGRX, &data, &size, TJSAMP_420, quality, 0);
    g_assert_cmpint(failure, ==, 0);
    tjDestroy(encoder);
    g_autoptr(GBytes) jpeg = g_bytes_new(data, size);
    tjFree(data);
    return rv_frame_from_jpeg(jpeg, NULL);
}

RvFrame *through_256_colours(const RvFrame *frame)
{
    static const int steps[RV_PIXEL_BYTES] = { 3, 7, 7, 1 };
    gsize size = 0;
    const guint8 *from = g_bytes_get_data(rv_frame_get_pixels(frame), &size);
    guint8 *to = g_malloc(size);
    for (gsize i = 0; i < size; i++) {
        int most = steps[i % RV_PIXEL_BYTES];
        to[i] = (from[i] * most + G_MAXUINT8 / 2) / G_MAXUINT8 * G_MAXUINT8 / most;
    }
    g_autoptr(GBytes) pixels = g_bytes_new_take(to, size);
    return rv_frame_new(pixels, rv_frame_width(frame), rv_frame_height(frame),
                        rv_frame_origin(frame));
}
