/* run.h: enters rows by following a workflow.
 *
 * Design: see, locate, act, see the effect. A row is `done` only when its last effect was seen, and
 * `failed` only when no possible write was sent; the journal hears of each one before it is. */
#pragma once

#include "sheet/sheet.h"
#include "store/journal.h"
#include "workflow/practice.h"

#include <signal.h>

/* Rows checked against a workflow. It borrows both; the workflow must be linked. */
typedef struct RvBatch RvBatch;

/* Checks every row, so that nothing is refused halfway. A NULL `sheet` is one row of the values
 * that were shown, which is entered each time, unless the last was uncertain. */
RvBatch *rv_batch_new(const RvWorkflow *workflow, const RvSheet *sheet, GError **error);
void rv_batch_free(RvBatch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvBatch, rv_batch_free)

/* A sentence for each line whose own values cannot be entered. */
GPtrArray *rv_batch_list_faults(const RvWorkflow *workflow, const RvSheet *sheet, GError **error);

guint rv_batch_size(const RvBatch *batch);
guint rv_batch_steps(const RvBatch *batch); /* of an average row, at most */

/* The number of the latest earlier row that equals the one at `index`, or 0. Each is entered. */
guint rv_batch_find_equal(const RvBatch *batch, guint index);

/* The number, from 1, of the row's first line among the file's data rows. `index` may be just past
 * the last row. */
guint rv_batch_number(const RvBatch *batch, guint index);

/* The lines of a row that the ledger names, as JSON objects whose names are folded. */
json_t *rv_identity_to_lines(const char *identity);
/* The same as a sheet with every column that the workflow needs; NULL for a run that had no rows.
 */
RvSheet *rv_identity_to_sheet(const char *identity, const RvWorkflow *workflow);

/* NONE is for a step that has no target, or did not find it. */
typedef enum { RV_TIER_NONE, RV_TIER_FAST, RV_TIER_SMART, RV_TIER_THINK } RvTier;

typedef struct {
    guint step; /* from 1 */
    RvTier tier;
    char *evidence;    /* for a clerk; it holds no row's values. Or NULL */
    gboolean verified; /* its whole effect was seen, or its text read back */
} RvStepReport;

const char *rv_tier_name(RvTier tier); /* NULL for none */

/* A step of the row's own workflow, as it begins, and again once its target is found. */
typedef struct {
    guint row;
    const RvStep *step;
    RvStepReport report;
    RvBox box; /* of its target; or empty */
    RvFrame *frame;
} RvGlimpse;

/* From the least risk to the most. */
typedef enum {
    RV_HEAL_WAITED,
    RV_HEAL_THAWED,
    RV_HEAL_SCROLLED,
    RV_HEAL_EQUIVALENT,
    RV_HEAL_RETYPED,
    RV_HEAL_DIALOG,
    RV_HEAL_RESUMED,
    RV_HEAL_WENT_ON,
    RV_HEAL_WENT_BACK,
    RV_HEAL_RESTARTED,
    RV_HEAL_LOOP, /* a heal that was not tried, as it had led here before */
} RvHealKind;

typedef struct {
    RvHealKind kind;
    guint step;     /* from 1, in the row's own workflow; or 0 */
    char *evidence; /* for a clerk; it holds no row's values */
    RvFrame *frame; /* of a dialog, with its words, which may hold a patient's data; or NULL */
    char *message;
    /* What a new version would have for the step; or NULL, and 0. */
    char *caption;
    int usual_ms;
} RvHeal;

/* What a row says of how far its workflow can be trusted. */
typedef struct {
    RvScore score;
    gboolean was_corrected, was_refused;
    gboolean is_robots_fault; /* it stopped, and neither the row, a person nor a freeze did that */
    gint64 began_ms;          /* its latest start */
    gint64 asked_ms;          /* spent waiting for a person */
} RvTally;

/* rulings.c: among a row's results, under a name that no variable has, the array of what was
 * decided or validated. docs/model-steps.md gives a ruling's members. */
#define RV_RULINGS "\trulings"
/* The last, if it is a person's to give or to change; lent. Or NULL. */
json_t *rv_results_find_open_ruling(json_t *results);
/* The texts that they rest on are kept only while a person may need them. */
void rv_results_drop_sources(json_t *results);
void rv_ruling_approve(json_t *ruling, const char *choice);

/* The reason of a row that there is nothing more to say of. */
#define RV_ENTERED "Entered."

typedef struct {
    guint row, last_row; /* from 1, among the file's; they differ for a row with sub-rows */
    RvRowStatus status;
    const char *reason;        /* for a clerk; it holds no row's values */
    gboolean earlier;          /* the status is an earlier run's */
    guint step;                /* where it stopped, from 1; or 0 */
    const RvFrame *screenshot; /* or NULL */
    const char *picture_id;    /* of the screenshot in the store, or NULL */
    gint64 duration_ms;
    const GArray *steps;      /* RvStepReport: those begun; or NULL */
    const GArray *heals;      /* RvHeal; or NULL */
    const RvContext *context; /* of the screen where it stopped, or NULL */
    /* These two may hold a patient's data. */
    json_t *results;          /* what was read out, by name; or NULL */
    const char *message;      /* the application's, if one stopped the row; or NULL */
    const RvErrorNode *error; /* if that message is known; or NULL */
    RvTally tally;
    gboolean is_shut_out; /* an opening stopped, and another try of a login may lock its account */
    gboolean is_interrupted; /* the run itself met a fault, or was stopped */
    gboolean is_rehearsed;   /* a dry run got as far as it may */
} RvOutcome;

