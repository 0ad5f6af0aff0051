/* monitor.h: counts the requests, and logs them without a flood. Any thread may call. */
#pragma once

#include "server/exchange.h"

RvMonitor *rv_monitor_new(void);
void rv_monitor_free(RvMonitor *monitor);

/* As rv_log, except on a terminal, where a person would not want it. */
void rv_server_log(const char *event, json_t *details);

/* TRUE once a minute for each key. */
gboolean rv_monitor_is_news(RvMonitor *monitor, const char *key);

typedef struct {
    const char *method, *route; /* from the program's own tables, never from the request */
    guint status;
    gint64 ms;
    const char *address;
    const char *user, *cause; /* or NULL */
    gboolean is_change;       /* logged even if the same just was */
} RvRequestFacts;

void rv_monitor_note(RvMonitor *monitor, const RvRequestFacts *facts);
