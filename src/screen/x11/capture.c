#include "screen/x11/capture.h"

#include "screen/x11/monitors.h"
#include "screen/x11/pool.h"

#include <string.h>
#include <xcb/damage.h>
#include <xcb/xfixes.h>

enum {
    RED_BITS = 0xff0000,
    /* A read fails when the screen shrinks under it; monitors are not rearranged this often. */
    READ_ATTEMPTS = 5,
};

struct RvCapture {
    RvX11 *x11;
    xcb_damage_damage_t damage; /* XCB_NONE without the extension */
    xcb_xfixes_region_t damaged;
    RvPool *pool;
    RvFrame *last; /* NULL when the next grab must read everything */
};

static gboolean has_bgrx_pixels(const RvX11 *x11)
{
    const xcb_setup_t *setup = xcb_get_setup(x11->xcb);
    gboolean four_bytes = FALSE;
    for (xcb_format_iterator_t format = xcb_setup_pixmap_formats_iterator(setup); format.rem;
         xcb_format_next(&format))
        if (format.data->depth == x11->screen->root_depth)
            four_bytes = format.data->bits_per_pixel == RV_PIXEL_BYTES * 8;
    if (!four_bytes || setup->image_byte_order != XCB_IMAGE_ORDER_LSB_FIRST)
        return FALSE;
    for (xcb_depth_iterator_t depth = xcb_screen_allowed_depths_iterator(x11->screen); depth.rem;
         xcb_depth_next(&depth))
        for (xcb_visualtype_iterator_t visual = xcb_depth_visuals_iterator(depth.data); visual.rem;
             xcb_visualtype_next(&visual))
            if (visual.data->visual_id == x11->screen->root_visual)
                return visual.data->red_mask == RED_BITS;
    return FALSE;
}

static void watch_damage(RvCapture *capture)
{
    xcb_connection_t *xcb = capture->x11->xcb;
    /* Both extensions refuse a client that has not said which version it speaks. */
    xcb_discard_reply(
        xcb,
        xcb_xfixes_query_version(xcb, XCB_XFIXES_MAJOR_VERSION, XCB_XFIXES_MINOR_VERSION).sequence);
    xcb_discard_reply(
        xcb,
        xcb_damage_query_version(xcb, XCB_DAMAGE_MAJOR_VERSION, XCB_DAMAGE_MINOR_VERSION).sequence);
    capture->damaged = xcb_generate_id(xcb);
    xcb_xfixes_create_region(xcb, capture->damaged, 0, NULL);
    capture->damage = xcb_generate_id(xcb);
    xcb_damage_create(xcb, capture->damage, capture->x11->screen->root,
                      XCB_DAMAGE_REPORT_LEVEL_NON_EMPTY);
}

RvCapture *rv_capture_new(RvX11 *x11, GError **error)
{
    if (!has_bgrx_pixels(x11)) {
        g_set_error(error, RV_ERROR, RV_ERROR_SCREEN,
                    "The display's colours (%d bits a pixel) cannot be read. Set its colour depth "
                    "to 24 bits.",
                    x11->screen->root_depth);
        return NULL;
    }
    RvCapture *capture = g_new0(RvCapture, 1);
    capture->x11 = x11;
    capture->pool = rv_pool_new(x11);
    if (rv_x11_has(x11, &xcb_xfixes_id) && rv_x11_has(x11, &xcb_damage_id))
        watch_damage(capture);
    return capture;
}

/* What is drawn after this call is reported by the next, so nothing is missed. */
static RvBox take_damage(RvCapture *capture)
{
    RvBox everything = { 0, 0, RV_FRAME_MAX_SIDE, RV_FRAME_MAX_SIDE };
    if (!capture->damage)
        return everything;
    xcb_connection_t *xcb = capture->x11->xcb;
    xcb_damage_subtract(xcb, capture->damage, XCB_NONE, capture->damaged);
    g_autofree xcb_xfixes_fetch_region_reply_t *region =
        xcb_xfixes_fetch_region_reply(xcb, xcb_xfixes_fetch_region(xcb, capture->damaged), NULL);
    if (!region)
        return everything;
    xcb_rectangle_t around = region->extents;
    return (RvBox){ around.x, around.y, around.width, around.height };
}

/* `rows` span the screen's width, so they lie in one piece in a frame. */
static gsize start_of(RvBox rows)
{
    return (gsize)rows.width * rows.y * RV_PIXEL_BYTES;
}

static gsize size_of(RvBox rows)
{
    return (gsize)rows.width * rows.height * RV_PIXEL_BYTES;
}

/* The server would do this for a plane mask, but a pixel at a time. */
static void clear_unused_bytes(const RvBuffer *buffer, RvBox rows)
{
    rv_pixels_clear_unused((guint32 *)(buffer->pixels + start_of(rows)),
                           size_of(rows) / RV_PIXEL_BYTES);
}

