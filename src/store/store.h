/* store.h: the data folder, and all SQL.
 *
 * Design: ids are random; a workflow's versions never change; pictures, events, workflow documents
 * and row values are sealed by one API. Every call commits before it returns, or changes nothing;
 * but after RV_ERROR_UNREACHABLE it may have done either.
 * Threads: one thread at a time for each RvStore. Several processes may share a folder.
 * Ownership: the caller frees whatever is returned. */
#pragma once

#include "base/base.h"
#include "store/journal.h"
#include "store/people.h"
#include "store/queue.h"
#include "store/safety.h"

/* folder.c: RPAV_HOME, or "rpav" under XDG_DATA_HOME. */
char *rv_store_default_folder(void);

/* Creates the folder if need be, and migrates an older schema. The database is PostgreSQL's at
 * `url` or, if that is NULL, the one that the folder has used: SQLite at first. */
RvStore *rv_store_open_on(const char *folder, const char *url, GError **error);
RvStore *rv_store_open(const char *folder, GError **error);
/* The default folder, on RPAV_DATABASE if that is set. */
RvStore *rv_store_open_default(GError **error);
void rv_store_close(RvStore *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvStore, rv_store_close)

/* shared.c: for a process that opens the store often, before it starts threads. */
void rv_store_keep_connections(void);
/* What messages call its PostgreSQL database; NULL on SQLite. */
const char *rv_store_get_shared_name(const RvStore *store);
/* Fails if PostgreSQL's settings, or the way to it, put the data at risk. */
gboolean rv_store_check_server(RvStore *store, GError **error);

/* move.c: into an empty PostgreSQL database, which the folder then uses. */
gboolean rv_store_move(const char *folder, const char *url, GError **error);

/* check.c: reads every page, opens every seal and tries a write. The error tells the first fault.
 */
gboolean rv_store_check(RvStore *store, GError **error);

/* workflows.c */
typedef struct {
    char *name;
    int demonstrations;
    int version;    /* the newest, or 0 if it was never built */
    int deployed;   /* or 0 */
    gint64 changed; /* when last recorded or built, in seconds since 1970 */
} RvWorkflowSummary;

/* RvWorkflowSummary, by name, for each workflow that has a demonstration or a version. */
GArray *rv_store_list_workflows(RvStore *store, GError **error);

/* pictures.c: returns the picture's id. It goes when its recording does; evidence has a NULL
 * `recording_id`. */
char *rv_store_add_picture(RvStore *store, const char *recording_id, const RvFrame *frame,
                           GError **error);
RvFrame *rv_store_read_picture(RvStore *store, const char *picture_id, GError **error);

/* prototypes.c: a picture's embedding, as it was written; JSON's null if it has none. It goes when
 * the picture does, and none is kept for a picture that has gone. */
json_t *rv_store_read_prototype(RvStore *store, const char *picture_id, GError **error);
gboolean rv_store_write_prototype(RvStore *store, const char *picture_id, const json_t *prototype,
                                  GError **error);

/* recordings.c: returns the recording's id, and creates the workflow if the name is new. */
char *rv_store_add_recording(RvStore *store, const char *workflow, GError **error);
/* Stored as these numbers. */
typedef enum {
    RV_SHOWS_TASK,
    RV_SHOWS_BUSINESS_ERROR,
    RV_SHOWS_SYSTEM_ERROR,
    RV_SHOWS_CORRECTION, /* one row, watched or coached, that had something to teach */
    RV_SHOWS_WORK,       /* kept only until it has been looked through */
} RvRecordingKind;
/* Before its first event; it shows the task until then. */
gboolean rv_store_set_recording_kind(RvStore *store, const char *recording_id, RvRecordingKind kind,
                                     GError **error);
/* The rows that it entered, or those of all the demonstrations up to it. JSON's null if none were
 * kept. */
gboolean rv_store_keep_shown_rows(RvStore *store, const char *recording_id, const json_t *rows,
                                  GError **error);
json_t *rv_store_read_shown_rows(RvStore *store, const char *recording_id, GError **error);
gboolean rv_store_add_event(RvStore *store, const char *recording_id, const json_t *event,
                            GError **error);
/* The same for a keystroke whose `text` goes to the vault, until it is revealed. */
gboolean rv_store_add_hidden_event(RvStore *store, const char *recording_id, const json_t *event,
                                   GError **error);
/* Moves the texts of the events from `first` to just before `end` out of the vault. */
gboolean rv_store_reveal_events(RvStore *store, const char *recording_id, guint first, guint end,
                                GError **error);
/* A JSON array of what was added, in order. An event whose text is in the vault is `hidden`. */
json_t *rv_store_read_events(RvStore *store, const char *recording_id, GError **error);
/* Keeps the first `count` events. */
gboolean rv_store_trim_events(RvStore *store, const char *recording_id, guint count,
                              GError **error);
/* A workflow left with no recording and no version goes too. */
gboolean rv_store_remove_recording(RvStore *store, const char *recording_id, GError **error);
/* Ids of the recordings that hold an event, oldest first. RV_ERROR_NOT_FOUND for an unknown
 * name. */
GStrv rv_store_list_recordings_of(RvStore *store, const char *workflow, RvRecordingKind kind,
                                  GError **error);

static inline GStrv rv_store_list_recordings(RvStore *store, const char *workflow, GError **error)
{
    return rv_store_list_recordings_of(store, workflow, RV_SHOWS_TASK, error);
}

/* versions.c. Only one version is deployed, and runs; one that never was is a draft. */
enum { RV_DEPLOYED = 0, RV_NEWEST = -1 };

