/* calendar.h: when a schedule fires, and when a batch may run. Times are in seconds since 1970. */
#pragma once

#include "store/store.h"

enum { RV_DAYS_A_WEEK = 7, RV_HOURS_A_DAY = 24, RV_MINUTES_AN_HOUR = 60 };

/* calendar.c: the values that a list such as "0-30/10,45" or "lun-ven" names, as bits; 0 if it is
 * no such list. `names` are those of `least` on, each with its spellings parted by "|"; or NULL. */
guint64 rv_calendar_read_list(const char *text, int least, int most, const char *const *names);
/* The same for the days of the week, from Sunday. */
guint64 rv_calendar_read_days(const char *text);

/* On the day of `date`, a time in UTC. One that a change of clocks skips is the first after it; one
 * that comes twice has one instant. */
gint64 rv_calendar_find_instant(GTimeZone *zone, GDateTime *date, int minute_of_day);
/* That day in the zone, as its noon in UTC. */
GDateTime *rv_calendar_find_date(GTimeZone *zone, gint64 instant);

/* cron.c: the first time after `after`; 0, with RV_ERROR_BAD_INPUT, if there is none. */
gint64 rv_cron_find_next(const char *cron, GTimeZone *zone, gint64 after, GError **error);

/* hours.c: the window that is open at `now`, or else the next. NULL `hours` are all of time. */
gboolean rv_hours_find_window(const char *hours, GTimeZone *zone, gint64 now,
                              RvWindowOfTime *window, GError **error);

/* terms.c, for terms that were checked. */
GTimeZone *rv_terms_open_zone(const json_t *terms, GError **error);
gboolean rv_terms_find_window(const json_t *terms, gint64 now, RvWindowOfTime *window,
                              GError **error);
