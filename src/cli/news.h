/* news.h: tells of a run's freezes and pauses, on the terminal and in freeze_events.jsonl. */
#pragma once

#include "cli/running.h"

typedef struct {
    RvStore *store;
    const char *workflow;
    const RvRunOptions *options;
    gboolean is_attended;
} RvNewsDesk;

void rv_news_tell(const RvNewsDesk *desk, const RvNews *news);
void rv_news_restart_viewer(const RvNewsDesk *desk);
