/* recordings.c: demonstrations and their events. */
#include "store/internal.h"

static char *event_place(const char *recording_id, gint64 position)
{
    return g_strdup_printf("%s %" G_GINT64_FORMAT, recording_id, position);
}

char *rv_store_find_recording(RvStore *store, const char *recording_id, GError **error)
{
    RvQuery query = { "SELECT workflow_id FROM recordings WHERE id = ?",
                      { rv_sql_text(recording_id) } };
    g_autoptr(RvResult) found = rv_database_demand(
        store->database, &query, error, RV_ERROR_NOT_FOUND,
        "The demonstration was removed meanwhile. \"rpav list\" shows what is left.");
    return found ? g_strdup(rv_result_get_text(found, 0, 0)) : NULL;
}

char *rv_store_add_recording(RvStore *store, const char *workflow, GError **error)
{
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    g_autofree char *workflow_id =
        transaction ? rv_store_ensure_workflow(store, workflow, error) : NULL;
    if (!workflow_id)
        return NULL;
    g_autofree char *id = rv_random_id();
    RvQuery insert = { "INSERT INTO recordings (id, workflow_id, position, created)"
                       " SELECT ?1, ?2, coalesce(max(position) + 1, 0), unixepoch()"
                       " FROM recordings WHERE workflow_id = ?2",
                       { rv_sql_text(id), rv_sql_text(workflow_id) } };
    if (!rv_database_change(store->database, &insert, error) ||
        !rv_transaction_commit(transaction, error))
        return NULL;
    return g_steal_pointer(&id);
}

gboolean rv_store_set_recording_kind(RvStore *store, const char *recording_id, RvRecordingKind kind,
                                     GError **error)
{
    RvQuery update = { "UPDATE recordings SET kind = ? WHERE id = ?",
                       { rv_sql_integer(kind), rv_sql_text(recording_id) } };
    return rv_database_change(store->database, &update, error);
}

gboolean rv_store_keep_shown_rows(RvStore *store, const char *recording_id, const json_t *rows,
                                  GError **error)
{
    g_autoptr(GBytes) sealed = rv_seal_json(store->key, RV_SEALED_SHOWN_ROWS, recording_id, rows);
    RvQuery update = { "UPDATE recordings SET sealed_rows = ? WHERE id = ?",
                       { rv_sql_blob(sealed), rv_sql_text(recording_id) } };
    return rv_database_change(store->database, &update, error);
}

json_t *rv_store_read_shown_rows(RvStore *store, const char *recording_id, GError **error)
{
    return rv_store_read_sealed(
        store, RV_SEALED_SHOWN_ROWS,
        "SELECT sealed_rows FROM recordings WHERE id = ? AND sealed_rows NOTNULL", recording_id,
        error);
}

static gboolean write_sealed(RvStore *store, const char *sql, RvSealedKind kind,
                             const char *recording_id, gint64 position, const json_t *value,
                             GError **error)
{
    g_autofree char *place = event_place(recording_id, position);
    g_autoptr(GBytes) sealed = rv_seal_json(store->key, kind, place, value);
    RvQuery query = {
        sql, { rv_sql_text(recording_id), rv_sql_integer(position), rv_sql_blob(sealed) }
    };
    return rv_database_change(store->database, &query, error);
}

static json_t *read_sealed(RvStore *store, RvSealedKind kind, const char *recording_id,
                           gint64 position, GBytes *sealed, GError **error)
{
    g_autofree char *place = event_place(recording_id, position);
    return rv_unseal_json(store->key, kind, place, sealed, error);
}

/* `hidden_text` may be NULL. */
static gboolean add_event(RvStore *store, const char *recording_id, const json_t *event,
                          const json_t *hidden_text, GError **error)
{
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    g_autofree char *workflow_id =
        transaction ? rv_store_find_recording(store, recording_id, error) : NULL;
    if (!workflow_id)
        return FALSE;
    RvQuery query = { "SELECT coalesce(max(position) + 1, 0) FROM events WHERE recording_id = ?",
                      { rv_sql_text(recording_id) } };
    g_autoptr(RvResult) next = rv_database_query(store->database, &query, error);
    if (!next)
        return FALSE;
    gint64 position = rv_result_integer(next, 0, 0);
    return write_sealed(store, "INSERT INTO events VALUES (?, ?, ?)", RV_SEALED_EVENT, recording_id,
                        position, event, error) &&
           (!hidden_text ||
            write_sealed(store, "INSERT INTO vault_keystrokes VALUES (?, ?, ?)",
                         RV_SEALED_KEYSTROKE, recording_id, position, hidden_text, error)) &&
           rv_transaction_commit(transaction, error);
}

gboolean rv_store_add_event(RvStore *store, const char *recording_id, const json_t *event,
                            GError **error)
{
    return add_event(store, recording_id, event, NULL, error);
}

