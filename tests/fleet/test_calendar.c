/* In Paris, clocks skip 02:00 on 2027-03-28, and repeat it on 2027-10-31. */
#include "fleet/calendar.h"

static gint64 at(const char *text)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(text, NULL);
    return g_date_time_to_unix(time);
}

typedef struct {
    const char *path, *rule, *now;
    const char *first, *second; /* NULL if the rule is refused */
} Case;

static const Case crons[] = {
    { "/cron/weekdays", "30 20 * * mon-fri", "2027-01-01T21:00:00+01", "2027-01-04T20:30:00+01",
      "2027-01-05T20:30:00+01" },
    { "/cron/in-french", " 0  6 * Août Dim ", "2027-01-01T21:00:00+01", "2027-08-01T06:00:00+02",
      "2027-08-08T06:00:00+02" },
    { "/cron/steps", "*/20 22-1 * * *", "2027-01-01T01:20:00+01", "2027-01-01T01:40:00+01",
      "2027-01-01T22:00:00+01" },
    { "/cron/either-day", "0 0 13 * 7", "2027-01-09T00:00:00+01", "2027-01-10T00:00:00+01",
      "2027-01-13T00:00:00+01" },
    { "/cron/shorthand", "@monthly", "2027-01-09T00:00:00+01", "2027-02-01T00:00:00+01",
      "2027-03-01T00:00:00+01" },
    { "/cron/leap-day", "0 0 29 2 *", "2027-01-01T00:00:00+01", "2028-02-29T00:00:00+01",
      "2032-02-29T00:00:00+01" },
    { "/cron/skipped-hour-is-made-up", "30 2 * * *", "2027-03-27T12:00:00+01",
      "2027-03-28T03:00:00+02", "2027-03-29T02:30:00+02" },
    { "/cron/repeated-hour-fires-once", "30 2 * * *", "2027-10-30T12:00:00+02",
      "2027-10-31T02:30:00+01", "2027-11-01T02:30:00+01" },
    { "/cron/never", "0 0 31 2 *", "2027-01-01T00:00:00Z" },
    { "/cron/six-fields", "0 0 0 * * *", "2027-01-01T00:00:00Z" },
    { "/cron/minute-60", "60 * * * *", "2027-01-01T00:00:00Z" },
    { "/cron/no-step", "*/0 * * * *", "2027-01-01T00:00:00Z" },
    { "/cron/half-a-range", "1,-3 * * * *", "2027-01-01T00:00:00Z" },
};

static void check_cron(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(GTimeZone) paris = g_time_zone_new_identifier("Europe/Paris");
    gint64 first = rv_cron_find_next(c->rule, paris, at(c->now), NULL);
    g_assert_cmpint(first, ==, c->first ? at(c->first) : 0);
    if (first)
        g_assert_cmpint(rv_cron_find_next(c->rule, paris, first, NULL), ==, at(c->second));
}

static const Case hours[] = {
    { "/hours/tonight", "20:00-06:00", "2027-01-04T12:00:00+01", "2027-01-04T20:00:00+01",
      "2027-01-05T06:00:00+01" },
    { "/hours/a-night-is-its-evenings", "mon-fri 20h-6h30", "2027-01-09T05:00:00+01",
      "2027-01-08T20:00:00+01", "2027-01-09T06:30:00+01" },
    { "/hours/closed-at-its-end", "lun-ven 20 h – 6 h", "2027-01-09T06:00:00+01",
      "2027-01-11T20:00:00+01", "2027-01-12T06:00:00+01" },
    { "/hours/whole-days", "mon-fri 20:00-06:00; Sat, Sun", "2027-01-09T07:00:00+01",
      "2027-01-09T00:00:00+01", "2027-01-10T00:00:00+01" },
    { "/hours/a-short-night", "22-6", "2027-03-27T23:00:00+01", "2027-03-27T22:00:00+01",
      "2027-03-28T06:00:00+02" },
    { "/hours/words", "at night", "2027-01-01T00:00:00Z" },
    { "/hours/hour-25", "20:00-25:00", "2027-01-01T00:00:00Z" },
    { "/hours/full-width-digits", "２０:00-06:00", "2027-01-01T00:00:00Z" },
    { "/hours/no-length", "8-8", "2027-01-01T00:00:00Z" },
};

static void check_hours(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(GTimeZone) paris = g_time_zone_new_identifier("Europe/Paris");
    RvWindowOfTime window;
    g_assert_cmpint(rv_hours_find_window(c->rule, paris, at(c->now), &window, NULL), ==,
                    c->first != NULL);
    if (!c->first)
        return;
    g_assert_cmpint(window.opens, ==, at(c->first));
    g_assert_cmpint(window.closes, ==, at(c->second));
}

static void test_a_daily_time_fires_once_each_day(void)
{
    static const char *const zones[] = { "Europe/Paris", "America/Miquelon", "Pacific/Noumea",
                                         "UTC" };
    g_autoptr(GRand) random = g_rand_new_with_seed(13);
    for (int round = 0; round < 24; round++) {
        g_autoptr(GTimeZone) zone = g_time_zone_new_identifier(zones[round % G_N_ELEMENTS(zones)]);
        g_autofree char *cron = g_strdup_printf("%d %d * * *", g_rand_int_range(random, 0, 60),
                                                g_rand_int_range(random, 0, 4));
        gint64 fired = rv_cron_find_next(cron, zone, at("2027-01-01T12:00:00Z"), NULL);
        for (int day = 0; day < 365; day++) {
            g_autoptr(GDateTime) before = rv_calendar_find_date(zone, fired);
            fired =
                rv_cron_find_next(cron, zone, fired + g_rand_int_range(random, 0, 2 * 3600), NULL);
            g_autoptr(GDateTime) after = rv_calendar_find_date(zone, fired);
            g_assert_cmpint(g_date_time_difference(after, before), ==, G_TIME_SPAN_DAY);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(crons); i++)
        g_test_add_data_func(crons[i].path, &crons[i], check_cron);
    for (gsize i = 0; i < G_N_ELEMENTS(hours); i++)
        g_test_add_data_func(hours[i].path, &hours[i], check_hours);
    g_test_add_func("/cron/a-daily-time-fires-once-each-day",
                    test_a_daily_time_fires_once_each_day);
    return g_test_run();
}