/* Deploys it too. Returns its number, from 1, or 0 on error. */
int rv_store_add_version(RvStore *store, const char *workflow, const json_t *document,
                         GError **error);
/* RV_ERROR_CONFLICT unless `after` is the newest version, or is RV_NEWEST. */
int rv_store_add_draft(RvStore *store, const char *workflow, const json_t *document, int after,
                       GError **error);
gboolean rv_store_deploy(RvStore *store, const char *workflow, int number, GError **error);
/* *number may be one of the two above, and is then set; NULL is RV_DEPLOYED. RV_ERROR_NOT_FOUND for
 * an unknown name or version. */
json_t *rv_store_read_version(RvStore *store, const char *workflow, int *number, GError **error);

/* standings.c: returns a new standing from the former, which is an empty object at first. It may
 * add objects to `history`, an array; each names its `event`, gets its `time`, in seconds since
 * 1970, and goes to the audit log too. */
typedef json_t *(*RvStandingChange)(json_t *former, json_t *history, gpointer data);
gboolean rv_store_change_standing(RvStore *store, const char *workflow, RvStandingChange change,
                                  gpointer data, GError **error);
json_t *rv_store_read_standing(RvStore *store, const char *workflow, GError **error);
/* A JSON array, oldest first. */
json_t *rv_store_read_history(RvStore *store, const char *workflow, GError **error);

/* ledger.c: the journal of a workflow, for a run of one of its versions. The store must outlive it.
 */
RvJournal *rv_store_open_journal(RvStore *store, const char *workflow, int version, GError **error);

/* exceptions.c: a row that needs a person. */
typedef struct {
    char *id;
    RvRowStatus status; /* failed or uncertain */
    char *identity;     /* as the journal was given it */
    char *reason;       /* NULL if a kill cut it short, or a run is entering it now */
    char *picture_id;   /* or NULL */
    gint64 changed;     /* in seconds since 1970 */
    gint64 lease;
    json_t *results; /* or NULL */
} RvException;

/* RvException, oldest first. */
GArray *rv_store_list_exceptions(RvStore *store, const char *workflow, GError **error);
/* As a person found it. Does nothing, and says so, if a run has taken the row since it was listed.
 */
gboolean rv_store_settle_exception(RvStore *store, const RvException *exception, RvRowStatus status,
                                   GError **error);

/* Keeps its `results` as they now are, on the same terms, and takes `review`, for the audit log. */
gboolean rv_store_change_results(RvStore *store, RvException *exception, json_t *review,
                                 GError **error);

/* offers.c: what healed a step, for a person to make part of the workflow. It replaces the step's
 * last, and is dropped unless `version` is the deployed one. */
gboolean rv_store_add_offer(RvStore *store, const char *workflow, int version, const char *step_id,
                            const json_t *offer, GError **error);
/* An object: a step's id to its offer. */
json_t *rv_store_read_offers(RvStore *store, const char *workflow, GError **error);
gboolean rv_store_drop_offers(RvStore *store, const char *workflow, GError **error);

/* outcomes.c: a row that was started. It is kept in clear, so it holds no row's values. */
typedef struct {
    RvRowStatus status;
    gint64 ms;
    int heals, freezes;
    const char *picture_id; /* of its last screen, by which `film` is found; both may be NULL */
    const json_t *film;
} RvRowFacts;

gboolean rv_store_add_outcome(RvStore *store, const char *workflow, const RvRowFacts *facts,
                              GError **error);
/* An empty array if there is none. */
json_t *rv_store_read_film(RvStore *store, const char *picture_id, GError **error);
/* A JSON array of the days that had a row, among the `most` up to the latest, oldest first: `day`,
 * `last` (in seconds since 1970), `done`, `failed`, `uncertain`, `heals`, `freezes`, and `done_ms`
 * for all that were done. */
json_t *rv_store_sum_up_days(RvStore *store, const char *workflow, int most, GError **error);

/* A JSON array of the outcomes from `from` to just before `until`, in groups that share
 * a `workflow`, a `status` and their `seconds`, rounded up: `rows`, `ms`, `heals` and `freezes`. */
json_t *rv_store_total_outcomes(RvStore *store, gint64 from, gint64 until, GError **error);

/* visual.c: a picture and its vector, in clear, for other programs. */
typedef struct {
    const char *space;
    float *values;
    guint count;
} RvVisual;

/* Returns its id, made of `step_id` and the time. */
char *rv_store_add_visual(RvStore *store, const char *step_id, const RvVisual *vector,
                          const RvFrame *picture, GError **error);
/* Fills the values. RV_ERROR_CONFLICT if those that are stored are of another space. */
gboolean rv_store_read_visual(RvStore *store, const char *id, const RvVisual *vector,
                              GError **error);
/* For an id that was read. */
gboolean rv_store_replace_visual(RvStore *store, const char *id, const RvVisual *vector,
                                 GError **error);
GBytes *rv_store_read_visual_picture(RvStore *store, const char *id, GError **error); /* a PNG */
GStrv rv_store_list_visuals(RvStore *store);
#define RV_VISUAL_PICTURE_SUFFIX "_ref.png"

/* runs.c: makes this process one that rv_store_list_runs gives, until it ends or closes the store.
 */
gboolean rv_store_enlist_run(RvStore *store, GError **error);
/* A GArray of GPid. */
GArray *rv_store_list_runs(RvStore *store);

/* Adds a line to freeze_events.jsonl. It is not sealed, so it must hold no row's values. */
gboolean rv_store_log_freeze(RvStore *store, const json_t *event, GError **error);
