/* part.c: a stretch of one recording, copied as another. */
#include "record/entry.h"
#include "record/session.h"

typedef struct {
    RvStore *store;
    const char *recording_id;
    GHashTable *pictures; /* an id to that of its copy */
} Copy;

static const char *copy_picture(const Copy *copy, const char *id, GError **error)
{
    if (!g_hash_table_contains(copy->pictures, id)) {
        g_autoptr(RvFrame) frame = rv_store_read_picture(copy->store, id, error);
        g_hash_table_insert(
            copy->pictures, (gpointer)id,
            frame ? rv_store_add_picture(copy->store, copy->recording_id, frame, error) : NULL);
    }
    return g_hash_table_lookup(copy->pictures, id);
}

static gboolean copy_event(const Copy *copy, const RvRawEvent *raw, GError **error)
{
    const char *before = raw->before ? copy_picture(copy, raw->before, error) : NULL;
    g_autoptr(json_t) event = rv_session_entry_for_event(&raw->event, before);
    if ((raw->before && !before) ||
        !(raw->is_hidden ? rv_store_add_hidden_event
                         : rv_store_add_event)(copy->store, copy->recording_id, event, error))
        return FALSE;
    const char *after = raw->after ? copy_picture(copy, raw->after, error) : NULL;
    g_autoptr(json_t) result = after ? rv_session_entry_for_after(after) : NULL;
    return !raw->after ||
           (after && rv_store_add_event(copy->store, copy->recording_id, result, error));
}

gboolean rv_raw_session_copy_part(RvStore *store, const RvRawSession *session, gint64 from_ms,
                                  gint64 to_ms, const char *recording_id, GError **error)
{
    g_autoptr(GHashTable) pictures = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    Copy copy = { store, recording_id, pictures };
    char *calm = NULL; /* the latest result before the part */
    for (guint i = 0; i < session->events->len; i++) {
        const RvRawEvent *raw = &g_array_index(session->events, RvRawEvent, i);
        if (raw->event.time_ms < from_ms) {
            gboolean is_rest = raw->event.kind == RV_EVENT_MOVE;
            calm = is_rest ? raw->before : raw->after ? raw->after : calm;
            continue;
        }
        if (raw->event.time_ms > to_ms)
            break;
        /* As in any recording, a rest shows the first target before the pointer lit it up. */
        RvRawEvent rest = { { RV_EVENT_MOVE, .time_ms = from_ms, .at = raw->event.at },
                            calm,
                            calm };
        if ((calm && !copy_event(&copy, &rest, error)) || !copy_event(&copy, raw, error))
            return FALSE;
        calm = NULL;
    }
    return TRUE;
}