static gboolean read_shared(RvX11 *x11, RvBox rows, const RvBuffer *buffer)
{
    xcb_shm_get_image_cookie_t asked =
        xcb_shm_get_image(x11->xcb, x11->screen->root, 0, (gint16)rows.y, rows.width, rows.height,
                          G_MAXUINT32, XCB_IMAGE_FORMAT_Z_PIXMAP, buffer->segment, start_of(rows));
    g_autofree xcb_shm_get_image_reply_t *image = xcb_shm_get_image_reply(x11->xcb, asked, NULL);
    clear_unused_bytes(buffer, rows);
    return image != NULL;
}

static gboolean read_by_socket(RvX11 *x11, RvBox rows, const RvBuffer *buffer)
{
    xcb_get_image_cookie_t asked =
        xcb_get_image(x11->xcb, XCB_IMAGE_FORMAT_Z_PIXMAP, x11->screen->root, 0, (gint16)rows.y,
                      rows.width, rows.height, G_MAXUINT32);
    g_autofree xcb_get_image_reply_t *image = xcb_get_image_reply(x11->xcb, asked, NULL);
    if (!image || (gsize)xcb_get_image_data_length(image) != size_of(rows))
        return FALSE;
    memcpy(buffer->pixels + start_of(rows), xcb_get_image_data(image), size_of(rows));
    clear_unused_bytes(buffer, rows);
    return TRUE;
}

/* Adds the other rows, from the last frame. FALSE, with nothing done, if `rows` are as they were.
 */
static gboolean complete(const RvBuffer *buffer, RvBox rows, const RvFrame *last)
{
    const guint8 *former = rv_frame_get_row(last, 0);
    gsize start = start_of(rows), end = start + size_of(rows);
    if (memcmp(buffer->pixels + start, former + start, end - start) == 0)
        return FALSE;
    memcpy(buffer->pixels, former, start);
    memcpy(buffer->pixels + end, former + end, buffer->size - end);
    return TRUE;
}

/* LOST, with no error, if the server refused. */
static RvGrab renew_rows(RvCapture *capture, RvBox all, RvBox rows)
{
    g_autoptr(RvBuffer) buffer = rv_pool_take(capture->pool, size_of(all));
    RvMonitorsCookie asked = rv_monitors_ask(capture->x11);
    gboolean is_read = (buffer->segment ? read_shared : read_by_socket)(capture->x11, rows, buffer);
    g_autoptr(GArray) monitors = rv_monitors_reply(capture->x11, asked);
    if (!is_read)
        return RV_GRAB_LOST;
    if (capture->last && !complete(buffer, rows, capture->last))
        return RV_GRAB_UNCHANGED;
    g_autoptr(GBytes) pixels = g_bytes_new_with_free_func(
        buffer->pixels, buffer->size, (GDestroyNotify)rv_buffer_give_back, buffer);
    buffer = NULL;
    g_clear_pointer(&capture->last, rv_frame_unref);
    capture->last = rv_frame_new_grabbed(pixels, all, monitors);
    return RV_GRAB_NEW;
}

static gboolean check_size(RvBox all, GError **error)
{
    if (rv_frame_check_size(all.width, all.height, NULL))
        return TRUE;
    g_set_error(error, RV_ERROR, RV_ERROR_SCREEN,
                "The desktop is too large (%d by %d pixels). Turn a monitor off.", all.width,
                all.height);
    return FALSE;
}

RvGrab rv_capture_grab(RvCapture *capture, RvFrame **frame, GError **error)
{
    RvX11 *x11 = capture->x11;
    for (int attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
        xcb_get_geometry_cookie_t size_asked = xcb_get_geometry(x11->xcb, x11->screen->root);
        RvBox damaged = take_damage(capture);
        g_autofree xcb_get_geometry_reply_t *size =
            xcb_get_geometry_reply(x11->xcb, size_asked, NULL);
        rv_x11_drain_events(x11);
        if (!size)
            break;
        RvBox all = { 0, 0, size->width, size->height };
        if (!check_size(all, error))
            return RV_GRAB_LOST;
        if (capture->last && (rv_frame_width(capture->last) != all.width ||
                              rv_frame_height(capture->last) != all.height))
            g_clear_pointer(&capture->last, rv_frame_unref);

        RvBox stale = capture->last ? rv_box_intersect(damaged, all) : all;
        if (rv_box_is_empty(stale))
            return RV_GRAB_UNCHANGED;
        RvGrab result = renew_rows(capture, all, (RvBox){ 0, stale.y, all.width, stale.height });
        if (result == RV_GRAB_NEW)
            *frame = rv_frame_ref(capture->last);
        if (result != RV_GRAB_LOST)
            return result;
        g_clear_pointer(&capture->last, rv_frame_unref);
    }
    if (rv_x11_sync(x11, error))
        g_set_error(error, RV_ERROR, RV_ERROR_SCREEN,
                    "The display refuses to be read. If this is a Wayland desktop, log in to an "
                    "X11 (Xorg) one.");
    return RV_GRAB_LOST;
}

void rv_capture_free(RvCapture *capture)
{
    g_clear_pointer(&capture->last, rv_frame_unref);
    rv_pool_close(capture->pool);
    g_free(capture);
}
