/* cron.c: the five fields of cron. */
#include "fleet/calendar.h"

enum { FARTHEST_DAYS = 8 * 366 }; /* between two 29ths of February */

typedef struct {
    guint64 minutes, hours, days, months, weekdays;
    gboolean takes_either_day; /* as cron does, if both are given */
} Cron;

static gboolean read_cron(const char *text, Cron *cron)
{
    static const char *const shorthands[][2] = { { "@hourly", "0 * * * *" },
                                                 { "@daily", "0 0 * * *" },
                                                 { "@weekly", "0 0 * * 0" },
                                                 { "@monthly", "0 0 1 * *" } };
    g_autofree char *line = rv_text_in_one_line(text);
    for (gsize i = 0; i < G_N_ELEMENTS(shorthands); i++)
        if (g_ascii_strcasecmp(line, shorthands[i][0]) == 0)
            return read_cron(shorthands[i][1], cron);
    g_auto(GStrv) fields = g_strsplit(line, " ", -1);
    if (g_strv_length(fields) != 5)
        return FALSE;
    *cron = (Cron){ rv_calendar_read_list(fields[0], 0, RV_MINUTES_AN_HOUR - 1, NULL),
                    rv_calendar_read_list(fields[1], 0, RV_HOURS_A_DAY - 1, NULL),
                    rv_calendar_read_list(fields[2], 1, 31, NULL),
                    rv_calendar_read_list(fields[3], 1, 12,
                                          RV_NAMES("jan", "feb|fev", "mar", "apr|avr", "may|mai",
                                                   "jun|juin", "jul|juil", "aug|aout", "sep", "oct",
                                                   "nov", "dec")),
                    rv_calendar_read_days(fields[4]),
                    *fields[2] != '*' && *fields[4] != '*' };
    return cron->minutes && cron->hours && cron->days && cron->months && cron->weekdays;
}

static gboolean has(guint64 bits, int value)
{
    return (bits >> value & 1) != 0;
}

static gboolean fires_on(const Cron *cron, GDateTime *date)
{
    gboolean by_number = has(cron->days, g_date_time_get_day_of_month(date));
    gboolean by_name = has(cron->weekdays, g_date_time_get_day_of_week(date) % RV_DAYS_A_WEEK);
    return has(cron->months, g_date_time_get_month(date)) &&
           (cron->takes_either_day ? by_number || by_name : by_number && by_name);
}

gint64 rv_cron_find_next(const char *cron, GTimeZone *zone, gint64 after, GError **error)
{
    Cron read;
    if (!read_cron(cron, &read)) {
        g_set_error_literal(
            error, RV_ERROR, RV_ERROR_BAD_INPUT,
            "A cron line has five fields: minute, hour, day, month and day of the week, "
            "as in \"30 20 * * mon-fri\".");
        return 0;
    }
    g_autoptr(GDateTime) today = rv_calendar_find_date(zone, after);
    for (int days = 0; days < FARTHEST_DAYS; days++) {
        g_autoptr(GDateTime) date = g_date_time_add_days(today, days);
        int minutes = fires_on(&read, date) ? RV_HOURS_A_DAY * RV_MINUTES_AN_HOUR : 0;
        for (int minute = 0; minute < minutes; minute++) {
            gint64 instant = has(read.hours, minute / RV_MINUTES_AN_HOUR) &&
                                     has(read.minutes, minute % RV_MINUTES_AN_HOUR)
                                 ? rv_calendar_find_instant(zone, date, minute)
                                 : 0;
            if (instant > after)
                return instant;
        }
    }
    g_set_error_literal(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                        "That cron line names a day that never comes.");
    return 0;
}
