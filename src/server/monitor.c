#include "server/monitor.h"

#include "server/metrics.h"

#include <unistd.h>

enum { MINUTE_MS = 60 * 1000, MOST_NEWS = 10000 /* a minute; the rest is only counted */ };

typedef struct {
    const char *method, *route;
    char status[sizeof "200"];
    double count, seconds;
} Tally;

struct RvMonitor {
    GMutex mutex;
    GHashTable *tallies;
    GHashTable *told; /* this minute */
    gint64 minute;
};

RvMonitor *rv_monitor_new(void)
{
    RvMonitor *monitor = g_new0(RvMonitor, 1);
    monitor->tallies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    monitor->told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    monitor->minute = rv_system_ms();
    return monitor;
}

void rv_monitor_free(RvMonitor *monitor)
{
    g_hash_table_unref(monitor->tallies);
    g_hash_table_unref(monitor->told);
    g_free(monitor);
}

void rv_server_log(const char *event, json_t *details)
{
    if (isatty(STDERR_FILENO))
        json_decref(details);
    else
        rv_log(event, details);
}

gboolean rv_monitor_is_news(RvMonitor *monitor, const char *key)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&monitor->mutex);
    if (rv_system_ms() >= monitor->minute + MINUTE_MS) {
        monitor->minute = rv_system_ms();
        g_hash_table_remove_all(monitor->told);
    }
    return g_hash_table_size(monitor->told) < MOST_NEWS &&
           g_hash_table_add(monitor->told, g_strdup(key));
}

static void count(RvMonitor *monitor, const char *key, const RvRequestFacts *facts)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&monitor->mutex);
    Tally *tally = g_hash_table_lookup(monitor->tallies, key);
    if (!tally) {
        tally = g_memdup2(&(Tally){ facts->method, facts->route }, sizeof *tally);
        g_snprintf(tally->status, sizeof tally->status, "%u", facts->status);
        g_hash_table_insert(monitor->tallies, g_strdup(key), tally);
    }
    tally->count++;
    tally->seconds += (double)facts->ms / 1000;
}

void rv_monitor_note(RvMonitor *monitor, const RvRequestFacts *facts)
{
    g_autofree char *kind = g_strdup_printf("%s %s %u", facts->method, facts->route, facts->status);
    g_autofree char *key = g_strjoin(" ", kind, facts->address, facts->user, NULL);
    g_autofree char *cause = facts->cause ? g_utf8_make_valid(facts->cause, -1) : NULL;
    count(monitor, kind, facts);
    if (facts->is_change || rv_monitor_is_news(monitor, key))
        rv_server_log("request", json_pack("{ss ss si sI ss ss* ss*}", "method", facts->method,
                                           "route", facts->route, "status", (int)facts->status,
                                           "ms", (json_int_t)facts->ms, "address", facts->address,
                                           "user", facts->user, "cause", cause));
}

static void write_tallies(GString *text, const char *name, const char *help, const GList *tallies,
                          gboolean in_seconds)
{
    rv_metric_family(text, name, "counter", help);
    for (; tallies; tallies = tallies->next) {
        const Tally *tally = tallies->data;
        rv_metric_sample(
            text, name,
            RV_NAMES("method", tally->method, "route", tally->route, "status", tally->status),
            in_seconds ? tally->seconds : tally->count);
    }
}

gboolean rv_write_request_metrics(RvExchange *exchange, GString *text, GError **error G_GNUC_UNUSED)
{
    RvMonitor *monitor = exchange->server->monitor;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&monitor->mutex);
    g_autoptr(GList) tallies = g_hash_table_get_values(monitor->tallies);
    write_tallies(text, "rpav_http_requests_total", "Requests to this server.", tallies, FALSE);
    write_tallies(text, "rpav_http_request_seconds_total", "The time that they took.", tallies,
                  TRUE);
    return TRUE;
}
