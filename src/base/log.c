#include "base/log.h"

#include <stdio.h>

void rv_log(const char *event, json_t *details)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format_iso8601(now);
    g_autoptr(json_t) entry = json_pack("{ss ss}", "time", time, "event", event);
    json_object_update_missing_new(entry, details);
    g_autofree char *line = json_dumps(entry, 0);
    fprintf(stderr, "%s\n", line);
}
