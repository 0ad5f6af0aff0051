#include "base/frame.h"

#include "base/error.h"

#include <string.h>

enum {
    LEAST_SIDE = 200, /* pixels: a monitor that is waking up has been reported as 2560 by 60 */
    BLACK = 24,       /* levels: a codec's black is not quite 0 */
};

struct RvFrame {
    GBytes *bytes;
    const guint8 *pixels;
    int width, height;
    RvDesktopPoint origin;
    gint64 time_ms;
    GArray *monitors; /* RvBox; ends with an empty one */
};

RvFrame *rv_frame_new(GBytes *bgrx, int width, int height, RvDesktopPoint origin)
{
    g_assert(g_bytes_get_size(bgrx) == (gsize)width * height * RV_PIXEL_BYTES);
    RvFrame *frame = g_atomic_rc_box_new(RvFrame);
    *frame = (RvFrame){ g_bytes_ref(bgrx), g_bytes_get_data(bgrx, NULL), width, height, origin };
    frame->monitors = g_array_new(TRUE, FALSE, sizeof(RvBox));
    g_array_append_vals(frame->monitors, &(RvBox){ 0, 0, width, height }, 1);
    return frame;
}

RvFrame *rv_frame_new_grabbed(GBytes *bgrx, RvBox area, const GArray *monitors)
{
    RvFrame *frame =
        rv_frame_new(bgrx, area.width, area.height, (RvDesktopPoint){ area.x, area.y });
    frame->time_ms = g_get_real_time() / G_TIME_SPAN_MILLISECOND;
    for (guint i = 0; i < monitors->len; i++) {
        RvBox shown = rv_box_shift(rv_box_intersect(g_array_index(monitors, RvBox, i), area),
                                   -area.x, -area.y);
        if (!rv_box_is_empty(shown))
            g_array_append_val(frame->monitors, shown);
    }
    if (frame->monitors->len > 1)
        g_array_remove_index(frame->monitors, 0);
    return frame;
}

RvFrame *rv_frame_ref(RvFrame *frame)
{
    return g_atomic_rc_box_acquire(frame);
}

static void clear_frame(gpointer frame)
{
    g_bytes_unref(((RvFrame *)frame)->bytes);
    g_array_unref(((RvFrame *)frame)->monitors);
}

void rv_frame_unref(RvFrame *frame)
{
    g_atomic_rc_box_release_full(frame, clear_frame);
}

int rv_frame_width(const RvFrame *frame)
{
    return frame->width;
}

int rv_frame_height(const RvFrame *frame)
{
    return frame->height;
}

RvBox rv_frame_bounds(const RvFrame *frame)
{
    return (RvBox){ 0, 0, frame->width, frame->height };
}

RvDesktopPoint rv_frame_origin(const RvFrame *frame)
{
    return frame->origin;
}

GBytes *rv_frame_get_pixels(const RvFrame *frame)
{
    return frame->bytes;
}

const guint8 *rv_frame_get_row(const RvFrame *frame, int y)
{
    return frame->pixels + (gsize)y * frame->width * RV_PIXEL_BYTES;
}

gint64 rv_frame_time_ms(const RvFrame *frame)
{
    return frame->time_ms;
}

const RvBox *rv_frame_get_monitors(const RvFrame *frame)
{
    return (const RvBox *)frame->monitors->data;
}

RvBox rv_frame_area(const RvFrame *frame)
{
    return (RvBox){ frame->origin.x, frame->origin.y, frame->width, frame->height };
}

GArray *rv_frame_monitor_areas(const RvFrame *frame)
{
    GArray *areas = g_array_copy(frame->monitors);
    for (RvBox *each = (RvBox *)areas->data; !rv_box_is_empty(*each); each++)
        *each = rv_box_shift(*each, frame->origin.x, frame->origin.y);
    return areas;
}

gboolean rv_frame_is_blank(const RvFrame *frame)
{
    if (MIN(rv_frame_width(frame), rv_frame_height(frame)) < LEAST_SIDE)
        return TRUE;
    gsize size = 0;
    const guint8 *pixels = g_bytes_get_data(rv_frame_get_pixels(frame), &size);
    for (const guint8 *pixel = pixels; pixel < pixels + size; pixel += RV_PIXEL_BYTES)
        if (MAX(MAX(pixel[0], pixel[1]), pixel[2]) > BLACK)
            return FALSE;
    return TRUE;
}

RvBox rv_frame_monitor_at(const RvFrame *frame, RvFramePoint point)
{
    for (const RvBox *each = rv_frame_get_monitors(frame); !rv_box_is_empty(*each); each++)
        if (rv_box_contains(*each, point))
            return *each;
    return rv_frame_bounds(frame);
}

