/* ledger.c: the office's journal, in memory. tests/store holds the real one to the same rules. */
#include "run/office.h"

typedef struct {
    char *identity;
    RvTake past;
    gboolean has_written;
    RvProgress progress;
    json_t *results;
} Entry;

static void free_entry(gpointer data)
{
    Entry *entry = data;
    g_free(entry->identity);
    rv_progress_clear(&entry->progress);
    json_decref(entry->results);
    g_free(entry);
}

GPtrArray *office_new_ledger(void)
{
    return g_ptr_array_new_with_free_func(free_entry);
}

static Entry *find(const Office *office, const char *identity)
{
    for (guint i = 0; i < office->ledger->len; i++)
        if (g_str_equal(((Entry *)office->ledger->pdata[i])->identity, identity))
            return office->ledger->pdata[i];
    return NULL;
}

/* Called before a change, and after it. */
static gboolean pass_point(Office *office, GError **error)
{
    office->journal_points += !office->is_killed;
    office->is_killed |= office->journal_points == office->mishaps.kill_at && !office->is_killed;
    gboolean is_full =
        office->mishaps.fill_disk_at > 0 && office->journal_points >= office->mishaps.fill_disk_at;
    if (office->is_killed || is_full)
        g_set_error_literal(error, RV_ERROR, RV_ERROR_STORE, "The disk is full.");
    return !office->is_killed && !is_full;
}

static RvTake take(RvJournal *journal, const char *identity, gboolean again, GError **error)
{
    Office *office = OFFICE_OF(journal);
    Entry *entry = find(office, identity);
    if (entry && entry->past != RV_TAKE_GRANTED && !again)
        return entry->past;
    if (!pass_point(office, error))
        return RV_TAKE_ERROR;
    if (!entry) {
        entry = g_new0(Entry, 1);
        entry->identity = g_strdup(identity);
        g_ptr_array_add(office->ledger, entry);
    }
    for (guint i = 0; i < office->ledger->len; i++)
        rv_progress_clear(&((Entry *)office->ledger->pdata[i])->progress);
    entry->has_written = FALSE;
    office->taken = entry;
    return pass_point(office, error) ? RV_TAKE_GRANTED : RV_TAKE_ERROR;
}

static gboolean announce_write(RvJournal *journal, const char *step_id G_GNUC_UNUSED,
                               const RvProgress *progress, GError **error)
{
    Office *office = OFFICE_OF(journal);
    Entry *entry = office->taken;
    if (office->mishaps.journal_is_full) {
        g_set_error_literal(error, RV_ERROR, RV_ERROR_STORE, "The disk is full.");
        return FALSE;
    }
    if (!pass_point(office, error))
        return FALSE;
    entry->past = RV_TAKE_UNCERTAIN;
    entry->has_written = office->is_announced = TRUE;
    rv_progress_clear(&entry->progress);
    if (progress)
        entry->progress = (RvProgress){ json_deep_copy(progress->notes),
                                        progress->frame ? rv_frame_ref(progress->frame) : NULL };
    return pass_point(office, error);
}

static char *find_cut(RvJournal *journal, RvProgress *progress, GError **error G_GNUC_UNUSED)
{
    const GPtrArray *ledger = OFFICE_OF(journal)->ledger;
    for (guint i = ledger->len; i-- > 0;) {
        const Entry *entry = ledger->pdata[i];
        if (entry->progress.notes) {
            *progress =
                (RvProgress){ json_deep_copy(entry->progress.notes),
                              entry->progress.frame ? rv_frame_ref(entry->progress.frame) : NULL };
            return g_strdup(entry->identity);
        }
    }
    return NULL;
}

static gboolean take_up(RvJournal *journal, const char *identity, GError **error)
{
    Office *office = OFFICE_OF(journal);
    office->taken = find(office, identity);
    return pass_point(office, error);
}

static gboolean settle(RvJournal *journal, RvRowStatus status, const char *reason G_GNUC_UNUSED,
                       const RvFrame *screenshot G_GNUC_UNUSED, char **picture_id G_GNUC_UNUSED,
                       GError **error)
{
    Office *office = OFFICE_OF(journal);
    Entry *entry = office->taken;
    if (!pass_point(office, error))
        return FALSE;
    rv_progress_clear(&entry->progress);
    entry->past = status == RV_ROW_DONE ? RV_TAKE_DONE
                  : status == RV_ROW_UNCERTAIN || (status == RV_ROW_SKIPPED && entry->has_written)
                      ? RV_TAKE_UNCERTAIN
                      : RV_TAKE_GRANTED;
    return pass_point(office, error);
}

static GBytes *recall(RvJournal *journal, const char *step_id, GError **error G_GNUC_UNUSED)
{
    GBytes *bytes = g_hash_table_lookup(OFFICE_OF(journal)->signatures, step_id);
    return bytes ? g_bytes_ref(bytes) : NULL;
}

static gboolean remember(RvJournal *journal, const char *step_id, GBytes *signatures,
                         GError **error G_GNUC_UNUSED)
{
    if (!OFFICE_OF(journal)->is_killed)
        g_hash_table_insert(OFFICE_OF(journal)->signatures, g_strdup(step_id),
                            g_bytes_ref(signatures));
    return TRUE;
}

static gboolean keep_results(RvJournal *journal, const json_t *results, GError **error)
{
    Office *office = OFFICE_OF(journal);
    Entry *entry = office->taken;
    if (!pass_point(office, error))
        return FALSE;
    json_decref(entry->results);
    entry->results = json_deep_copy(results);
    return TRUE;
}

static json_t *recall_results(RvJournal *journal, const char *identity,
                              GError **error G_GNUC_UNUSED)
{
    const Entry *entry = find(OFFICE_OF(journal), identity);
    return entry ? json_deep_copy(entry->results) : NULL;
}

static json_t *list_entered(RvJournal *journal, GError **error G_GNUC_UNUSED)
{
    const GPtrArray *ledger = OFFICE_OF(journal)->ledger;
    json_t *entered = json_object();
    for (guint i = 0; i < ledger->len; i++) {
        const Entry *entry = ledger->pdata[i];
        if (entry->past != RV_TAKE_GRANTED)
            json_object_set_new(entered, entry->identity,
                                json_boolean(entry->past == RV_TAKE_DONE));
    }
    return entered;
}

/* The office has one robot. */
static json_t *list_news(RvJournal *journal G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    return json_object();
}

const RvJournalOps OFFICE_JOURNAL = { .take = take,
                                      .announce_write = announce_write,
                                      .find_cut = find_cut,
                                      .take_up = take_up,
                                      .settle = settle,
                                      .recall = recall,
                                      .remember = remember,
                                      .keep_results = keep_results,
                                      .recall_results = recall_results,
                                      .list_entered = list_entered,
                                      .list_news = list_news };
