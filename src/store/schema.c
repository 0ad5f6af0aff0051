#include "store/schema.h"

#include "store/trouble.h"

/* "rpav" in ASCII, in SQLite's header or in rpav_schema: it tells our database from any other. */
#define APPLICATION_ID 0x72706176

/* Entry N leads from schema N to N + 1. Once released an entry never changes: add another.
 * Each serves both databases, so it has no types but TEXT, INTEGER and BLOB, and no trigger. */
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
    "  PRIMARY KEY (workflow_id, number));",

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
    "  left_out INTEGER NOT NULL DEFAULT 0,"
    "  terms TEXT NOT NULL,"
    "  opens INTEGER NOT NULL, closes INTEGER NOT NULL,"
    "  failures INTEGER NOT NULL DEFAULT 0,"
    "  reason TEXT,"
    "  created INTEGER NOT NULL, last_filled INTEGER NOT NULL);"
    "CREATE INDEX batches_filling ON batches (workflow_id) WHERE state = 'filling';"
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
    "CREATE INDEX ledger_by_age ON ledger (workflow_id, changed);"
    "CREATE INDEX ledger_by_hand ON ledger (workflow_id, changed) WHERE is_queued = 0;",

    /* Who is signed in, and who has been guessing. See people.h. */
    "CREATE TABLE sessions ("
    "  digest TEXT PRIMARY KEY,"
    "  created INTEGER NOT NULL,"
    "  seen INTEGER NOT NULL);"
    "CREATE TABLE guesses ("
    "  subject TEXT PRIMARY KEY,"
    "  due INTEGER NOT NULL,"
    "  kept INTEGER NOT NULL);"
    "CREATE INDEX guesses_by_age ON guesses (kept);",
};
G_STATIC_ASSERT(G_N_ELEMENTS(migrations) == RV_SCHEMA_NEWEST);

#define REFUSAL " BEGIN SELECT raise(ABORT, 'a version never changes'); END;"

/* What cannot be said in the same words. */
static const struct {
    const char *keep_versions, *freeze_versions, *thaw_versions, *read_version, *set_version;
} dialects[] = {
    [RV_SQLITE] = {
        "CREATE TRIGGER versions_never_go BEFORE DELETE ON versions" REFUSAL
        /* INSERT OR REPLACE fires no other. */
        "CREATE TRIGGER versions_are_never_replaced BEFORE INSERT ON versions"
        "  WHEN EXISTS (SELECT 1 FROM versions"
        "               WHERE workflow_id = new.workflow_id AND number = new.number)" REFUSAL,
        "CREATE TRIGGER versions_never_change BEFORE UPDATE ON versions" REFUSAL,
        "DROP TRIGGER versions_never_change",
        "SELECT application_id, user_version FROM pragma_application_id, pragma_user_version",
        "PRAGMA user_version =",
    },
    [RV_POSTGRES] = {
        "CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql"
        "  AS $$BEGIN RAISE 'a version never changes'; END$$;"
        "CREATE TRIGGER versions_never_go BEFORE DELETE OR TRUNCATE ON versions"
        "  EXECUTE FUNCTION refuse_change()",
        "CREATE TRIGGER versions_never_change BEFORE UPDATE ON versions"
        "  FOR EACH ROW EXECUTE FUNCTION refuse_change()",
        "DROP TRIGGER versions_never_change ON versions",
        "SELECT application_id, version FROM rpav_schema",
        "UPDATE rpav_schema SET version =",
    },
};

gboolean rv_schema_let_versions_change(RvDatabase *database, gboolean may_change, GError **error)
{
    RvEngine engine = rv_database_engine(database);
    return rv_database_run_script(
        database, may_change ? dialects[engine].thaw_versions : dialects[engine].freeze_versions,
        error);
}

