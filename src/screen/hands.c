#include "screen/hands.h"

gboolean rv_refuse_point(RvDesktopPoint point, GError **error)
{
    g_set_error(error, RV_ERROR, RV_ERROR_NOT_FOUND,
                "The point (%d, %d) is off the screen. Bring the whole window into view.", point.x,
                point.y);
    return FALSE;
}

gboolean rv_refuse_lease(GError **error)
{
    g_set_error(error, RV_ERROR, RV_ERROR_SCREEN,
                "Another rpav run is using this screen. Wait for it to end, or stop it.");
    return FALSE;
}

gboolean rv_check_encoding(const char *text, GError **error)
{
    if (g_utf8_validate(text, -1, NULL))
        return TRUE;
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                "The text to type is not UTF-8. Save the data as UTF-8.");
    return FALSE;
}

gboolean rv_check_typable(const char *text, GError **error)
{
    if (!rv_check_encoding(text, error))
        return FALSE;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        if (g_unichar_iscntrl(g_utf8_get_char(at))) {
            g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                        "The text to type holds a line break, a tab or another control "
                        "character, which would act as a key. Take it out of the data.");
            return FALSE;
        }
    }
    return TRUE;
}
