/* prototypes.c: the embeddings of kept pictures. They can be computed again, so they lie outside
 * the versions; they tell of what a picture shows, so they are sealed, and go with it. */
#include "store/internal.h"

json_t *rv_store_read_prototype(RvStore *store, const char *picture_id, GError **error)
{
    return rv_store_read_sealed(store, RV_SEALED_PROTOTYPE,
                                "SELECT sealed FROM prototypes WHERE picture_id = ?", picture_id,
                                error);
}

gboolean rv_store_write_prototype(RvStore *store, const char *picture_id, const json_t *prototype,
                                  GError **error)
{
    g_autoptr(GBytes) sealed = rv_seal_json(store->key, RV_SEALED_PROTOTYPE, picture_id, prototype);
    RvQuery insert = { "INSERT INTO prototypes (picture_id, sealed)"
                       " SELECT id, ? FROM pictures WHERE id = ? /*+FOR KEY SHARE*/"
                       " ON CONFLICT (picture_id) DO UPDATE SET sealed = excluded.sealed",
                       { rv_sql_blob(sealed), rv_sql_text(picture_id) } };
    return rv_database_change(store->database, &insert, error);
}
