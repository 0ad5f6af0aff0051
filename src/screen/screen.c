#include "screen/screen.h"

#include "screen/x11/x11.h"

#include <string.h>

static RvScreen *open_screen(const char *spec, gboolean is_persons, GError **error)
{
    static const char named[] = "x11:";
    gboolean is_named = spec && g_str_has_prefix(spec, named);
    if (spec && !is_named && !g_str_equal(spec, "x11")) {
        /* The spec is not repeated: the address of a remote desktop may hold a password. */
        g_set_error(
            error, RV_ERROR, RV_ERROR_USAGE,
            "This kind of screen is not known. Leave --screen out, or give \"--screen x11\".");
        return NULL;
    }
    RvScreen *screen = rv_x11_screen_open(is_named ? spec + strlen(named) : g_getenv("DISPLAY"),
                                          rv_system_clock(), error);
    if (screen && is_persons)
        rv_x11_screen_waive_lease(screen);
    return screen;
}

RvScreen *rv_screen_open(const char *spec, GError **error)
{
    return open_screen(spec, FALSE, error);
}

RvScreen *rv_screen_open_for_person(const char *spec, GError **error)
{
    return open_screen(spec, TRUE, error);
}
