#include "cli/cli.h"

#include "cli/lessons.h"
#include "learn/learn.h"

#include <stdio.h>

static GPtrArray *load_sessions(RvStore *store, const char *name, RvRecordingKind kind,
                                GError **error)
{
    g_auto(GStrv) recordings = rv_store_list_recordings_of(store, name, kind, error);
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

static void add_lessons(GArray *lessons, const GPtrArray *sessions, gboolean is_business)
{
    for (guint i = 0; i < sessions->len; i++)
        g_array_append_vals(lessons, (&(RvErrorLesson){ sessions->pdata[i], is_business }), 1);
}

static gboolean add_rulings(GArray *rulings, GStrv gestures, RvNoiseReason reason, GError **error)
{
    for (char **gesture = gestures; gesture && *gesture; gesture++) {
        g_auto(GStrv) parts = g_strsplit(*gesture, ".", -1);
        guint64 numbers[2];
        if (g_strv_length(parts) != 2 ||
            !g_ascii_string_to_unsigned(parts[0], 10, 1, G_MAXINT, &numbers[0], NULL) ||
            !g_ascii_string_to_unsigned(parts[1], 10, 1, G_MAXINT, &numbers[1], NULL)) {
            g_set_error_literal(error, RV_ERROR, RV_ERROR_USAGE,
                                "--keep and --drop take a demonstration's number and a gesture's, "
                                "such as 2.5.");
            return FALSE;
        }
        RvNoise ruling = { (int)numbers[0], (int)numbers[1], 0, reason };
        g_array_append_val(rulings, ruling);
    }
    return TRUE;
}

/* What --keep and --drop say now, after what they said to earlier builds. */
static GArray *gather_rulings(const RvWorkflow *former, const RvBuildOptions *options,
                              GError **error)
{
    g_autoptr(GArray) rulings = g_array_new(FALSE, FALSE, sizeof(RvNoise));
    for (guint i = 0; former && i < former->noise->len; i++)
        if (g_array_index(former->noise, RvNoise, i).reason >= RV_NOISE_DROPPED)
            g_array_append_val(rulings, g_array_index(former->noise, RvNoise, i));
    return add_rulings(rulings, options->drop, RV_NOISE_DROPPED, error) &&
                   add_rulings(rulings, options->keep, RV_NOISE_KEPT, error)
               ? g_steal_pointer(&rulings)
               : NULL;
}

static void add_calls(RvWorkflow *workflow, const RvWorkflow *former, GStrv names,
                      gboolean is_opening)
{
    for (char **name = names; name && *name; name++)
        rv_workflow_add_call(workflow, *name, is_opening);
    for (guint i = 0; !names && former && i < former->calls->len; i++) {
        const RvCall *call = g_ptr_array_index(former->calls, i);
        if (call->is_opening == is_opening)
            rv_workflow_add_call(workflow, call->name, is_opening);
    }
}

static void set_business_key(RvWorkflow *workflow, const RvWorkflow *former, GStrv key)
{
    if (key || former) {
        g_strfreev(workflow->business_key);
        workflow->business_key = g_strdupv(key ? key : former->business_key);
    }
}

gboolean rv_cli_build(const char *name, const RvSheet *rows, const RvBuildOptions *options,
                      GError **error)
{
    g_autoptr(RvStore) store = rv_store_open_default(error);
    g_autoptr(GPtrArray) sessions = store ? load_sessions(store, name, RV_SHOWS_TASK, error) : NULL;
    g_autoptr(GPtrArray) refusals =
        sessions ? load_sessions(store, name, RV_SHOWS_BUSINESS_ERROR, error) : NULL;
    g_autoptr(GPtrArray) failures =
        refusals ? load_sessions(store, name, RV_SHOWS_SYSTEM_ERROR, error) : NULL;
    g_autoptr(RvSheet) joined = NULL;
    guint shown = sessions ? sessions->len : 0;
    if (!failures || !rv_lessons_add_corrections(store, name, rows, sessions, &joined, error))
        return FALSE;
    /* One that cannot be read is what a new build mends. */
    g_autoptr(RvWorkflow) former =
        options->afresh ? NULL
                        : rv_library_load(store, name,
                                          &(int){ options->draft ? RV_NEWEST : RV_DEPLOYED }, NULL);
    g_autoptr(GArray) rulings = gather_rulings(former, options, error);
    g_autoptr(RvReader) reader = rulings ? rv_library_open_reader(error) : NULL;
    if (!reader)
        return FALSE;
    g_autoptr(GArray) errors = g_array_new(FALSE, FALSE, sizeof(RvErrorLesson));
    add_lessons(errors, refusals, TRUE);
    add_lessons(errors, failures, FALSE);
    RvLearnInput input = {
        name, sessions, joined ? joined : rows, reader, rv_cli_read_picture, store, errors, rulings
    };
    g_autoptr(RvWorkflow) workflow = rv_learn(&input, error);
    if (!workflow)
        return FALSE;
    add_calls(workflow, former, options->first, TRUE);
    add_calls(workflow, former, options->then ? (char *[]){ options->then, NULL } : NULL, FALSE);
    set_business_key(workflow, former, options->key);
    g_autofree char *cause = g_strdup_printf("built from %u demonstration(s) and %u correction(s).",
                                             shown, sessions->len - shown);
    RvMaking making = { cause, TRUE, options->draft, RV_NEWEST };
    int version = rv_library_describe_targets(store, workflow, error) &&
                          rv_cli_keep_secrets(store, workflow, error)
                      ? rv_library_add(store, workflow, making, error)
                      : 0;
    if (version && options->is_from_work)
        fprintf(stderr, "rpav: version %d: %s \"rpav diff\" shows what is new.\n", version, cause);
    return version && rv_lessons_keep_shown_rows(store, name, rows, error) &&
           (options->is_from_work ||
            rv_cli_print_version(store, name, version, options->json, error));
}

static void clear_options(RvBuildOptions *options)
{
    g_strfreev(options->keep);
    g_strfreev(options->drop);
    g_strfreev(options->first);
    g_strfreev(options->key);
    g_free(options->then);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RvBuildOptions, clear_options)

RvExit rv_command_build(int argc, char **argv, GError **error)
{
    g_auto(RvData) data = { 0 };
    g_auto(RvBuildOptions) options = { 0 };
    gboolean same_rows = FALSE;
    const GOptionEntry entries[] = {
        RV_CLI_DATA_OPTIONS(
            data, "A spreadsheet with the rows that the demonstrations entered, in order"),
        { "keep", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.keep,
          "Make a step of a gesture that was taken for noise, such as 2.5", "GESTURE" },
        { "drop", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.drop, "Leave a gesture out",
          "GESTURE" },
        { "first", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.first,
          "Call this workflow, such as a login or a restart, whenever its screen shows before a "
          "row",
          "OTHER" },
        { "key", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.key,
          "Know a row by this column, and not by all of them; repeat it for several", "COLUMN" },
        { "then", 0, 0, G_OPTION_ARG_STRING, &options.then,
          "Call this workflow after each row, with its values and those read out", "OTHER" },
        { "afresh", 0, 0, G_OPTION_ARG_NONE, &options.afresh,
          "Forget what earlier builds were told" },
        { "same-rows", 0, 0, G_OPTION_ARG_NONE, &same_rows,
          "Without --data: use the rows that the last build was given" },
        { "draft", 0, 0, G_OPTION_ARG_NONE, &options.draft, "Do not deploy the new version" },
        { "json", 0, 0, G_OPTION_ARG_NONE, &options.json, "Print the workflow as JSON" },
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "NAME",
                      "Turns the demonstrations of NAME into a new version of its workflow, and "
                      "prints the steps.\n"
                      "Without --data, the values that were typed become named variables.",
                      entries, error))
        return RV_EXIT_USAGE;
    g_autoptr(RvSheet) rows = NULL;
    if (!rv_cli_read_data(argv[1], &data, &rows, error) ||
        (same_rows && !rows && !rv_lessons_recall_shown_rows(argv[1], &rows, error)))
        return RV_EXIT_ERROR;
    return rv_cli_build(argv[1], rows, &options, error) ? RV_EXIT_OK : RV_EXIT_ERROR;
}
