#include "screen/x11/capture.h"

#include "screen/x11/monitors.h"

#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>
#include <xcb/damage.h>
#include <xcb/shm.h>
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
    int width, height;
    guint32 *mirror;       /* the whole screen, as last read */
    xcb_shm_seg_t segment; /* the server's name for `mirror`; XCB_NONE if it is not shared */
    RvFrame *last;         /* NULL when the next grab must read everything */
};

typedef struct {
    int top, count;
} Rows;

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
    if (rv_x11_has(x11, &xcb_xfixes_id) && rv_x11_has(x11, &xcb_damage_id))
        watch_damage(capture);
    return capture;
}

static gsize size_of_rows(const RvCapture *capture, int count)
{
    return (gsize)capture->width * count * RV_PIXEL_BYTES;
}

/* Sending a file descriptor over TCP would break the connection. */
static gboolean can_share_memory(RvX11 *x11)
{
    int domain = 0;
    socklen_t size = sizeof domain;
    return rv_x11_has(x11, &xcb_shm_id) &&
           getsockopt(xcb_get_file_descriptor(x11->xcb), SOL_SOCKET, SO_DOMAIN, &domain, &size) ==
               0 &&
           domain == AF_UNIX;
}

static gboolean share_mirror(RvCapture *capture, gsize size)
{
    int file = memfd_create("rpav-screen", MFD_CLOEXEC);
    if (file < 0)
        return FALSE;
    void *memory = ftruncate(file, (off_t)size) == 0
                       ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                       : MAP_FAILED;
    if (memory == MAP_FAILED) {
        close(file);
        return FALSE;
    }
    xcb_connection_t *xcb = capture->x11->xcb;
    xcb_shm_seg_t segment = xcb_generate_id(xcb);
    g_autofree xcb_generic_error_t *refusal = /* xcb closes the file */
        xcb_request_check(xcb, xcb_shm_attach_fd_checked(xcb, segment, file, FALSE));
    if (refusal) {
        munmap(memory, size);
        return FALSE;
    }
    capture->mirror = memory;
    capture->segment = segment;
    return TRUE;
}

static void drop_mirror(RvCapture *capture)
{
    if (capture->segment) {
        xcb_shm_detach(capture->x11->xcb, capture->segment);
        munmap(capture->mirror, size_of_rows(capture, capture->height));
    } else {
        g_free(capture->mirror);
    }
    capture->segment = XCB_NONE;
    g_clear_pointer(&capture->last, rv_frame_unref);
}

static gboolean fit_mirror(RvCapture *capture, int width, int height, GError **error)
{
    if (width == capture->width && height == capture->height)
        return TRUE;
    if (MAX(width, height) > RV_FRAME_MAX_SIDE || (gint64)width * height > RV_FRAME_MAX_PIXELS) {
        g_set_error(error, RV_ERROR, RV_ERROR_SCREEN,
                    "The desktop is too large (%d by %d pixels). Turn a monitor off.", width,
                    height);
        return FALSE;
    }
    drop_mirror(capture);
    capture->width = width;
    capture->height = height;
    gsize size = size_of_rows(capture, height);
    if (!can_share_memory(capture->x11) || !share_mirror(capture, size))
        capture->mirror = g_malloc(size);
    return TRUE;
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

static guint32 *mirror_row(const RvCapture *capture, int y)
{
    return capture->mirror + (gsize)y * capture->width;
}

static gboolean read_shared(RvCapture *capture, Rows rows)
{
    xcb_connection_t *xcb = capture->x11->xcb;
    xcb_shm_get_image_cookie_t asked = xcb_shm_get_image(
        xcb, capture->x11->screen->root, 0, (gint16)rows.top, capture->width, rows.count,
        G_MAXUINT32, XCB_IMAGE_FORMAT_Z_PIXMAP, capture->segment, size_of_rows(capture, rows.top));
    g_autofree xcb_shm_get_image_reply_t *image = xcb_shm_get_image_reply(xcb, asked, NULL);
    return image != NULL;
}

static gboolean read_by_socket(RvCapture *capture, Rows rows)
{
    xcb_connection_t *xcb = capture->x11->xcb;
    xcb_get_image_cookie_t asked =
        xcb_get_image(xcb, XCB_IMAGE_FORMAT_Z_PIXMAP, capture->x11->screen->root, 0,
                      (gint16)rows.top, capture->width, rows.count, G_MAXUINT32);
    g_autofree xcb_get_image_reply_t *image = xcb_get_image_reply(xcb, asked, NULL);
    gsize size = size_of_rows(capture, rows.count);
    if (!image || (gsize)xcb_get_image_data_length(image) != size)
        return FALSE;
    memcpy(mirror_row(capture, rows.top), xcb_get_image_data(image), size);
    return TRUE;
}

static gboolean has_changed(const RvCapture *capture, Rows rows)
{
    g_autofree guint32 *colours = g_new(guint32, capture->width);
    for (int y = rows.top; y < rows.top + rows.count; y++) {
        rv_pixels_copy_colours(colours, mirror_row(capture, y), capture->width);
        if (memcmp(colours, rv_frame_get_row(capture->last, y), size_of_rows(capture, 1)) != 0)
            return TRUE;
    }
    return FALSE;
}

static RvGrab publish(RvCapture *capture, Rows rows, RvFrame **frame)
{
    if (capture->last && !has_changed(capture, rows))
        return RV_GRAB_UNCHANGED;
    g_clear_pointer(&capture->last, rv_frame_unref);
    gsize size = size_of_rows(capture, capture->height);
    guint32 *colours = g_malloc(size);
    rv_pixels_copy_colours(colours, capture->mirror, size / RV_PIXEL_BYTES);
    g_autoptr(GBytes) pixels = g_bytes_new_take(colours, size);
    g_autoptr(GArray) monitors = rv_x11_monitors(capture->x11);
    capture->last =
        rv_frame_new_grabbed(pixels, (RvBox){ 0, 0, capture->width, capture->height }, monitors);
    *frame = rv_frame_ref(capture->last);
    return RV_GRAB_NEW;
}

RvGrab rv_capture_grab(RvCapture *capture, RvFrame **frame, GError **error)
{
    RvX11 *x11 = capture->x11;
    for (int attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
        xcb_get_geometry_cookie_t asked = xcb_get_geometry(x11->xcb, x11->screen->root);
        RvBox damaged = take_damage(capture);
        g_autofree xcb_get_geometry_reply_t *size = xcb_get_geometry_reply(x11->xcb, asked, NULL);
        rv_x11_drain_events(x11);
        if (!size)
            break;
        if (!fit_mirror(capture, size->width, size->height, error))
            return RV_GRAB_LOST;

        RvBox all = { 0, 0, capture->width, capture->height };
        RvBox stale = capture->last ? rv_box_intersect(damaged, all) : all;
        if (rv_box_is_empty(stale))
            return RV_GRAB_UNCHANGED;
        Rows rows = { stale.y, stale.height };
        if (capture->segment ? read_shared(capture, rows) : read_by_socket(capture, rows))
            return publish(capture, rows, frame);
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
    drop_mirror(capture);
    g_free(capture);
}
