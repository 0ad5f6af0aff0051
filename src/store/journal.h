/* journal.h: the row ledger, which keeps a row from being entered twice, and the signatures
 * that a run leaves for the next.
 *
 * Design: a row is known by a keyed hash of its identity, across files and runs. Taking a row
 * raises its lease number, and only the holder of the newest lease can change the row. Every call
 * is on the disk, synced, when it returns. */
#pragma once

#include "base/base.h"

typedef enum {
    RV_ROW_DONE,      /* the end of the workflow was seen */
    RV_ROW_FAILED,    /* nothing was saved */
    RV_ROW_UNCERTAIN, /* a possible write was sent and its result was not seen */
    RV_ROW_SKIPPED,   /* not started */
} RvRowStatus;

/* "done", "failed", "uncertain" or "skipped". */
const char *rv_row_status_name(RvRowStatus status);

typedef enum {
    RV_TAKE_GRANTED,   /* new, failed before, or cut short before any possible write */
    RV_TAKE_DONE,      /* entered before */
    RV_TAKE_UNCERTAIN, /* ended uncertain, or cut short after a possible write */
    RV_TAKE_ERROR,
} RvTake;

/* How far a row has got, for the run that comes after a kill. */
typedef struct {
    json_t *notes;
    RvFrame *frame; /* or NULL */
} RvProgress;

void rv_progress_clear(RvProgress *progress);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RvProgress, rv_progress_clear)

typedef struct RvJournal RvJournal;

/* A journal holds one row at a time: the last one granted. */
typedef struct {
    /* `identity` is the text that makes two rows the same. `again` grants it whatever its past. */
    RvTake (*take)(RvJournal *journal, const char *identity, gboolean again, GError **error);
    /* Must have succeeded before the input of a possible write is sent, and may come before any
     * later input too. `progress` replaces the row's last, and may be NULL. */
    gboolean (*announce_write)(RvJournal *journal, const char *step_id, const RvProgress *progress,
                               GError **error);
    /* The identity of the latest row that was cut short after announcing its progress; NULL, with
     * no error, if there is none. */
    char *(*find_cut)(RvJournal *journal, RvProgress *progress, GError **error);
    /* Holds that row, which stays one that has announced a write. */
    gboolean (*take_up)(RvJournal *journal, const char *identity, GError **error);
    /* Ends the row. `screenshot` may be NULL; if not, *picture_id is set to its id. */
    gboolean (*settle)(RvJournal *journal, RvRowStatus status, const char *reason,
                       const RvFrame *screenshot, char **picture_id, GError **error);
    /* What was last remembered for a step of this workflow; NULL, with no error, if nothing was.
     * Neither this nor `remember` needs a row, and both serve only the deployed version. */
    GBytes *(*recall)(RvJournal *journal, const char *step_id, GError **error);
    /* Replaces it. */
    gboolean (*remember)(RvJournal *journal, const char *step_id, GBytes *signatures,
                         GError **error);
    /* What was read out for the row, until it is taken again. */
    gboolean (*keep_results)(RvJournal *journal, const json_t *results, GError **error);
    /* For any row; NULL, with no error, if none were kept. */
    json_t *(*recall_results)(RvJournal *journal, const char *identity, GError **error);
    /* An object: the identity of each row that is done, to true, or may be, to false. */
    json_t *(*list_entered)(RvJournal *journal, GError **error);
    /* The same, but only what other runs have entered about since the last call of either. */
    json_t *(*list_news)(RvJournal *journal, GError **error);
    void (*destroy)(RvJournal *journal);
} RvJournalOps;

struct RvJournal {
    const RvJournalOps *ops;
};

static inline void rv_journal_free(RvJournal *journal)
{
    journal->ops->destroy(journal);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvJournal, rv_journal_free)
