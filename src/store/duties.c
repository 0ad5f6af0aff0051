/* duties.c: who is at work, whose turn it is, and what is still to be told. */
#include "store/lanes.h"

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

gboolean rv_store_take_turn(RvStore *store, const char *duty, int seconds, GError **error)
{
    RvQuery insert = {
        "INSERT INTO duties (name, due) SELECT ?1, unixepoch() + ?2"
        " WHERE NOT EXISTS (SELECT 1 FROM duties WHERE name = ?1 AND due > unixepoch())"
        " ON CONFLICT (name) DO UPDATE SET due = excluded.due"
        " WHERE duties.due <= unixepoch() RETURNING name",
        { rv_sql_text(duty), rv_sql_integer(seconds) }
    };
    g_autoptr(RvResult) taken = rv_database_query(store->database, &insert, error);
    return taken && rv_result_count(taken) > 0;
}

json_t *rv_store_read_duty(RvStore *store, const char *duty, GError **error)
{
    RvQuery query = { "SELECT due, note FROM duties WHERE name = ?", { rv_sql_text(duty) } };
    g_autoptr(RvResult) found = rv_database_query(store->database, &query, error);
    if (!found || rv_result_count(found) == 0)
        return found ? json_object() : NULL;
    const char *note = rv_result_get_text(found, 0, 1);
    return json_pack("{sI ss*}", "due", (json_int_t)rv_result_integer(found, 0, 0), "note",
                     *note ? note : NULL);
}

gboolean rv_store_note_duty(RvStore *store, const char *duty, gint64 due, const char *note,
                            GError **error)
{
    RvQuery insert = { "INSERT INTO duties (name, due, note) VALUES (?, ?, ?)"
                       " ON CONFLICT (name) DO UPDATE SET due = excluded.due, note = excluded.note",
                       { rv_sql_text(duty), rv_sql_integer(due), rv_sql_text(note) } };
    return rv_database_change(store->database, &insert, error);
}

gboolean rv_batch_leave_notice(RvStore *store, const char *id, GError **error)
{
    g_autoptr(json_t) webhook = rv_store_read_setting(store, RV_WEBHOOK_SETTING, error);
    if (!json_object_get(webhook, "url"))
        return webhook != NULL;
    json_t *batch = rv_store_read_batch(store, id, error);
    if (!batch)
        return FALSE;
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format(now, "%FT%TZ");
    g_autoptr(json_t) notice =
        json_pack("{ss+ ss so}", "type", "batch.", rv_json_text(batch, "state"), "timestamp", time,
                  "data", batch);
    g_autofree char *body = json_dumps(notice, JSON_COMPACT);
    g_autofree char *notice_id = rv_random_id();
    RvQuery insert = { "INSERT INTO notices (id, due, body) VALUES (?, unixepoch(), ?)",
                       { rv_sql_text(notice_id), rv_sql_text(body) } };
    return rv_database_change(store->database, &insert, error);
}

json_t *rv_store_take_notice(RvStore *store, GError **error)
{
#define FIRST_DUE "SELECT id FROM notices WHERE due <= unixepoch() ORDER BY due LIMIT 1"
    /* After 15 s, then 1, 2, 4 and 6 minutes, and so on. */
    RvQuery update = { "UPDATE notices SET attempts = attempts + 1,"
                       "   due = unixepoch() + 15 * (attempts + 1) * (attempts + 1)"
                       " WHERE id = (" FIRST_DUE RV_UNLESS_LOCKED
                       ") RETURNING id, body, attempts" };
    g_autoptr(RvResult) due = rv_database_query(store->database, &(RvQuery){ FIRST_DUE }, error);
    g_autoptr(RvResult) taken = due && rv_result_count(due) > 0
                                    ? rv_database_query(store->database, &update, error)
                                    : g_steal_pointer(&due);
    if (!taken || rv_result_count(taken) == 0)
        return taken ? json_null() : NULL;
    return json_pack("{ss ss si}", "id", rv_result_get_text(taken, 0, 0), "body",
                     rv_result_get_text(taken, 0, 1), "attempts",
                     (int)rv_result_integer(taken, 0, 2));
}

gboolean rv_store_drop_notice(RvStore *store, const char *id, GError **error)
{
    RvQuery removal = { "DELETE FROM notices WHERE id = ?", { rv_sql_text(id) } };
    return rv_database_change(store->database, &removal, error);
}
