/* hours.c: allowed hours, such as "mon-fri 20:00-06:00; sat,sun". A night belongs to its evening.
 */
#include "fleet/calendar.h"

enum { MINUTES_A_DAY = RV_HOURS_A_DAY * RV_MINUTES_AN_HOUR, MOST_SPANS = 50 };

typedef struct {
    guint64 days;
    int first, end; /* minutes from its day's start */
} Span;

static int read_minute(const GMatchInfo *match, int group)
{
    g_autofree char *hour = g_match_info_fetch(match, group);
    g_autofree char *minute = g_match_info_fetch(match, group + 1);
    return (int)(g_ascii_strtoll(hour, NULL, 10) * RV_MINUTES_AN_HOUR +
                 (minute ? g_ascii_strtoll(minute, NULL, 10) : 0));
}

static gboolean read_span(const char *text, Span *span)
{
#define TIME "([0-9][0-9]?)(?: ?[:h] ?([0-5][0-9])?)?" /* \d would take any script's digits */
    g_autoptr(GRegex) shape =
        g_regex_new("^([\\p{L} ,-]*?) ?(?:" TIME " ?[-–] ?" TIME ")?$", G_REGEX_CASELESS, 0, NULL);
    g_autofree char *line = rv_text_in_one_line(text);
    g_autoptr(GMatchInfo) match = NULL;
    if (!*line || !g_regex_match(shape, line, 0, &match))
        return FALSE;
    g_autofree char *days = g_match_info_fetch(match, 1);
    gboolean has_times = g_match_info_get_match_count(match) > 2;
    *span =
        (Span){ rv_calendar_read_days(*days ? days : "*"), has_times ? read_minute(match, 2) : 0,
                has_times ? read_minute(match, 4) : MINUTES_A_DAY };
    if (!span->days || span->first >= MINUTES_A_DAY || span->end > MINUTES_A_DAY ||
        span->first == span->end)
        return FALSE;
    span->end += span->end < span->first ? MINUTES_A_DAY : 0;
    return TRUE;
}

static void keep_earliest(const Span *span, GTimeZone *zone, gint64 now, RvWindowOfTime *earliest)
{
    g_autoptr(GDateTime) today = rv_calendar_find_date(zone, now);
    for (int days = -1; days <= 2 * RV_DAYS_A_WEEK; days++) {
        g_autoptr(GDateTime) date = g_date_time_add_days(today, days);
        RvWindowOfTime window = { rv_calendar_find_instant(zone, date, span->first),
                                  rv_calendar_find_instant(zone, date, span->end) };
        if ((span->days >> g_date_time_get_day_of_week(date) % RV_DAYS_A_WEEK & 1) &&
            window.closes > MAX(now, window.opens) && window.opens < earliest->opens)
            *earliest = window;
    }
}

gboolean rv_hours_find_window(const char *hours, GTimeZone *zone, gint64 now,
                              RvWindowOfTime *window, GError **error)
{
    *window = (RvWindowOfTime){ hours ? G_MAXINT64 : 0, G_MAXINT64 };
    g_auto(GStrv) spans = g_strsplit(hours ? hours : "", ";", MOST_SPANS);
    for (char **text = spans; *text; text++) {
        Span span;
        if (!read_span(*text, &span)) {
            g_set_error_literal(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                                "Allowed hours are days, times or both, parted by \";\", as in "
                                "\"mon-fri 20:00-06:00; sat,sun\".");
            return FALSE;
        }
        keep_earliest(&span, zone, now, window);
    }
    return TRUE;
}