/* Milliseconds. A remote desktop's hiccups last up to some 15 s; a longer break is mended within a
 * quarter of an hour, or needs a person. */
enum { RV_HEARTBEAT = 5000, RV_FREEZE = 30000, RV_LONGEST_HOLD = 15 * 60000 };
/* Two rows in a row may fail by chance. */
enum { RV_MOST_FAILURES = 3 };

typedef struct {
    int heartbeat_ms;
    int freeze_ms; /* with no answer to input, after which a freeze is suspected */
    int hold_ms;   /* that a frozen, locked or black screen is waited for */
    int failures;  /* of the system, in a row, that pause the batch */
} RvLimits;

#define RV_USUAL_LIMITS ((RvLimits){ RV_HEARTBEAT, RV_FREEZE, RV_LONGEST_HOLD, RV_MOST_FAILURES })

/* Orders from another process. SIGTERM stops. */
#define RV_SIGNAL_PAUSE SIGUSR1
#define RV_SIGNAL_RESUME SIGUSR2
#define RV_SIGNAL_RESTART_VIEWER SIGRTMIN

/* What a person wants now, and has done so far. */
typedef struct {
    gboolean stop, pause;
    guint presses; /* of keys and buttons */
    guint resumes;
} RvOrders;

typedef enum {
    RV_NEWS_FROZEN,
    RV_NEWS_STILL_FROZEN, /* for so long that the viewer may be at fault */
    RV_NEWS_AWAY,         /* the screen is locked, black or tiny, or the application is gone */
    RV_NEWS_BACK,
    RV_NEWS_UNTOLD, /* nothing on this screen lights up, so the wait ends with no answer */
    RV_NEWS_GAVE_UP,
    RV_NEWS_FAILING, /* the batch ends here, unless the orders are now to pause */
    RV_NEWS_PAUSED,
    RV_NEWS_RESUMED,
} RvNewsKind;

typedef struct {
    RvNewsKind kind;
    guint row, step; /* from 1; or 0 */
    gint64 lasted_ms;
    RvScreenState *state; /* or NULL */
} RvNews;

typedef enum {
    RV_ALONE,
    RV_ASKS_BEFORE_WRITES,
    RV_ASKS_EACH_STEP,
    RV_REHEARSES, /* up to the first possible write, and leaves the ledger as it is */
} RvManner;

typedef struct {
    const RvWorkflow *workflow;
    const RvStep *step;
    RvValues *values;
    const char *words;    /* they hold no row's values */
    RvBox box;            /* of its target; or empty */
    const json_t *ruling; /* a model's, if that is what is to be approved; or NULL */
} RvProposal;

typedef enum {
    RV_REPLY_NONE, /* a stop or a pause came first */
    RV_REPLY_YES,
    RV_REPLY_NO,
    RV_REPLY_BY_HAND, /* the person has begun to do something themselves */
} RvReply;

typedef struct {
    RvScreen *screen;
    RvClock *clock;
    RvReader *reader;
    RvJournal *journal;
    RvLimits limits;
    gboolean again;       /* enter rows that were entered before */
    gboolean is_attended; /* a frozen screen is then left to the person */
    const char *identity; /* for a batch of one row from the ledger; or NULL */
    guint only_row;       /* the number of a line, whose row alone is entered; or 0 */
    guint only_step;      /* from 1: rehearsed alone, on whatever shows; or 0 */
    void (*glimpse)(const RvGlimpse *glimpse, gpointer data); /* or NULL */
    gboolean (*report)(const RvOutcome *outcome, gpointer data, GError **error);
    RvOrders (*get_orders)(gpointer data);
    void (*tell)(const RvNews *news, gpointer data);
    /* Asks whether the application is as a kill left it in that row; NULL if nobody can be asked.
     */
    gboolean (*vouches)(guint row, gpointer data);
    /* It may change between rows. The two functions serve the manners that ask. */
    RvManner manner;
    RvReply (*ask)(const RvProposal *proposal, gpointer data);
    RvDeed (*await_deed)(gpointer data); /* its point is the desktop's */
    gpointer data;
    /* More rows for the same workflow, once these are reported; NULL if there are none. It may
     * change `identity`. Or NULL. */
    const RvBatch *(*get_more)(gpointer data);
    RvModels *models; /* or NULL, unless a step asks one */
} RvRunSetting;

/* Reports every row, in order, but for one that a kill cut short, which comes first. FALSE if the
 * screen, the journal or the report failed. */
gboolean rv_run(const RvBatch *batch, const RvRunSetting *setting, GError **error);
