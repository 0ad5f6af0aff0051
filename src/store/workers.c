/* workers.c: who is at work. */
#include "store/internal.h"

gboolean rv_store_note_worker(RvStore *store, const char *name, const json_t *facts, int seconds,
                              GError **error)
{
    g_autofree char *text = json_dumps(facts, JSON_COMPACT);
    RvQuery removal = { "DELETE FROM workers WHERE name = ?", { rv_sql_text(name) } };
    RvQuery insert = {
        "INSERT INTO workers (name, due, seen, facts)"
        " VALUES (?, unixepoch() + ?, unixepoch(), ?) ON CONFLICT (name)"
        " DO UPDATE SET due = excluded.due, seen = excluded.seen, facts = excluded.facts",
        { rv_sql_text(name), rv_sql_integer(seconds), rv_sql_text(text) }
    };
    return rv_database_change(store->database, seconds > 0 ? &insert : &removal, error);
}

json_t *rv_store_list_workers(RvStore *store, GError **error)
{
    /* One that has been silent for a week has been taken away. */
    RvQuery query = { "SELECT name, seen, due < unixepoch(), facts FROM workers"
                      " WHERE seen > unixepoch() - 7 * 86400 ORDER BY name" };
    g_autoptr(RvResult) found = rv_database_query(store->database, &query, error);
    json_t *all = found ? json_array() : NULL;
    for (guint i = 0; found && i < rv_result_count(found); i++) {
        json_t *worker = json_pack("{ss sI ss*}", "name", rv_result_get_text(found, i, 0), "seen",
                                   (json_int_t)rv_result_integer(found, i, 1), "state",
                                   rv_result_integer(found, i, 2) ? "silent" : NULL);
        json_object_update_missing_new(worker,
                                       json_loads(rv_result_get_text(found, i, 3), 0, NULL));
        json_array_append_new(all, worker);
    }
    return all;
}
