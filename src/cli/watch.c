#include "cli/lessons.h"

#include "learn/shadow.h"
#include "run/batch.h"

#include <stdio.h>

static const char description[] =
    "Watches you work, and sends nothing. When you stop it, with Ctrl-C or " RV_HOT_KEY ",\n"
    "it tells how many of your steps NAME would have taken, and learns those that it lacks.\n"
    "With --data it knows the rows, in any order, and no later run enters them again.";

typedef struct {
    RvTrust trust;
    RvJournal *journal;
    const RvSheet *sheet; /* or NULL */
    const RvBatch *batch; /* likewise */
} Watch;

static gboolean keep_signatures(const Watch *watch, const GArray *sightings, GError **error)
{
    RvJournal *journal = watch->journal;
    for (guint i = 0; i < sightings->len; i++) {
        const RvSighting *sighting = &g_array_index(sightings, RvSighting, i);
        g_autoptr(GBytes) kept = journal->ops->recall(journal, sighting->step->id, NULL);
        g_autoptr(GArray) signatures = rv_signatures_from_bytes(kept);
        rv_signatures_add(signatures, &sighting->signature);
        g_autoptr(GBytes) bytes = rv_signatures_to_bytes(signatures);
        if ((!kept || !g_bytes_equal(kept, bytes)) &&
            !journal->ops->remember(journal, sighting->step->id, bytes, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean note_in_ledger(const Watch *watch, const RvWatchedRow *row, GError **error)
{
    gboolean is_done = row->is_whole && row->is_faithful;
    g_autofree char *identity = rv_batch_identity(watch->batch, row->row);
    return rv_lessons_note_row(watch->journal, identity, is_done ? RV_ROW_DONE : RV_ROW_UNCERTAIN,
                               is_done ? "Entered by a person."
                                       : "A person entered this row, or one like it, in another "
                                         "way or in part: check it in the application.",
                               error);
}

static void print_row(const Watch *watch, const RvWatchedRow *row)
{
    if (row->row >= 0)
        printf("Row %u", rv_batch_number(watch->batch, row->row));
    else
        fputs(watch->batch ? "A row that cannot be told, so that a run may enter it again"
                           : "A row",
              stdout);
    printf(": %d of %d steps predicted%s.\n", row->score.accepted, row->score.proposed,
           row->is_whole ? "" : ", and left unfinished");
}

static gboolean take_in(Watch *watch, const RvRawSession *work, const GArray *watched,
                        GError **error)
{
    const RvStanding *standing = &watch->trust.standing;
    g_autoptr(GArray) lessons = g_array_new(FALSE, FALSE, sizeof(RvLessonRow));
    RvScore score = { 0 };
    for (guint i = 0; i < watched->len; i++) {
        const RvWatchedRow *row = &g_array_index(watched, RvWatchedRow, i);
        print_row(watch, row);
        if (row->row >= 0 && row->has_written && !note_in_ledger(watch, row, error))
            return FALSE;
        score.proposed += row->score.proposed;
        score.accepted += row->score.accepted;
        gboolean is_wanted =
            standing->demonstrations + (int)lessons->len < standing->thresholds.demonstrations;
        RvLessonRow lesson = { row->began_ms, row->ended_ms };
        if (row->row >= 0) {
            lesson.row = rv_batch_number(watch->batch, row->row);
            lesson.last_row = rv_batch_number(watch->batch, row->row + 1) - 1;
        }
        if (row->is_whole && (row->has_news || is_wanted))
            g_array_append_val(lessons, lesson);
    }
    printf("%u row(s) watched: %d of %d steps predicted.\n", watched->len, score.accepted,
           score.proposed);
    return rv_trust_change(&watch->trust, rv_trust_add_predictions, &score, error) &&
           rv_lessons_learn(&watch->trust, work, lessons, watch->sheet, error);
}

static GPtrArray *list_rows(const Watch *watch, GError **error)
{
    g_autoptr(json_t) entered = watch->journal->ops->list_entered(watch->journal, error);
    GPtrArray *rows =
        entered ? g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref) : NULL;
    for (guint i = 0; rows && i < rv_batch_size(watch->batch); i++) {
        g_autofree char *identity = rv_batch_identity(watch->batch, i);
        g_ptr_array_add(rows, json_object_get(entered, identity)
                                  ? g_ptr_array_new()
                                  : rv_batch_values(watch->batch, i));
    }
    return rows;
}

static gboolean look_through(Watch *watch, GError **error)
{
    const RvWorkflow *workflow = watch->trust.workflow;
    RvStore *store = watch->trust.store;
    g_autoptr(RvRawSession) work = rv_lessons_load_work(store, workflow->name, error);
    g_autoptr(RvReader) reader = work ? rv_library_open_reader(error) : NULL;
    if (!reader)
        return FALSE;
    g_autoptr(GPtrArray) sessions = g_ptr_array_new();
    g_ptr_array_add(sessions, work);
    RvLearnInput input = { workflow->name, sessions, NULL, reader, rv_cli_read_picture, store };
    g_autoptr(GPtrArray) rows = watch->batch ? list_rows(watch, error) : NULL;
    if (watch->batch && !rows)
        return FALSE;
    g_autoptr(GArray) sightings = g_array_new(FALSE, FALSE, sizeof(RvSighting));
    g_autoptr(GArray) watched = rv_shadow(workflow, &input, rows, sightings, error);
    return watched && keep_signatures(watch, sightings, error) &&
           take_in(watch, work, watched, error);
}

RvExit rv_command_watch(int argc, char **argv, GError **error)
{
    g_auto(RvData) data = { 0 };
    g_autofree char *screen_spec = NULL;
    const GOptionEntry options[] = {
        RV_CLI_DATA_OPTIONS(data, "The rows that you will enter"),
        RV_CLI_SCREEN_OPTION(screen_spec, "to watch"),
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "NAME", description, options, error))
        return RV_EXIT_USAGE;
    int version = RV_DEPLOYED;
    g_autoptr(RvSheet) sheet = NULL;
    if (!rv_cli_read_data(argv[1], &data, &sheet, error))
        return RV_EXIT_ERROR;
    g_autoptr(RvStore) store = rv_store_open_default(error);
    g_autoptr(RvWorkflow) workflow =
        store ? rv_library_load_linked(store, argv[1], &version, error) : NULL;
    if (!workflow || !rv_library_fetch_secrets(store, workflow, error))
        return RV_EXIT_ERROR;
    g_autoptr(RvBatch) batch = sheet ? rv_batch_new(workflow, sheet, error) : NULL;
    g_autoptr(RvJournal) journal =
        batch || !sheet ? rv_store_open_journal(store, argv[1], version, error) : NULL;
    Watch watch = { .journal = journal, .sheet = sheet, .batch = batch };
    if (!journal || !rv_trust_open(&watch.trust, store, workflow, error) ||
        !rv_lessons_drop_work(store, argv[1], error))
        return RV_EXIT_ERROR;
    gboolean is_watched =
        rv_cli_record(argv[1], RV_SHOWS_WORK, screen_spec, error) && look_through(&watch, error);
    return rv_lessons_drop_work(store, argv[1], is_watched ? error : NULL) && is_watched
               ? RV_EXIT_OK
               : RV_EXIT_ERROR;
}
