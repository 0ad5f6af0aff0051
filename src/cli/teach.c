#include "cli/lessons.h"

#include "learn/learn.h"

#include <stdio.h>

static const char description[] =
    "Replaces one step of NAME, in a new version. Bring the application to where that step is "
    "due,\n"
    "start this, do the step alone, and stop with Ctrl-C or " RV_HOT_KEY ". It is really done:\n"
    "a step that saves will save.";

static gboolean check_step(const RvWorkflow *workflow, int number, GError **error)
{
    const RvStep *step = rv_workflow_get_step(workflow, number - 1);
    if (step && step->action != RV_ACTION_SCROLL && step->action != RV_ACTION_HOVER &&
        !rv_action_only_reads(step->action))
        return TRUE;
    g_set_error(error, RV_ERROR, RV_ERROR_USAGE,
                "--step takes the number of a click, a drag, a key or a text, as \"rpav show\" "
                "gives it: from 1 to %u.",
                workflow->steps->len);
    return FALSE;
}

static RvWorkflow *learn_lesson(RvStore *store, const char *name, const RvSheet *row,
                                GError **error)
{
    g_autoptr(RvRawSession) work = rv_lessons_load_work(store, name, error);
    g_autoptr(RvReader) reader = work ? rv_library_open_reader(error) : NULL;
    g_autoptr(GPtrArray) sessions = g_ptr_array_new();
    g_ptr_array_add(sessions, work);
    RvLearnInput input = { name, sessions, row, reader, rv_cli_read_picture, store };
    return reader ? rv_learn(&input, error) : NULL;
}

/* The row that failed last is likely still in the form, and showing a write saves it. */
static gboolean doubt_last_failure(RvStore *store, const char *name, int version, GError **error)
{
    g_autoptr(GArray) stopped = rv_store_list_exceptions(store, name, error);
    const RvException *last =
        stopped && stopped->len > 0 ? &g_array_index(stopped, RvException, stopped->len - 1) : NULL;
    if (!last || last->status != RV_ROW_FAILED)
        return stopped != NULL;
    fputs("rpav: this step may save the row that failed last, which is now uncertain: settle it "
          "with \"rpav review\".\n",
          stderr);
    g_autoptr(RvJournal) journal = rv_store_open_journal(store, name, version, error);
    return journal && rv_lessons_note_row(journal, last->identity, RV_ROW_UNCERTAIN,
                                          "It failed, and then a step that saves was shown again: "
                                          "check it in the application.",
                                          error);
}

static gboolean teach(RvStore *store, RvWorkflow *workflow, int version, int number,
                      const RvSheet *row, const char *screen_spec, GError **error)
{
    const RvStep *step = rv_workflow_get_step(workflow, number - 1);
    gboolean was_a_write = step->possible_write;
    if (was_a_write && !doubt_last_failure(store, workflow->name, version, error))
        return FALSE;
    g_autofree char *words = rv_step_describe(step);
    fprintf(stderr, "rpav: show only what replaces step %d: %s.\n", number, words);
    g_autoptr(RvWorkflow) lesson = rv_cli_record(workflow->name, RV_SHOWS_WORK, screen_spec, error)
                                       ? learn_lesson(store, workflow->name, row, error)
                                       : NULL;
    g_autofree char *cause = g_strdup_printf("step %d was taught again.", number);
    return lesson && rv_workflow_reteach(workflow, number - 1, lesson, error) &&
           rv_library_describe_targets(store, workflow, error) &&
           (was_a_write == step->possible_write ||
            doubt_last_failure(store, workflow->name, version, error)) &&
           rv_cli_print_version(store, workflow->name,
                                rv_library_add(store, workflow, (RvMaking){ cause }, error), FALSE,
                                error);
}

RvExit rv_command_teach(int argc, char **argv, GError **error)
{
    int number = 0;
    g_auto(GStrv) assignments = NULL;
    g_autofree char *screen_spec = NULL;
    const GOptionEntry options[] = {
        { "step", 0, 0, G_OPTION_ARG_INT, &number, "Its number, as \"rpav show\" gives it", "N" },
        { "set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &assignments,
          "A value that you will type or choose; repeat it for each", "NAME=VALUE" },
        RV_CLI_SCREEN_OPTION(screen_spec, "to watch"),
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "NAME", description, options, error))
        return RV_EXIT_USAGE;
    g_autoptr(RvSheet) row =
        assignments ? rv_sheet_from_assignments((const char *const *)assignments, error) : NULL;
    g_autoptr(RvStore) store = row || !assignments ? rv_store_open_default(error) : NULL;
    int version = RV_DEPLOYED;
    g_autoptr(RvWorkflow) workflow =
        store ? rv_library_load(store, argv[1], &version, error) : NULL;
    if (!workflow || !check_step(workflow, number, error) ||
        !rv_lessons_drop_work(store, argv[1], error))
        return RV_EXIT_ERROR;
    gboolean is_taught = teach(store, workflow, version, number, row, screen_spec, error);
    return rv_lessons_drop_work(store, argv[1], is_taught ? error : NULL) && is_taught
               ? RV_EXIT_OK
               : RV_EXIT_ERROR;
}
