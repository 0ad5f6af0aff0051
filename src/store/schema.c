#include "store/schema.h"

#include "store/trouble.h"

/* "rpav" in ASCII, in the file's header: it tells our database from any other. */
#define APPLICATION_ID 0x72706176

/* Entry N leads from schema N to N + 1. Once released an entry never changes: add another. */
static const char *const migrations[] = {
    /* What was shown, and what was learnt from it. */
    "CREATE TABLE key_check (digest BLOB NOT NULL);"
    "CREATE TABLE workflows ("
    "  id TEXT PRIMARY KEY,"
    "  name TEXT NOT NULL UNIQUE,"
    "  created INTEGER NOT NULL);"
    "CREATE TABLE recordings ("
    "  id TEXT PRIMARY KEY,"
    "  workflow_id TEXT NOT NULL REFERENCES workflows,"
    "  position INTEGER NOT NULL,"
    "  picture_count INTEGER NOT NULL DEFAULT 0,"
    "  created INTEGER NOT NULL,"
    "  UNIQUE (workflow_id, position));"
    "CREATE TABLE events ("
    "  recording_id TEXT NOT NULL REFERENCES recordings ON DELETE CASCADE,"
    "  position INTEGER NOT NULL,"
    "  sealed BLOB NOT NULL,"
    "  PRIMARY KEY (recording_id, position));"
    "CREATE TABLE pictures ("
    "  id TEXT PRIMARY KEY,"
    "  recording_id TEXT REFERENCES recordings ON DELETE CASCADE,"
    "  x INTEGER NOT NULL, y INTEGER NOT NULL, width INTEGER NOT NULL, height INTEGER NOT NULL,"
    "  created INTEGER NOT NULL,"
    "  sealed BLOB NOT NULL);"
    "CREATE INDEX pictures_by_recording ON pictures (recording_id);"
    "CREATE TABLE versions ("
    "  workflow_id TEXT NOT NULL REFERENCES workflows,"
    "  number INTEGER NOT NULL,"
    "  created INTEGER NOT NULL,"
    "  sealed BLOB NOT NULL,"
    "  PRIMARY KEY (workflow_id, number));" RV_VERSIONS_NEVER_CHANGE /* see schema.h */
    "CREATE TRIGGER versions_never_go BEFORE DELETE ON versions"
    "  BEGIN SELECT raise(ABORT, 'a version never changes'); END;"
    /* INSERT OR REPLACE fires neither of those. */
    "CREATE TRIGGER versions_are_never_replaced BEFORE INSERT ON versions"
    "  WHEN EXISTS (SELECT 1 FROM versions"
    "               WHERE workflow_id = new.workflow_id AND number = new.number)"
    "  BEGIN SELECT raise(ABORT, 'a version never changes'); END;",

    /* What was run. */
    "CREATE TABLE runs ("
    "  id TEXT PRIMARY KEY,"
    "  workflow_id TEXT NOT NULL,"
    "  version INTEGER NOT NULL,"
    "  created INTEGER NOT NULL,"
    "  FOREIGN KEY (workflow_id, version) REFERENCES versions);"
    "CREATE TABLE ledger ("
    "  id TEXT PRIMARY KEY,"
    "  workflow_id TEXT NOT NULL REFERENCES workflows,"
    "  business_key BLOB NOT NULL UNIQUE,"
    "  run_id TEXT NOT NULL REFERENCES runs,"
    "  lease INTEGER NOT NULL,"
    "  state TEXT NOT NULL"
    "    CHECK (state IN ('taken', 'writing', 'done', 'failed', 'uncertain', 'skipped')),"
    "  earlier_state TEXT CHECK (earlier_state IN ('done', 'uncertain')),"
    "  step_id TEXT,"
    "  picture_id TEXT REFERENCES pictures ON DELETE SET NULL,"
    "  changed INTEGER NOT NULL,"
    "  sealed_values BLOB NOT NULL,"
    "  sealed_reason BLOB);"
    "CREATE INDEX ledger_by_picture ON ledger (picture_id);",

    /* What runs have seen. */
    "CREATE TABLE signatures ("
    "  workflow_id TEXT NOT NULL REFERENCES workflows,"
    "  step_id TEXT NOT NULL,"
    "  changed INTEGER NOT NULL,"
    "  sealed BLOB NOT NULL,"
    "  PRIMARY KEY (workflow_id, step_id));",

    /* What was computed from pictures. */
    "CREATE TABLE prototypes ("
    "  picture_id TEXT PRIMARY KEY REFERENCES pictures ON DELETE CASCADE,"
    "  sealed BLOB NOT NULL);",

    /* Recordings of errors, and what rows read out. */
    "ALTER TABLE recordings ADD kind INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE ledger ADD sealed_results BLOB;",

    /* How far a row has got, and the heals that a person may make part of the workflow. */
    "ALTER TABLE ledger ADD sealed_progress BLOB;"
    "CREATE INDEX ledger_by_state ON ledger (workflow_id, state);"
    "CREATE TABLE offers ("
    "  workflow_id TEXT NOT NULL REFERENCES workflows,"
    "  step_id TEXT NOT NULL,"
    "  sealed BLOB NOT NULL,"
    "  PRIMARY KEY (workflow_id, step_id));",

    /* How far a workflow is trusted, what has happened to it, and the rows that were shown. */
    "CREATE TABLE standings ("
    "  workflow_id TEXT PRIMARY KEY REFERENCES workflows,"
    "  sealed BLOB NOT NULL);"
    "CREATE TABLE history ("
    "  workflow_id TEXT NOT NULL REFERENCES workflows,"
    "  position INTEGER NOT NULL,"
    "  sealed BLOB NOT NULL,"
    "  PRIMARY KEY (workflow_id, position));"
    "ALTER TABLE recordings ADD sealed_rows BLOB;",

    /* Where the key is, the vault, the audit log, and what expires. */
    "CREATE TABLE key_file (path TEXT NOT NULL);"
    "CREATE TABLE settings (name TEXT PRIMARY KEY, sealed BLOB NOT NULL);"
    "CREATE TABLE vault (name TEXT PRIMARY KEY, changed INTEGER NOT NULL, sealed BLOB NOT NULL);"
    "CREATE TABLE vault_keystrokes ("
    "  recording_id TEXT NOT NULL,"
    "  position INTEGER NOT NULL,"
    "  sealed BLOB NOT NULL,"
    "  PRIMARY KEY (recording_id, position),"
    "  FOREIGN KEY (recording_id, position) REFERENCES events ON DELETE CASCADE);"
    "CREATE TABLE audit (position INTEGER PRIMARY KEY, entry TEXT NOT NULL, hash TEXT NOT NULL);"
    "CREATE TABLE screenshots ("
    "  path TEXT PRIMARY KEY,"
    "  sha256 TEXT NOT NULL,"
    "  created INTEGER NOT NULL);"
    "CREATE INDEX evidence_by_age ON pictures (created) WHERE recording_id IS NULL;",

    /* The version that runs, and what became of each row that was started. */
    "ALTER TABLE workflows ADD deployed INTEGER;"
    "UPDATE workflows SET deployed ="
    "  (SELECT max(number) FROM versions WHERE workflow_id = workflows.id);"
    "CREATE TABLE outcomes ("
    "  workflow_id TEXT NOT NULL REFERENCES workflows,"
    "  created INTEGER NOT NULL,"
    "  status TEXT NOT NULL,"
    "  ms INTEGER NOT NULL, heals INTEGER NOT NULL, freezes INTEGER NOT NULL,"
    "  picture_id TEXT,"
    "  film TEXT);"
    "CREATE INDEX outcomes_by_age ON outcomes (workflow_id, created);"
    "CREATE INDEX outcomes_by_picture ON outcomes (picture_id) WHERE picture_id IS NOT NULL;",

    /* The queue, its workers, and what is due. See queue.h. */
    "CREATE TABLE batches ("
    "  id TEXT PRIMARY KEY,"
    "  position INTEGER NOT NULL UNIQUE,"
    "  workflow_id TEXT NOT NULL REFERENCES workflows,"
    "  request_key TEXT UNIQUE,"
    "  digest TEXT NOT NULL,"
    "  state TEXT NOT NULL CHECK (state IN ('filling', 'running', 'paused', 'ended')),"
    "  priority INTEGER NOT NULL,"
    "  size INTEGER NOT NULL,"
    "  terms TEXT NOT NULL,"
    "  opens INTEGER NOT NULL, closes INTEGER NOT NULL,"
    "  failures INTEGER NOT NULL DEFAULT 0,"
    "  reason TEXT,"
    "  created INTEGER NOT NULL);"
    "CREATE INDEX batches_in_turn ON batches (priority DESC, position) WHERE state = 'running';"
    "CREATE TABLE queue ("
    "  id TEXT PRIMARY KEY,"
    "  batch_id TEXT NOT NULL REFERENCES batches ON DELETE CASCADE,"
    "  position INTEGER NOT NULL,"
    "  number INTEGER NOT NULL,"
    "  business_key TEXT NOT NULL,"
    "  lane TEXT,"
    "  state TEXT NOT NULL CHECK (state IN"
    "    ('ready', 'behind', 'held', 'leased', 'failed', 'uncertain', 'done', 'skipped')),"
    "  lease INTEGER NOT NULL DEFAULT 0,"
    "  due INTEGER NOT NULL DEFAULT 0,"
    "  attempts INTEGER NOT NULL DEFAULT 0,"
    "  worker TEXT,"
    "  ledger_id TEXT,"
    "  changed INTEGER NOT NULL,"
    "  sealed BLOB);"
    "CREATE UNIQUE INDEX queue_has_a_key_once ON queue (business_key)"
    "  WHERE state NOT IN ('done', 'skipped');"
    "CREATE INDEX queue_by_done_key ON queue (business_key) WHERE state = 'done';"
    "CREATE INDEX queue_by_batch ON queue (batch_id, state, position);"
    "CREATE INDEX queue_by_lane ON queue (lane, state, position) WHERE lane IS NOT NULL;"
    "CREATE INDEX queue_leases ON queue (due) WHERE state = 'leased';"
    "CREATE INDEX queue_exceptions ON queue (ledger_id) WHERE state IN ('failed', 'uncertain');"
    "CREATE TABLE workers ("
    "  name TEXT PRIMARY KEY,"
    "  due INTEGER NOT NULL,"
    "  seen INTEGER NOT NULL,"
    "  facts TEXT NOT NULL);"
    "CREATE TABLE duties (name TEXT PRIMARY KEY, due INTEGER NOT NULL, note TEXT);"
    "CREATE TABLE notices ("
    "  id TEXT PRIMARY KEY,"
    "  due INTEGER NOT NULL,"
    "  attempts INTEGER NOT NULL DEFAULT 0,"
    "  body TEXT NOT NULL);"
    "ALTER TABLE ledger ADD is_queued INTEGER NOT NULL DEFAULT 0;"
    "CREATE INDEX ledger_by_hand ON ledger (workflow_id, changed) WHERE is_queued = 0;",
};
G_STATIC_ASSERT(G_N_ELEMENTS(migrations) == RV_SCHEMA_NEWEST);

