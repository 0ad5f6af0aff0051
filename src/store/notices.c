/* notices.c: what the webhook is still to be told. */
#include "store/queue_internal.h"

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
