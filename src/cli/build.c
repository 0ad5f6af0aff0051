#include "cli/cli.h"

#include "learn/learn.h"

static RvFrame *read_picture(gpointer store, const char *id, GError **error)
{
    return rv_store_read_picture(store, id, error);
}

static GPtrArray *load_sessions(RvStore *store, const char *name, GError **error)
{
    g_auto(GStrv) recordings = rv_store_list_recordings(store, name, error);
    if (!recordings)
        return NULL;
    g_autoptr(GPtrArray) sessions =
        g_ptr_array_new_with_free_func((GDestroyNotify)rv_raw_session_free);
    for (char **id = recordings; *id; id++) {
        RvRawSession *session = rv_raw_session_load(store, *id, error);
        if (!session)
            return NULL;
        g_ptr_array_add(sessions, session);
    }
    return g_steal_pointer(&sessions);
}

gboolean rv_cli_build(const char *name, const RvSheet *rows, gboolean json, GError **error)
{
    g_autoptr(RvStore) store = rv_cli_open_store(error);
    g_autoptr(GPtrArray) sessions = store ? load_sessions(store, name, error) : NULL;
    g_autoptr(RvReader) reader = sessions ? rv_cli_open_reader(error) : NULL;
    if (!reader)
        return FALSE;
    RvLearnInput input = { name, sessions, rows, reader, read_picture, store };
    g_autoptr(RvWorkflow) workflow = rv_learn(&input, error);
    if (!workflow)
        return FALSE;
    g_autoptr(json_t) document = rv_workflow_to_json(workflow);
    int version = rv_store_add_version(store, name, document, error);
    if (version > 0)
        rv_cli_print_workflow(workflow, version, json);
    return version > 0;
}

RvExit rv_command_build(int argc, char **argv, GError **error)
{
    g_autofree char *path = NULL;
    g_autofree char *encoding = NULL;
    gboolean json = FALSE;
    const GOptionEntry options[] = {
        { "data", 0, 0, G_OPTION_ARG_FILENAME, &path,
          "A CSV file with one row for each demonstration, in order", "FILE" },
        RV_CLI_ENCODING_OPTION(&encoding),
        { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print the workflow as JSON" },
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "NAME",
                      "Turns the demonstrations of NAME into a new version of its workflow, and "
                      "prints the steps.\n"
                      "Without --data, the values that were typed become named variables.",
                      options, error))
        return RV_EXIT_USAGE;
    g_autoptr(RvSheet) rows = path ? rv_sheet_read(path, encoding, error) : NULL;
    return (rows || !path) && rv_cli_build(argv[1], rows, json, error) ? RV_EXIT_OK : RV_EXIT_ERROR;
}
