#include "server/metrics.h"

#include "server/routes.h"

void rv_metric_family(GString *text, const char *name, const char *type, const char *help)
{
    g_string_append_printf(text, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void append_escaped(GString *text, const char *value)
{
    for (; *value; value++) {
        if (*value == '\\' || *value == '"' || *value == '\n')
            g_string_append_c(text, '\\');
        g_string_append_c(text, *value == '\n' ? 'n' : *value);
    }
}

void rv_metric_sample(GString *text, const char *name, const char *const *labels, double value)
{
    g_string_append(text, name);
    for (gsize i = 0; labels && labels[i]; i += 2) {
        g_string_append_printf(text, "%c%s=\"", i == 0 ? '{' : ',', labels[i]);
        append_escaped(text, labels[i + 1]);
        g_string_append(text, labels[i + 2] ? "\"" : "\"}");
    }
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(text, " %s\n", g_ascii_formatd(number, sizeof number, "%.15g", value));
}

gboolean rv_get_metrics(RvExchange *exchange, GError **error)
{
    static RvMetricsWriter *const writers[] = {
        rv_write_row_metrics,
        rv_write_queue_metrics,
        rv_write_job_metrics,
        rv_write_request_metrics,
    };
    g_autoptr(GString) text = g_string_new(NULL);
    rv_metric_family(text, "rpav_build_info", "gauge", "The program's version.");
    rv_metric_sample(text, "rpav_build_info", RV_NAMES("version", RV_VERSION), 1);
    for (gsize i = 0; i < G_N_ELEMENTS(writers); i++)
        if (!writers[i](exchange, text, error))
            return FALSE;
    return rv_answer_bytes(exchange, "text/plain; version=0.0.4; charset=utf-8",
                           g_string_free_to_bytes(g_steal_pointer(&text)));
}
