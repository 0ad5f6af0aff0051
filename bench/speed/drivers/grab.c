/* grab.c: captures the screen, which must have changed. Answers with the CRC of its pixels. */
#include "driver.h"
#include "screen/screen.h"

#include <zlib.h>

json_t *answer(const json_t *request G_GNUC_UNUSED)
{
    static RvScreen *screen;
    g_autoptr(GError) error = NULL;
    if (!screen)
        screen = rv_screen_open(NULL, &error);
    check(screen != NULL, error);

    g_autoptr(RvFrame) frame = NULL;
    double start = now_ms();
    RvGrab grab = rv_screen_grab(screen, &frame, &error);
    double ms = now_ms() - start;
    check(grab == RV_GRAB_NEW, error);

    gsize size = 0;
    const guint8 *pixels = g_bytes_get_data(rv_frame_get_pixels(frame), &size);
    return json_pack("{sf sI}", "ms", ms, "crc", (json_int_t)crc32_z(0, pixels, size));
}
