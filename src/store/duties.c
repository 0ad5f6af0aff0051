/* duties.c: what is due, such as a schedule or the upkeep, and who is to do it. */
#include "store/internal.h"

gboolean rv_store_take_duty(RvStore *store, const char *duty, int seconds, GError **error)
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
    return json_pack("{sI ss*}", "due", (json_int_t)rv_result_integer(found, 0, 0), "note",
                     rv_result_get_text_or_null(found, 0, 1));
}

gboolean rv_store_note_duty(RvStore *store, const char *duty, gint64 due, const char *note,
                            GError **error)
{
    RvQuery insert = { "INSERT INTO duties (name, due, note) VALUES (?, ?, ?)"
                       " ON CONFLICT (name) DO UPDATE SET due = excluded.due, note = excluded.note",
                       { rv_sql_text(duty), rv_sql_integer(due), rv_sql_text(note) } };
    return rv_database_change(store->database, &insert, error);
}
