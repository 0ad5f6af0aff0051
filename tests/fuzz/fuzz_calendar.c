/* A text as a cron line and as allowed hours, on the eve of each of Paris's changes of clocks. */
#include "fleet/calendar.h"
#include "fuzz.h"

static void check_cron(const char *text, GTimeZone *zone, gint64 now)
{
    g_autoptr(GError) error = NULL;
    gint64 next = rv_cron_find_next(text, zone, now, &error);
    if (!check_outcome(next != 0, error))
        return;
    g_assert_cmpint(next, >, now);
    g_assert_cmpint(rv_cron_find_next(text, zone, next - 1, NULL), ==, next);
}

static void check_hours(const char *text, GTimeZone *zone, gint64 now)
{
    g_autoptr(GError) error = NULL;
    RvWindowOfTime window;
    gboolean is_read = rv_hours_find_window(text, zone, now, &window, &error);
    if (check_outcome(is_read, error))
        g_assert_cmpint(window.closes, >, MAX(now, window.opens));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const gint64 eves[] = { 1806188400, 1824933600 }; /* 2027-03-28, 2027-10-31, at 00:00 */
    static GTimeZone *paris;
    paris = paris ? paris : g_time_zone_new_identifier("Europe/Paris");
    g_autofree char *text = as_text(data, size);
    for (gsize i = 0; i < G_N_ELEMENTS(eves); i++) {
        check_cron(text, paris, eves[i]);
        if (*text) /* terms leave blank hours out */
            check_hours(text, paris, eves[i]);
    }
    return 0;
}
