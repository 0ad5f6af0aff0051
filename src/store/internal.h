/* internal.h: what the files of the store share. Other folders include store.h. */
#pragma once

#include "store/database.h"
#include "store/seal.h"
#include "store/store.h"
#include "store/trouble.h"

#define RV_DATABASE_FILE "rpav.db"
#define RV_KEY_FILE "rpav.key"
#define RV_RUNS_FILE "rpav.runs"
#define RV_FREEZES_FILE "freeze_events.jsonl"

struct RvStore {
    char *folder;
    RvDatabase *database;
    RvKey *key;
    char *key_file; /* as rv_key_path takes it */
    int directory;
    int runs_file; /* or -1 */
};

/* The workflow's id. RV_ERROR_NOT_FOUND for an unknown name. */
char *rv_store_find_workflow(RvStore *store, const char *name, GError **error);

/* The same, but creates the workflow if the name is new. The caller holds a transaction. */
char *rv_store_ensure_workflow(RvStore *store, const char *name, GError **error);

/* The id of the recording's workflow. RV_ERROR_NOT_FOUND if the recording was removed. */
char *rv_store_find_recording(RvStore *store, const char *recording_id, GError **error);

/* Adds a picture that belongs to no recording. The caller holds a transaction. */
char *rv_store_insert_evidence(RvStore *store, const RvFrame *frame, GError **error);

/* A sealed text of the ledger, from a result whose first column is the entry's id. */
char *rv_store_unseal_text(RvStore *store, RvSealedKind kind, const RvResult *found, guint row,
                           guint column, GError **error);

/* As the journal's `recall` and `remember`, for a run of `version`. */
GBytes *rv_store_read_signatures(RvStore *store, const char *workflow_id, int version,
                                 const char *step_id, GError **error);
gboolean rv_store_write_signatures(RvStore *store, const char *workflow_id, int version,
                                   const char *step_id, GBytes *signatures, GError **error);

/* Keeps those of the steps whose target is the same in both; `former` may be NULL. The caller holds
 * a transaction. */
gboolean rv_store_prune_signatures(RvStore *store, const char *workflow_id, const json_t *former,
                                   const json_t *document, GError **error);

/* keys.c: RPAV_KEY_FILE as an absolute path, or NULL. */
char *rv_store_chosen_key_file(void);
/* Finds and checks the key. */
gboolean rv_store_load_key(RvStore *store, int schema, GError **error);
gboolean rv_store_note_key(RvStore *store, const RvKey *key, const char *file, GError **error);
/* Leaves an empty rpav.key, which still tells a folder that has lost its database from a new
 * one. */
gboolean rv_store_mark_key_as_elsewhere(const char *folder, GError **error);

/* seals.c: opens every sealed value in turn. */
typedef struct {
    RvSealedKind kind;
    gint64 rowid;
    const char *place;
    GBytes *plain;
} RvUnsealed;
typedef gboolean (*RvSealVisitor)(RvStore *store, const RvUnsealed *value, gpointer data,
                                  GError **error);
gboolean rv_store_walk_seals(RvStore *store, RvSealVisitor visit, gpointer data, GError **error);
gboolean rv_store_reseal(RvStore *store, const RvUnsealed *value, const RvKey *key, GError **error);

/* audit.c */
gboolean rv_store_begin_audit(RvStore *store, GError **error);
/* As rv_store_audit, for a caller that holds a transaction. */
gboolean rv_store_insert_audit(RvStore *store, const char *event, json_t *details, GError **error);