static gboolean migrate(RvDatabase *database, int from, int to, GError **error)
{
    g_assert(0 <= from && to <= RV_SCHEMA_NEWEST);
    for (int version = from; version < to; version++)
        if (!rv_database_run_script(database, migrations[version], error))
            return FALSE;
    g_autofree char *mark = g_strdup_printf("PRAGMA user_version = %d", to);
    return rv_database_run_script(database, mark, error);
}

gboolean rv_schema_create(RvDatabase *database, int version, GError **error)
{
    /* With auto_vacuum, forgetting a demonstration gives its space back to the disk. */
    if (!rv_database_run_script(database, "PRAGMA auto_vacuum = FULL", error))
        return FALSE;
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(database, error);
    return transaction &&
           rv_database_run_script(database, "PRAGMA application_id = " G_STRINGIFY(APPLICATION_ID),
                                  error) &&
           migrate(database, 0, version, error) && rv_transaction_commit(transaction, error);
}

int rv_schema_read_version(RvDatabase *database, GError **error)
{
    const char *folder = rv_database_get_folder(database);
    RvQuery query = { "SELECT application_id, user_version"
                      " FROM pragma_application_id, pragma_user_version" };
    g_autoptr(RvResult) header = rv_database_query(database, &query, error);
    if (!header)
        return 0;
    int version = (int)rv_result_integer(header, 0, 1);
    if (rv_result_integer(header, 0, 0) != APPLICATION_ID || version < 1) {
        rv_trouble_damage(folder, "its database was emptied, or is another program's", error);
        return 0;
    }
    if (version > RV_SCHEMA_NEWEST) {
        g_set_error(error, RV_ERROR, RV_ERROR_STORE,
                    "The data folder %s was written by a newer rpav (schema %d; this one knows up "
                    "to %d), and was left as it is. Update rpav.",
                    folder, version, RV_SCHEMA_NEWEST);
        return 0;
    }
    return version;
}

gboolean rv_schema_upgrade(RvDatabase *database, GError **error)
{
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(database, error);
    int version = transaction ? rv_schema_read_version(database, error) : 0;
    return version && migrate(database, version, RV_SCHEMA_NEWEST, error) &&
           rv_transaction_commit(transaction, error);
}
