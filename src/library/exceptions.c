/* exceptions.c: the rows that are failed or uncertain, and what a person decides of them. */
#include "library/library.h"

#include <string.h>

GArray *rv_library_list_exceptions(RvStore *store, const char *name, GError **error)
{
    GArray *exceptions = rv_store_list_exceptions(store, name, error);
    g_autoptr(GArray) runs = rv_store_list_runs(store);
    /* The row that a run is entering looks like one that a kill cut short. */
    for (guint i = exceptions && runs->len > 0 ? exceptions->len : 0; i-- > 0;)
        if (!g_array_index(exceptions, RvException, i).reason)
            g_array_remove_index(exceptions, i);
    return exceptions;
}

static const char *reason_of(const RvException *exception)
{
    return exception->reason ? exception->reason
                             : "A run was cut short after a possible write. The screenshot is from "
                               "just before its last step.";
}

static json_t *list_values(const RvException *exception, const RvWorkflow *workflow)
{
    json_t *lines = rv_identity_to_lines(exception->identity);
    for (gsize i = 0; i < json_array_size(lines); i++) {
        const char *column = NULL;
        json_t *cell = NULL;
        json_object_foreach(json_array_get(lines, i), column, cell)
            if (rv_is_secret_column(workflow, column))
                json_string_set(cell, "(hidden)");
    }
    return lines;
}

json_t *rv_exception_to_json(const RvException *exception, const RvWorkflow *workflow)
{
    g_autoptr(GDateTime) changed = g_date_time_new_from_unix_local(exception->changed);
    g_autofree char *time = g_date_time_format(changed, "%F %R");
    g_autofree char *reason = g_utf8_make_valid(reason_of(exception), -1);
    return json_pack("{ss# ss ss ss so ss* sO*}", "id", exception->id, RV_SHORT_ID, "status",
                     rv_row_status_name(exception->status), "time", time, "reason", reason, "lines",
                     list_values(exception, workflow), "picture", exception->picture_id, "ruling",
                     rv_results_find_open_ruling(exception->results));
}

int rv_exceptions_find(const GArray *exceptions, const char *id, RvDecision decision,
                       GError **error)
{
    const RvException *all = (const RvException *)exceptions->data;
    guint found = 0;
    guint matches = 0;
    for (guint i = 0; strlen(id) >= RV_SHORT_ID && i < exceptions->len; i++) {
        if (g_ascii_strncasecmp(all[i].id, id, strlen(id)) == 0) {
            found = i;
            matches++;
        }
    }
    if (matches == 1 && (decision != RV_DROP || all[found].status == RV_ROW_FAILED))
        return (int)found;
    g_autofree char *shown = g_utf8_make_valid(id, -1);
    g_set_error(error, RV_ERROR, matches == 1 ? RV_ERROR_CONFLICT : RV_ERROR_NOT_FOUND,
                "\"%s\" %s. Nothing was changed.", shown,
                matches == 1
                    ? "is uncertain, so it cannot be dropped until you say whether it is saved"
                    : "is not the id of a failed or uncertain row");
    return -1;
}

const char *rv_library_settle(RvStore *store, const char *name, const RvException *exception,
                              RvDecision decision, GError **error)
{
    static const struct {
        RvRowStatus status;
        const char *words;
    } results[] = { [RV_SAVED] = { RV_ROW_DONE, "done, and never entered again" },
                    [RV_NOT_SAVED] = { RV_ROW_FAILED,
                                       "not saved, so the next run of its file enters it" },
                    [RV_RETRY] = { RV_ROW_FAILED, "not saved, and tried again now" },
                    [RV_DROP] = { RV_ROW_SKIPPED, "dropped from this list" } };
    return rv_store_settle_exception(store, exception, results[decision].status, error) &&
                   rv_store_audit(store, "review",
                                  json_pack("{ss ss# ss}", "workflow", name, "id", exception->id,
                                            RV_SHORT_ID, "words", results[decision].words),
                                  error)
               ? results[decision].words
               : NULL;
}

static const char *find_choice(const json_t *ruling, const char *wanted)
{
    const json_t *choices = json_object_get(ruling, "choices");
    g_autofree char **texts = g_new0(char *, json_array_size(choices) + 1);
    for (gsize i = 0; i < json_array_size(choices); i++)
        texts[i] = (char *)json_string_value(json_array_get(choices, i));
    return wanted && g_utf8_validate(wanted, -1, NULL) ? rv_choice_find(wanted, texts) : NULL;
}

gboolean rv_library_approve(RvStore *store, const char *name, RvException *exception,
                            const char *choice, const char *key, GError **error)
{
    json_t *ruling = rv_results_find_open_ruling(exception->results);
    if (!ruling || (key && g_strcmp0(key, rv_json_text(ruling, "key")) != 0)) {
        g_set_error(error, RV_ERROR, RV_ERROR_CONFLICT,
                    "Row %.*s awaits no such approval. List it again.", RV_SHORT_ID, exception->id);
        return FALSE;
    }
    const char *chosen = find_choice(ruling, choice);
    if (!chosen) {
        g_autofree char *choices = json_dumps(json_object_get(ruling, "choices"), 0);
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT, "For row %.*s, name one of %s.",
                    RV_SHORT_ID, exception->id, choices);
        return FALSE;
    }
    gboolean is_the_models = g_strcmp0(chosen, rv_json_text(ruling, "answer")) == 0;
    rv_ruling_approve(ruling, chosen);
    return rv_store_change_results(
        store, exception,
        json_pack("{ss ss# ss}", "workflow", name, "id", exception->id, RV_SHORT_ID, "words",
                  is_the_models ? "the model's answer was approved" : "another answer was chosen"),
        error);
}
