/* workflows.c: workflows by name. */
#include "store/internal.h"

/* Longer than any title that a person types, and still one line in a message. */
enum { NAME_MAX_CHARACTERS = 100 };

static gboolean is_usable_name(const char *name)
{
    glong length = g_utf8_strlen(name, -1);
    if (length == 0 || length > NAME_MAX_CHARACTERS)
        return FALSE;
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        gboolean at_an_end = at == name || !*g_utf8_next_char(at);
        if (g_unichar_iscntrl(character) || (at_an_end && g_unichar_isspace(character)))
            return FALSE;
    }
    return TRUE;
}

/* Composed, so that both ways of writing "é" name the same workflow. */
static char *compose_name(const char *name, GError **error)
{
    g_autofree char *composed =
        g_utf8_validate(name, -1, NULL) ? g_utf8_normalize(name, -1, G_NORMALIZE_NFC) : NULL;
    if (composed && is_usable_name(composed))
        return g_steal_pointer(&composed);
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                "A workflow's name is 1 to %d characters of UTF-8 text on one line, with no tab, "
                "and no space at either end. Give another name.",
                NAME_MAX_CHARACTERS);
    return NULL;
}

char *rv_store_find_workflow(RvStore *store, const char *name, GError **error)
{
    g_autofree char *composed = compose_name(name, error);
    RvQuery query = { "SELECT id FROM workflows WHERE name = ?", { rv_sql_text(composed) } };
    g_autoptr(RvResult) found =
        composed
            ? rv_database_demand(
                  store->database, &query, error, RV_ERROR_NOT_FOUND,
                  "There is no workflow named \"%s\". \"rpav list\" shows those that exist, and "
                  "\"rpav record\" starts a new one.",
                  composed)
            : NULL;
    return found ? g_strdup(rv_result_get_text(found, 0, 0)) : NULL;
}

char *rv_store_ensure_workflow(RvStore *store, const char *name, GError **error)
{
    g_autofree char *composed = compose_name(name, error);
    g_autofree char *id = rv_random_id();
    RvQuery insert = { "INSERT INTO workflows (id, name, created) VALUES (?, ?, unixepoch())"
                       " ON CONFLICT (name) DO NOTHING",
                       { rv_sql_text(id), rv_sql_text(composed) } };
    if (!composed || !rv_database_change(store->database, &insert, error))
        return NULL;
    return rv_store_find_workflow(store, composed, error);
}

static void clear_summary(gpointer summary)
{
    g_free(((RvWorkflowSummary *)summary)->name);
}

GArray *rv_store_list_workflows(RvStore *store, GError **error)
{
    RvQuery query = {
        "WITH shown AS (SELECT workflow_id, count(*) AS count, max(created) AS last"
        "   FROM recordings WHERE kind = ?"
        "   AND EXISTS (SELECT 1 FROM events WHERE recording_id = recordings.id)"
        "   GROUP BY workflow_id),"
        " built AS (SELECT workflow_id, max(number) AS newest, max(created) AS last"
        "   FROM versions GROUP BY workflow_id)"
        " SELECT name, coalesce(count, 0), coalesce(newest, 0),"
        "   CASE WHEN shown.last > coalesce(built.last, 0) THEN shown.last ELSE built.last END,"
        "   coalesce(deployed, 0)"
        " FROM workflows LEFT JOIN shown ON shown.workflow_id = id"
        "   LEFT JOIN built ON built.workflow_id = id"
        " WHERE count > 0 OR newest > 0 ORDER BY lower(name), name",
        { rv_sql_integer(RV_SHOWS_TASK) }
    };
    g_autoptr(RvResult) found = rv_database_query(store->database, &query, error);
    if (!found)
        return NULL;
    GArray *summaries = g_array_new(FALSE, FALSE, sizeof(RvWorkflowSummary));
    g_array_set_clear_func(summaries, clear_summary);
    for (guint i = 0; i < rv_result_count(found); i++) {
        RvWorkflowSummary summary = { .name =
                                          g_utf8_make_valid(rv_result_get_text(found, i, 0), -1),
                                      .demonstrations = (int)rv_result_integer(found, i, 1),
                                      .version = (int)rv_result_integer(found, i, 2),
                                      .deployed = (int)rv_result_integer(found, i, 4),
                                      .changed = rv_result_integer(found, i, 3) };
        g_array_append_val(summaries, summary);
    }
    return summaries;
}