gboolean rv_store_add_hidden_event(RvStore *store, const char *recording_id, const json_t *event,
                                   GError **error)
{
    g_autoptr(json_t) rest = json_deep_copy(event);
    json_object_del(rest, "text");
    json_object_set_new(rest, "hidden", json_true());
    return add_event(store, recording_id, rest, json_object_get(event, "text"), error);
}

static json_t *read_events(RvStore *store, const char *recording_id, guint first, guint end,
                           GError **error)
{
    RvQuery query = { "SELECT events.sealed, vault_keystrokes.sealed FROM events"
                      " LEFT JOIN vault_keystrokes USING (recording_id, position)"
                      " WHERE recording_id = ? AND position >= ? AND position < ?"
                      " ORDER BY position",
                      { rv_sql_text(recording_id), rv_sql_integer(first), rv_sql_integer(end) } };
    g_autoptr(RvResult) found = rv_database_query(store->database, &query, error);
    g_autoptr(json_t) events = found ? json_array() : NULL;
    for (guint i = 0; found && i < rv_result_count(found); i++) {
        /* Its place is counted, so a gap breaks the next seal. */
        json_t *event = read_sealed(store, RV_SEALED_EVENT, recording_id, first + i,
                                    rv_result_get_blob(found, i, 0), error);
        if (json_array_append_new(events, event) != 0 ||
            (json_object_get(event, "hidden") &&
             json_object_set_new(event, "text",
                                 read_sealed(store, RV_SEALED_KEYSTROKE, recording_id, first + i,
                                             rv_result_get_blob(found, i, 1), error)) != 0))
            return NULL;
    }
    return g_steal_pointer(&events);
}

json_t *rv_store_read_events(RvStore *store, const char *recording_id, GError **error)
{
    g_autoptr(json_t) events = read_events(store, recording_id, 0, G_MAXUINT, error);
    g_autofree char *workflow_id =
        events ? rv_store_find_recording(store, recording_id, error) : NULL;
    return workflow_id ? g_steal_pointer(&events) : NULL;
}

gboolean rv_store_reveal_events(RvStore *store, const char *recording_id, guint first, guint end,
                                GError **error)
{
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    g_autoptr(json_t) events =
        transaction ? read_events(store, recording_id, first, end, error) : NULL;
    for (guint i = 0; i < json_array_size(events); i++)
        if (json_object_del(json_array_get(events, i), "hidden") == 0 &&
            !write_sealed(
                store, "UPDATE events SET sealed = ?3 WHERE recording_id = ?1 AND position = ?2",
                RV_SEALED_EVENT, recording_id, first + i, json_array_get(events, i), error))
            return FALSE;
    RvQuery removal = {
        "DELETE FROM vault_keystrokes WHERE recording_id = ? AND position >= ? AND position < ?",
        { rv_sql_text(recording_id), rv_sql_integer(first), rv_sql_integer(end) }
    };
    return events && rv_database_change(store->database, &removal, error) &&
           rv_transaction_commit(transaction, error);
}

gboolean rv_store_trim_events(RvStore *store, const char *recording_id, guint count, GError **error)
{
    RvQuery removal = { "DELETE FROM events WHERE recording_id = ? AND position >= ?",
                        { rv_sql_text(recording_id), rv_sql_integer(count) } };
    return rv_database_change(store->database, &removal, error);
}

gboolean rv_store_remove_recording(RvStore *store, const char *recording_id, GError **error)
{
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    g_autofree char *workflow_id =
        transaction ? rv_store_find_recording(store, recording_id, error) : NULL;
    RvQuery recording = { "DELETE FROM recordings WHERE id = ?", { rv_sql_text(recording_id) } };
    RvQuery workflow = { "DELETE FROM workflows WHERE id = ?1"
                         " AND NOT EXISTS (SELECT 1 FROM recordings WHERE workflow_id = ?1)"
                         " AND NOT EXISTS (SELECT 1 FROM versions WHERE workflow_id = ?1)",
                         { rv_sql_text(workflow_id) } };
    return workflow_id && rv_database_change(store->database, &recording, error) &&
           rv_database_change(store->database, &workflow, error) &&
           rv_transaction_commit(transaction, error);
}

GStrv rv_store_list_recordings_of(RvStore *store, const char *workflow, RvRecordingKind kind,
                                  GError **error)
{
    g_autofree char *workflow_id = rv_store_find_workflow(store, workflow, error);
    if (!workflow_id)
        return NULL;
    RvQuery query = { "SELECT id FROM recordings WHERE workflow_id = ? AND kind = ?"
                      " AND EXISTS (SELECT 1 FROM events WHERE recording_id = recordings.id)"
                      " ORDER BY position",
                      { rv_sql_text(workflow_id), rv_sql_integer(kind) } };
    g_autoptr(RvResult) found = rv_database_query(store->database, &query, error);
    if (!found)
        return NULL;
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    for (guint i = 0; i < rv_result_count(found); i++)
        g_strv_builder_add(ids, rv_result_get_text(found, i, 0));
    return g_strv_builder_end(ids);
}
