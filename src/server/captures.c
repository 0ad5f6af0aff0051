/* captures.c: pictures of a screen that are asked for, and those of the data folder. */
#include "server/routes.h"
#include "server/screens.h"

/* At 1080p they take 80 MB, in memory alone. */
enum { MOST_CAPTURES = 10, USUAL_QUALITY = 90, BEST_QUALITY = 100 };

typedef struct {
    char *id, *timestamp;
    RvFrame *frame;
} Capture;

static struct {
    GMutex mutex;
    Capture captures[MOST_CAPTURES];
    int next;
} ring;

static json_t *describe(const Capture *capture)
{
    return json_pack("{ss ss si si}", "id", capture->id, "timestamp", capture->timestamp, "width",
                     rv_frame_width(capture->frame), "height", rv_frame_height(capture->frame));
}

static json_t *keep(RvFrame *frame)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&ring.mutex);
    Capture *capture = &ring.captures[ring.next];
    ring.next = (ring.next + 1) % MOST_CAPTURES;
    g_free(capture->id);
    g_free(capture->timestamp);
    g_clear_pointer(&capture->frame, rv_frame_unref);
    *capture = (Capture){ g_uuid_string_random(), g_date_time_format(now, "%FT%T.%f%:z"),
                          rv_frame_ref(frame) };
    return describe(capture);
}

/* `description` may be NULL. */
static RvFrame *recall(const char *id, json_t **description)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&ring.mutex);
    for (const Capture *capture = ring.captures; capture < ring.captures + MOST_CAPTURES;
         capture++) {
        if (g_strcmp0(capture->id, id) != 0)
            continue;
        if (description)
            *description = describe(capture);
        return rv_frame_ref(capture->frame);
    }
    return NULL;
}

typedef struct {
    int is_jpeg, quality;
} Format;

static gboolean read_format(const RvExchange *exchange, Format *format, GError **error)
{
    *format = (Format){ FALSE, USUAL_QUALITY };
    const RvField fields[] = { { "format", .choice = &format->is_jpeg, RV_NAMES("png", "jpeg") },
                               { "quality", .number = &format->quality, 1, BEST_QUALITY },
                               { NULL } };
    return rv_exchange_read(exchange, fields, error);
}

static gboolean answer_with(RvExchange *exchange, json_t *description, const RvFrame *frame,
                            Format format)
{
    GBytes *bytes =
        format.is_jpeg ? rv_frame_to_jpeg(frame, format.quality) : rv_frame_to_png(frame);
    json_object_set_new(description, "screenshot", rv_json_base64(bytes));
    return rv_answer(exchange, description);
}

/* 0 is all of them. */
static RvFrame *crop_monitor(RvFrame *desktop, int monitor, GError **error)
{
    const RvBox *monitors = rv_frame_get_monitors(desktop);
    int count = 0;
    while (!rv_box_is_empty(monitors[count]))
        count++;
    if (monitor <= count)
        return monitor == 0 ? rv_frame_ref(desktop) : rv_frame_crop(desktop, monitors[monitor - 1]);
    rv_refuse(error, RV_ERROR_BAD_INPUT, "The screen has %d monitor(s), from 1; 0 is all of them.",
              count);
    return NULL;
}

gboolean rv_post_capture(RvExchange *exchange, GError **error)
{
    Format format;
    int screen = 0;
    int monitor = 0;
    const RvField fields[] = { RV_SCREEN_FIELD(&screen),
                               { "monitor", .number = &monitor, .most = G_MAXINT },
                               { NULL } };
    if (!read_format(exchange, &format, error) || !rv_exchange_read(exchange, fields, error))
        return FALSE;
    g_autoptr(RvFrame) desktop = rv_screens_look(exchange->server->screens, screen, NULL, error);
    g_autoptr(RvFrame) frame = desktop ? crop_monitor(desktop, monitor, error) : NULL;
    return frame && answer_with(exchange, keep(frame), frame, format);
}

gboolean rv_get_captures(RvExchange *exchange, GError **error G_GNUC_UNUSED)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&ring.mutex);
    json_t *list = json_array();
    for (int age = 1; age <= MOST_CAPTURES; age++) {
        const Capture *capture = &ring.captures[(ring.next + MOST_CAPTURES - age) % MOST_CAPTURES];
        if (capture->id)
            json_array_append_new(list, describe(capture));
    }
    return rv_answer(exchange, json_pack("{so}", "captures", list));
}

gboolean rv_get_capture(RvExchange *exchange, GError **error)
{
    Format format;
    if (!read_format(exchange, &format, error))
        return FALSE;
    json_t *description = NULL;
    g_autoptr(RvFrame) frame = recall(exchange->holes[0], &description);
    return frame ? answer_with(exchange, description, frame, format)
                 : rv_refuse(error, RV_ERROR_NOT_FOUND, "This is none of the last %d captures.",
                             MOST_CAPTURES);
}

RvFrame *rv_find_picture(const RvExchange *exchange, const char *id, GError **error)
{
    RvFrame *frame = recall(id, NULL);
    return frame ? frame : rv_store_read_picture(exchange->store, id, error);
}

gboolean rv_get_picture(RvExchange *exchange, GError **error)
{
    enum { AROUND_WIDTH = 280, AROUND_HEIGHT = 84 }; /* a field, with its label */
    enum { NOWHERE = -2 * RV_FRAME_MAX_SIDE };
    int width = RV_FRAME_MAX_SIDE;
    RvDesktopPoint at = { NOWHERE, 0 };
    const RvField fields[] = { { "width", .number = &width, 1, RV_FRAME_MAX_SIDE },
                               { "x", .number = &at.x, -RV_FRAME_MAX_SIDE, RV_FRAME_MAX_SIDE },
                               { "y", .number = &at.y, -RV_FRAME_MAX_SIDE, RV_FRAME_MAX_SIDE },
                               { NULL } };
    g_autoptr(RvFrame) frame = rv_exchange_read(exchange, fields, error)
                                   ? rv_find_picture(exchange, exchange->holes[0], error)
                                   : NULL;
    if (!frame)
        return FALSE;
    RvFramePoint point = rv_desktop_point_to_frame(at, rv_frame_origin(frame));
    RvBox around =
        rv_box_grow((RvBox){ point.x, point.y, 1, 1 }, AROUND_WIDTH / 2, AROUND_HEIGHT / 2);
    gboolean is_part = rv_box_contains(rv_frame_bounds(frame), point);
    g_autoptr(RvFrame) shown =
        is_part ? rv_frame_crop(frame, around) : rv_frame_shrink(frame, width);
    return rv_answer_bytes(exchange, "image/jpeg", rv_frame_to_jpeg(shown, USUAL_QUALITY));
}
