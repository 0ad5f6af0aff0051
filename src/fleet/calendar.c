/* calendar.c: what cron lines and allowed hours share: lists of values, and a zone's days. */
#include "fleet/calendar.h"

enum { NOON = 12 };

/* -1 if it is none. */
static int read_value(const char *text, int least, int most, const char *const *names)
{
    guint64 number = 0;
    if (g_ascii_string_to_unsigned(text, 10, least, most, &number, NULL))
        return (int)number;
    g_autofree char *folded = rv_text_fold(text);
    for (int i = 0; names && names[i]; i++) {
        g_auto(GStrv) spellings = g_strsplit(names[i], "|", -1);
        if (g_strv_contains((const char *const *)spellings, folded))
            return least + i;
    }
    return -1;
}

static guint64 read_range(const char *text, int least, int most, const char *const *names)
{
    g_auto(GStrv) stepped = g_strsplit(*text ? text : "/", "/", 2);
    g_auto(GStrv) ends = g_strsplit(*stepped[0] ? stepped[0] : "-", "-", 2);
    gboolean is_all = g_str_equal(stepped[0], "*");
    int step = stepped[1] ? read_value(stepped[1], 1, most, NULL) : 1;
    int first = is_all ? least : read_value(ends[0], least, most, names);
    int last = ends[1]                ? read_value(ends[1], least, most, names)
               : is_all || stepped[1] ? most
                                      : first;
    guint64 bits = 0;
    int count = most - least + 1;
    /* "fri-mon" and "22-5" go round. */
    for (int gone = 0;
         step > 0 && first >= 0 && last >= 0 && gone <= (last - first + count) % count;
         gone += step)
        bits |= G_GUINT64_CONSTANT(1) << (least + (first - least + gone) % count);
    return bits;
}

guint64 rv_calendar_read_list(const char *text, int least, int most, const char *const *names)
{
    g_auto(GStrv) ranges = g_strsplit(text, ",", -1);
    guint64 all = 0;
    for (char **range = ranges; *range; range++) {
        guint64 bits = read_range(g_strstrip(*range), least, most, names);
        if (!bits)
            return 0;
        all |= bits;
    }
    return all;
}

guint64 rv_calendar_read_days(const char *text)
{
    guint64 days = rv_calendar_read_list(
        text, 0, RV_DAYS_A_WEEK,
        RV_NAMES("sun|sunday|dim|dimanche", "mon|monday|lun|lundi", "tue|tuesday|mar|mardi",
                 "wed|wednesday|mer|mercredi", "thu|thursday|jeu|jeudi", "fri|friday|ven|vendredi",
                 "sat|saturday|sam|samedi"));
    return (days | days >> RV_DAYS_A_WEEK) & ((1U << RV_DAYS_A_WEEK) - 1); /* 7 is Sunday too */
}

gint64 rv_calendar_find_instant(GTimeZone *zone, GDateTime *date, int minute_of_day)
{
    g_autoptr(GDateTime) as_utc =
        g_date_time_add_minutes(date, minute_of_day - NOON * RV_MINUTES_AN_HOUR);
    g_autoptr(GDateTime) local =
        g_date_time_new(zone, g_date_time_get_year(as_utc), g_date_time_get_month(as_utc),
                        g_date_time_get_day_of_month(as_utc), g_date_time_get_hour(as_utc),
                        g_date_time_get_minute(as_utc), 0);
    return g_date_time_to_unix(local);
}

GDateTime *rv_calendar_find_date(GTimeZone *zone, gint64 instant)
{
    g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(instant);
    g_autoptr(GDateTime) local = g_date_time_to_timezone(utc, zone);
    return g_date_time_new_utc(g_date_time_get_year(local), g_date_time_get_month(local),
                               g_date_time_get_day_of_month(local), NOON, 0, 0);
}