RvFrame *rv_frame_crop(const RvFrame *frame, RvBox box)
{
    box = rv_box_intersect(box, rv_frame_bounds(frame));
    g_assert(!rv_box_is_empty(box));
    gsize stride = (gsize)box.width * RV_PIXEL_BYTES;
    guint8 *pixels = g_malloc(stride * box.height);
    for (int y = 0; y < box.height; y++)
        memcpy(pixels + y * stride,
               rv_frame_get_row(frame, box.y + y) + (gsize)box.x * RV_PIXEL_BYTES, stride);
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, stride * box.height);
    return rv_frame_new(bytes, box.width, box.height,
                        rv_frame_point_to_desktop((RvFramePoint){ box.x, box.y }, frame->origin));
}

static gboolean same_colour(const guint8 *a, const guint8 *b, int x)
{
    gsize at = (gsize)x * RV_PIXEL_BYTES;
    return memcmp(a + at, b + at, RV_PIXEL_BYTES - 1) == 0;
}

RvBox rv_frame_difference(const RvFrame *a, const RvFrame *b)
{
    if (a->width != b->width || a->height != b->height)
        return rv_frame_bounds(b);
    RvBox changed = { 0 };
    for (int y = 0; a != b && y < a->height; y++) {
        const guint8 *row_a = rv_frame_get_row(a, y);
        const guint8 *row_b = rv_frame_get_row(b, y);
        if (memcmp(row_a, row_b, (gsize)a->width * RV_PIXEL_BYTES) == 0)
            continue;
        int left = 0;
        int right = a->width;
        while (left < right && same_colour(row_a, row_b, left))
            left++;
        while (left < right && same_colour(row_a, row_b, right - 1))
            right--;
        if (left < right)
            changed = rv_box_union(changed, (RvBox){ left, y, right - left, 1 });
    }
    return changed;
}

gboolean rv_frame_check_size(gint64 width, gint64 height, GError **error)
{
    if (MAX(width, height) <= RV_FRAME_MAX_SIDE && width * height <= RV_FRAME_MAX_PIXELS)
        return TRUE;
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                "The picture is too large: %" G_GINT64_FORMAT " by %" G_GINT64_FORMAT
                " pixels. The limit is %d million pixels, and %d on a side.",
                width, height, RV_FRAME_MAX_PIXELS / 1000000, RV_FRAME_MAX_SIDE);
    return FALSE;
}

/* One pixel, from `factor` pixels that are each the sum of as many rows. */
static void take_mean(guint8 *pixel, const guint32 *columns, int factor)
{
    double sums[RV_PIXEL_BYTES] = { 0 };
    for (int x = 0; x < factor; x++, columns += RV_PIXEL_BYTES)
        for (int i = 0; i < RV_PIXEL_BYTES; i++)
            sums[i] += columns[i];
    for (int i = 0; i < RV_PIXEL_BYTES; i++)
        pixel[i] = (guint8)(sums[i] / (factor * factor));
}

RvFrame *rv_frame_shrink(const RvFrame *frame, int most_width)
{
    int factor = MIN((frame->width + most_width - 1) / most_width, frame->height);
    int width = frame->width / factor;
    int height = frame->height / factor;
    gsize stride = (gsize)width * RV_PIXEL_BYTES;
    guint8 *pixels = g_malloc(stride * height);
    g_autofree guint32 *columns = g_new(guint32, stride * factor);
    for (int y = 0; y < height; y++) {
        memset(columns, 0, stride * factor * sizeof *columns);
        for (int line = 0; line < factor; line++) {
            const guint8 *from = rv_frame_get_row(frame, y * factor + line);
            for (gsize i = 0; i < stride * factor; i++)
                columns[i] += from[i];
        }
        for (gsize at = 0; at < stride; at += RV_PIXEL_BYTES)
            take_mean(pixels + y * stride + at, columns + at * factor, factor);
    }
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, stride * height);
    return rv_frame_new(bytes, width, height, (RvDesktopPoint){ 0, 0 });
}

RvFrame *rv_frame_decode(GBytes *bytes, GError **error)
{
    static const char jpeg_start[] = "\xff\xd8";
    static const char png_start[] = "\x89PNG";
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    if (size >= strlen(jpeg_start) && memcmp(data, jpeg_start, strlen(jpeg_start)) == 0)
        return rv_frame_from_jpeg(bytes, error);
    if (size >= strlen(png_start) && memcmp(data, png_start, strlen(png_start)) == 0)
        return rv_frame_from_png(bytes, error);
    g_set_error_literal(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                        size == 0 ? "The file is empty."
                                  : "The file is not a PNG or JPEG picture. Save it as PNG.");
    return NULL;
}
