#include "screen/screen.h"

#include "screen/x11/x11.h"

RvScreen *rv_screen_open(const char *spec, GError **error)
{
    if (!spec || g_str_equal(spec, "x11"))
        return rv_x11_screen_open(g_getenv("DISPLAY"), rv_system_clock(), error);
    /* The spec is not repeated: the address of a remote desktop may hold a password. */
    g_set_error(error, RV_ERROR, RV_ERROR_USAGE,
                "This kind of screen is not known. Leave --screen out, or give \"--screen x11\".");
    return NULL;
}