static gboolean apply(RvDatabase *database, const char *migration, GError **error)
{
    /* Texts sort byte by byte, as in SQLite. */
    static const char *const types[][2] = { { " TEXT", " text COLLATE \"C\"" },
                                            { " INTEGER", " bigint" },
                                            { " BLOB", " bytea" } };
    g_autoptr(GString) script = g_string_new(migration);
    for (gsize i = 0; rv_database_engine(database) == RV_POSTGRES && i < G_N_ELEMENTS(types); i++)
        g_string_replace(script, types[i][0], types[i][1], 0);
    return rv_database_run_script(database, script->str, error);
}

static gboolean migrate(RvDatabase *database, int from, int to, GError **error)
{
    g_assert(0 <= from && to <= RV_SCHEMA_NEWEST);
    RvEngine engine = rv_database_engine(database);
    for (int version = from; version < to; version++)
        if (!apply(database, migrations[version], error))
            return FALSE;
    if (from == 0 && (!rv_database_run_script(database, dialects[engine].keep_versions, error) ||
                      !rv_schema_let_versions_change(database, FALSE, error)))
        return FALSE;
    g_autofree char *mark = g_strdup_printf("%s %d", dialects[engine].set_version, to);
    return rv_database_run_script(database, mark, error);
}

gboolean rv_schema_survey(RvDatabase *database, gboolean *is_empty, GError **error)
{
    RvQuery query = { "SELECT count(*), count(*) FILTER (WHERE tablename = 'rpav_schema'),"
                      "   current_setting('server_encoding') = 'UTF8'"
                      " FROM pg_tables WHERE schemaname = current_schema()" };
    g_autoptr(RvResult) found = rv_database_query(database, &query, error);
    if (!found)
        return FALSE;
    *is_empty = rv_result_integer(found, 0, 0) == 0;
    if (rv_result_integer(found, 0, *is_empty ? 2 : 1))
        return TRUE;
    g_set_error(error, RV_ERROR, RV_ERROR_STORE,
                "The database %s %s, and was left as it is. Make one for rpav alone, with the "
                "encoding UTF8.",
                rv_database_get_name(database),
                *is_empty ? "is not in UTF-8" : "holds another program's tables");
    return FALSE;
}

gboolean rv_schema_fill(RvDatabase *database, GError **error)
{
    /* STABLE lets an index serve a comparison with the clock. */
    static const char ground[] =
        "CREATE FUNCTION unixepoch() RETURNS bigint LANGUAGE plpgsql STABLE"
        "  AS $$BEGIN RETURN floor(date_part('epoch', clock_timestamp())); END$$;"
        "CREATE TABLE rpav_schema (application_id bigint NOT NULL, version bigint NOT NULL)";
    /* Rows that stopped within one second are listed in the order of their coming. */
    static const char order[] = "ALTER TABLE ledger ADD rowid bigint GENERATED ALWAYS AS IDENTITY";
    RvQuery mark = { "INSERT INTO rpav_schema VALUES (?, 0)", { rv_sql_integer(APPLICATION_ID) } };
    return rv_database_run_script(database, ground, error) &&
           rv_database_change(database, &mark, error) &&
           migrate(database, 0, RV_SCHEMA_NEWEST, error) &&
           rv_database_run_script(database, order, error);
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
    const char *name = rv_database_get_name(database);
    RvEngine engine = rv_database_engine(database);
    RvQuery query = { dialects[engine].read_version };
    g_autoptr(RvResult) header = rv_database_query(database, &query, error);
    if (!header)
        return 0;
    int version = rv_result_count(header) > 0 ? (int)rv_result_integer(header, 0, 1) : 0;
    if (version < 1 || rv_result_integer(header, 0, 0) != APPLICATION_ID) {
        rv_trouble_damage(name, "its database was emptied, or is another program's", error);
        return 0;
    }
    if (version > RV_SCHEMA_NEWEST) {
        g_set_error(error, RV_ERROR, RV_ERROR_STORE,
                    "The %s %s was written by a newer rpav (schema %d; this one knows up "
                    "to %d), and was left as it is. Update rpav.",
                    engine == RV_SQLITE ? "data folder" : "database", name, version,
                    RV_SCHEMA_NEWEST);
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
