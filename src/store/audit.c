/* audit.c: who did what, in a chain of hashes.
 *
 * Design: each entry's hash covers the one before, and the last is sealed. So without the key no
 * entry can be changed or removed, not even the last. A new entry follows the sealed hash, and not
 * the table's, so that it never mends a break. */
#include "store/internal.h"

static const char HEAD[] = "audit";
enum { PAGE = 1000 }; /* entries read at a time */

static GPrivate actor = G_PRIVATE_INIT(g_free);

void rv_actor_set(const char *name)
{
    g_private_replace(&actor, g_strdup(name));
}

const char *rv_actor_get(void)
{
    const char *name = g_private_get(&actor);
    return name ? name : g_getenv(RV_ACTOR_VARIABLE);
}

char *rv_actor_name(void)
{
    const char *name = rv_actor_get();
    return g_utf8_make_valid(name ? name : g_get_user_name(), -1);
}

static char *link_to(const char *former_hash, const char *entry)
{
    g_autofree char *both = g_strconcat(former_hash, entry, NULL);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, both, -1);
}

/* One that is lost must not stop the night's work; the chain then shows a break. */
static char *read_head(RvStore *store, GError **error)
{
    g_autoptr(GError) trouble = NULL;
    g_autoptr(json_t) head = rv_store_read_setting(store, HEAD, &trouble);
    if (g_error_matches(trouble, RV_ERROR, RV_ERROR_UNREACHABLE)) {
        g_propagate_error(error, g_steal_pointer(&trouble));
        return NULL;
    }
    return g_strdup(json_is_string(head) ? json_string_value(head) : "lost");
}

gboolean rv_store_begin_audit(RvStore *store, GError **error)
{
    return rv_store_write_setting(store, HEAD, json_string(""), error);
}

gboolean rv_store_insert_audit(RvStore *store, const char *event, json_t *details, GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format(now, "%FT%TZ");
    g_autofree char *user = rv_actor_name();
    /* Whoever can run rpav can set the variable too. */
    g_autofree char *login = rv_actor_get() ? g_utf8_make_valid(g_get_user_name(), -1) : NULL;
    g_autoptr(json_t) entry =
        json_pack("{ss ss ss* ss}", "time", time, "user", user, "login", login, "event", event);
    json_object_update_missing_new(entry, details);
    g_autofree char *text = json_dumps(entry, 0);
    g_autofree char *head =
        rv_transaction_take_turn(store->database, error) ? read_head(store, error) : NULL;
    if (!head)
        return FALSE;
    g_autofree char *hash = link_to(head, text);
    RvQuery insert = { "INSERT INTO audit (position, entry, hash)"
                       " SELECT coalesce(max(position), 0) + 1, ?, ? FROM audit",
                       { rv_sql_text(text), rv_sql_text(hash) } };
    return rv_database_change(store->database, &insert, error) &&
           rv_store_write_setting(store, HEAD, json_string(hash), error);
}

gboolean rv_store_audit(RvStore *store, const char *event, json_t *details, GError **error)
{
    g_autoptr(json_t) owned = details;
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    return transaction && rv_store_insert_audit(store, event, g_steal_pointer(&owned), error) &&
           rv_transaction_commit(transaction, error);
}

static gboolean refuse_chain(gint64 sound, GError **error)
{
    g_set_error(error, RV_ERROR, RV_ERROR_STORE,
                "The audit log was altered: its first %" G_GINT64_FORMAT " entries fit together, "
                "and the next was changed, added or removed.",
                sound);
    return FALSE;
}

gboolean rv_store_walk_audit(RvStore *store, void (*visit)(json_t *entry, gpointer data),
                             gpointer data, GError **error)
{
    g_autofree char *hash = g_strdup("");
    gboolean is_held = rv_transaction_is_open(store->database);
    for (gint64 last = G_MININT64, sound = 0;;) {
        /* A run may write between two pages, but not between the last one and the head. */
        g_autoptr(RvTransaction) reading =
            is_held ? NULL : rv_transaction_begin_reading(store->database, error);
        RvQuery query = { "SELECT position, entry, hash FROM audit WHERE position > ?"
                          " ORDER BY position LIMIT ?",
                          { rv_sql_integer(last), rv_sql_integer(PAGE) } };
        g_autoptr(RvResult) page =
            is_held || reading ? rv_database_query(store->database, &query, error) : NULL;
        g_autofree char *head = page ? read_head(store, error) : NULL;
        if (!head)
            return FALSE;
        g_clear_pointer(&reading, rv_transaction_end);
        if (rv_result_count(page) == 0)
            return g_str_equal(hash, head) || refuse_chain(sound, error);
        for (guint i = 0; i < rv_result_count(page); i++, sound++) {
            g_autofree char *former = hash;
            hash = link_to(former, rv_result_get_text(page, i, 1));
            g_autoptr(json_t) entry = json_loads(rv_result_get_text(page, i, 1), 0, NULL);
            if (!g_str_equal(hash, rv_result_get_text(page, i, 2)) || !json_is_object(entry))
                return refuse_chain(sound, error);
            json_object_set_new(entry, "hash", json_string(hash));
            visit(entry, data);
            last = rv_result_integer(page, i, 0);
        }
    }
}
