/* internal.h: what the files of the store share. Other folders include store.h. */
#pragma once

#include "store/database.h"
#include "store/seal.h"
#include "store/store.h"
#include "store/trouble.h"

#define RV_DATABASE_FILE "rpav.db"
#define RV_URL_FILE "rpav.db.url"
#define RV_MOVED_FILE "rpav.db.moved"
#define RV_SCREENSHOTS_FILE "rpav.db.screenshots"
#define RV_KEY_FILE "rpav.key"
#define RV_RUNS_FILE "rpav.runs"
#define RV_FREEZES_FILE "freeze_events.jsonl"
#define RV_VISUALS_FOLDER "visual_embeddings"

struct RvStore {
    char *folder;
    RvDatabase *database;
    RvSealKey *key;
    char *key_file; /* as rv_key_path takes it */
    int directory;
    int runs_file;           /* or -1 */
    RvDatabase *screenshots; /* see expiry.c; or NULL */
};

/* folder.c: the steps of opening. The first makes the folder, and takes no lock. */
RvStore *rv_store_enter(const char *folder, GError **error);
/* Each of these two loads the key too, and returns the schema's version, or 0. */
int rv_store_open_file(RvStore *store, GError **error);
int rv_store_connect(RvStore *store, const char *url, GError **error); /* NULL: the folder's */
gboolean rv_store_upgrade(RvStore *store, int version, GError **error);
const char *rv_store_chosen_url(void); /* RPAV_DATABASE, or NULL */
/* In doubt a file is there: opening it will then tell what is wrong. */
gboolean rv_store_lacks(const RvStore *store, const char *file);

/* shared.c */
char *rv_store_recall_url(const RvStore *store, GError **error);
gboolean rv_store_remember_url(const RvStore *store, const char *url, GError **error);

/* expiry.c: on PostgreSQL, each folder has the table `screenshots` in a file of its own. */
RvDatabase *rv_store_open_screenshot_list(const RvStore *store, GError **error);

/* check.c: all of rv_store_check that only reads. */
gboolean rv_store_check_contents(RvStore *store, GError **error);

/* The workflow's id. RV_ERROR_NOT_FOUND for an unknown name. */
char *rv_store_find_workflow(RvStore *store, const char *name, GError **error);

/* The same, but creates the workflow if the name is new. The caller holds a transaction. */
char *rv_store_ensure_workflow(RvStore *store, const char *name, GError **error);

/* The id of the recording's workflow. RV_ERROR_NOT_FOUND if the recording was removed. */
char *rv_store_find_recording(RvStore *store, const char *recording_id, GError **error);

/* Adds a picture that belongs to no recording. The caller holds a transaction. */
char *rv_store_insert_evidence(RvStore *store, const RvFrame *frame, GError **error);

/* As the journal's `recall` and `remember`, for a run of `version`. */
GBytes *rv_store_read_signatures(RvStore *store, const char *workflow_id, int version,
                                 const char *step_id, GError **error);
gboolean rv_store_write_signatures(RvStore *store, const char *workflow_id, int version,
                                   const char *step_id, GBytes *signatures, GError **error);

/* keys.c: RPAV_KEY_FILE as an absolute path, or NULL. */
char *rv_store_chosen_key_file(void);
/* Finds and checks the key. */
gboolean rv_store_load_key(RvStore *store, int schema, GError **error);
gboolean rv_store_check_key(RvStore *store, GError **error);
gboolean rv_store_note_key(RvStore *store, const RvSealKey *key, const char *file, GError **error);
/* Leaves an empty rpav.key, which still tells a folder that has lost its database from a new
 * one. */
gboolean rv_store_mark_key_as_elsewhere(const char *folder, GError **error);

/* sealed_columns.c: a cell of a result whose first column is the place that it was sealed for. */
char *rv_store_unseal_text(RvStore *store, RvSealedKind kind, const RvResult *found, guint row,
                           guint column, GError **error);
json_t *rv_store_unseal_json(RvStore *store, RvSealedKind kind, const RvResult *found, guint row,
                             guint column, GError **error);
/* The one value that `sql` selects, given `place`; JSON's null if there is none. */
json_t *rv_store_read_sealed(RvStore *store, RvSealedKind kind, const char *sql, const char *place,
                             GError **error);

/* The walk opens every sealed value in turn. */
typedef struct {
    RvSealedKind kind;
    RvSqlValue key[2]; /* its row's primary key, of one column or two */
    const char *place;
    GBytes *plain;
} RvUnsealed;
typedef gboolean (*RvSealVisitor)(RvStore *store, const RvUnsealed *value, gpointer data,
                                  GError **error);
gboolean rv_store_walk_seals(RvStore *store, RvSealVisitor visit, gpointer data, GError **error);
gboolean rv_store_reseal(RvStore *store, const RvUnsealed *value, const RvSealKey *key,
                         GError **error);

/* guesses.c: for one that was right. The caller holds a transaction. */
gboolean rv_store_refund_guess(RvStore *store, const RvGuess *guess, GError **error);

/* audit.c */
gboolean rv_store_begin_audit(RvStore *store, GError **error);
/* As rv_store_audit, for a caller that holds a transaction. */
gboolean rv_store_insert_audit(RvStore *store, const char *event, json_t *details, GError **error);
