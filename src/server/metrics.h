/* metrics.h: /metrics, in Prometheus's text format. See docs/operations.md. */
#pragma once

#include "server/exchange.h"

/* Adds its families to `text`. metrics.c lists them. */
typedef gboolean RvMetricsWriter(RvExchange *exchange, GString *text, GError **error);
RvMetricsWriter rv_write_row_metrics, rv_write_queue_metrics, rv_write_job_metrics,
    rv_write_request_metrics;

/* Comes before all of its samples. `type` is "counter", "gauge" or "histogram". */
void rv_metric_family(GString *text, const char *name, const char *type, const char *help);
/* `labels` has names and values by turns, as RV_NAMES("status", "done"); or is NULL. */
void rv_metric_sample(GString *text, const char *name, const char *const *labels, double value);

/* row_metrics.c */
RvRowTotals *rv_row_totals_new(void);
void rv_row_totals_free(RvRowTotals *totals);
