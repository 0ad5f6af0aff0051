/* shared.c: a data folder whose database is on PostgreSQL.
 *
 * Design: two ledgers would each enter the same row. So a folder remembers that its database is
 * elsewhere, and from then on neither uses SQLite nor starts again on an empty database. */
#include "store/internal.h"
#include "store/schema.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

char *rv_store_recall_url(const RvStore *store, GError **error)
{
    g_autofree char *path = g_build_filename(store->folder, RV_URL_FILE, NULL);
    char *url = NULL;
    return g_file_get_contents(path, &url, NULL, error) ? g_strstrip(url) : NULL;
}

gboolean rv_store_remember_url(const RvStore *store, const char *url, GError **error)
{
    g_autofree char *path = g_build_filename(store->folder, RV_URL_FILE, NULL);
    g_autofree char *line = g_strconcat(url, "\n", NULL);
    return g_file_set_contents_full(path, line, -1,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    S_IRUSR | S_IWUSR, error) &&
           (fsync(store->directory) == 0 || rv_trouble_system(store->folder, errno, error));
}

static gboolean fill_empty(RvStore *store, GError **error)
{
    if (!rv_store_lacks(store, RV_URL_FILE)) {
        g_set_error(error, RV_ERROR, RV_ERROR_STORE,
                    "The database %s is empty, but the data folder %s has used one that was not. "
                    "Correct the URL, or restore the database. Or set RPAV_HOME to a new folder, "
                    "which will not know which rows were already entered.",
                    rv_database_get_name(store->database), store->folder);
        return FALSE;
    }
    g_autofree char *outside = rv_store_chosen_key_file();
    const char *file = outside ? outside : RV_KEY_FILE;
    g_autoptr(RvSealKey) key =
        !rv_store_lacks(store, file) || rv_key_create(store->folder, file, error)
            ? rv_key_read(store->folder, file, error)
            : NULL;
    RvStore first = { store->folder, store->database, key };
    return key && rv_schema_fill(store->database, error) &&
           rv_store_note_key(&first, key, file, error) && rv_store_begin_audit(&first, error);
}

/* Of machines that start together, those that come second find the tables made. */
static gboolean set_up_once(RvStore *store, GError **error)
{
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    gboolean is_empty = FALSE;
    return transaction && rv_schema_survey(store->database, &is_empty, error) &&
           (!is_empty || (fill_empty(store, error) && rv_transaction_commit(transaction, error)));
}

static int read_or_make_schema(RvStore *store, GError **error)
{
    g_autoptr(GError) trouble = NULL;
    int version = rv_schema_read_version(store->database, &trouble);
    if (g_error_matches(trouble, RV_ERROR, RV_ERROR_UNREACHABLE))
        g_propagate_error(error, g_steal_pointer(&trouble));
    else if (!version && set_up_once(store, error))
        version = rv_schema_read_version(store->database, error);
    return version;
}

/* While this machine was cut off, the key may have changed: the ledger would then know no row. */
static gboolean admit_again(gpointer data, GError **error)
{
    RvStore *store = data;
    return rv_schema_read_version(store->database, error) && rv_store_check_key(store, error);
}

static gboolean refuse_second_ledger(const RvStore *store, GError **error)
{
    if (rv_store_lacks(store, RV_URL_FILE))
        g_set_error(error, RV_ERROR, RV_ERROR_STORE,
                    "The data folder %s has a database of its own, whose rows PostgreSQL would not "
                    "know. Move it with \"rpav migrate URL\", or set RPAV_HOME to another folder.",
                    store->folder);
    else
        g_set_error(error, RV_ERROR, RV_ERROR_STORE,
                    "The data folder %s is between SQLite and PostgreSQL, so neither is used. Run "
                    "\"rpav migrate\" again, with the URL that its " RV_URL_FILE " holds.",
                    store->folder);
    return FALSE;
}

int rv_store_connect(RvStore *store, const char *url, GError **error)
{
    if (!rv_store_lacks(store, RV_DATABASE_FILE))
        return refuse_second_ledger(store, error);
    g_autofree char *recalled = url ? NULL : rv_store_recall_url(store, error);
    store->database = url || recalled ? rv_database_connect(url ? url : recalled, error) : NULL;
    int version = store->database ? read_or_make_schema(store, error) : 0;
    if (!version)
        return 0;
    g_autoptr(GError) trouble = NULL;
    if (!rv_store_load_key(store, version, &trouble)) {
        g_set_error(error, trouble->domain, trouble->code, "%s%s", trouble->message,
                    trouble->code == RV_ERROR_UNREACHABLE
                        ? ""
                        : " All the machines of a database need the same key: \"rpav key\", on one "
                          "that works, says which file to copy.");
        return 0;
    }
    rv_database_set_admission(store->database, admit_again, store);
    /* Failure is borne: a folder that cannot be written cannot get a second ledger either. */
    if (url && rv_store_lacks(store, RV_URL_FILE))
        rv_store_remember_url(store, url, NULL);
    return version;
}

void rv_store_keep_connections(void)
{
    rv_database_keep_connections();
}

const char *rv_store_get_shared_name(const RvStore *store)
{
    return rv_database_engine(store->database) == RV_POSTGRES
               ? rv_database_get_name(store->database)
               : NULL;
}

gboolean rv_store_check_server(RvStore *store, GError **error)
{
    static const struct {
        const char *sql, *fault;
    } risks[] = {
        { "SELECT 1 WHERE current_setting('fsync') = 'off'",
          "runs with fsync off, so that a power cut could make it forget a row that was entered. "
          "Turn fsync on" },
        { "SELECT 1 FROM pg_stat_ssl WHERE pid = pg_backend_pid() AND NOT ssl"
          " AND NOT (inet_client_addr() << '127.0.0.0/8' OR inet_client_addr() = '::1')",
          "is reached across the network without TLS. Give its server a certificate, and add "
          "sslmode=verify-full to the URL" },
    };
    const char *name = rv_store_get_shared_name(store);
    for (gsize i = 0; name && i < G_N_ELEMENTS(risks); i++) {
        g_autoptr(RvResult) found =
            rv_database_query(store->database, &(RvQuery){ risks[i].sql }, error);
        if (found && rv_result_count(found) > 0)
            g_set_error(error, RV_ERROR, RV_ERROR_STORE, "The database %s %s.", name,
                        risks[i].fault);
        if (!found || rv_result_count(found) > 0)
            return FALSE;
    }
    return TRUE;
}
