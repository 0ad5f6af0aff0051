/* office.h: the screen, the clock and the journal of a run, around the simulated application.
 *
 * Design: time passes only while the robot sleeps, and mishaps come from a seed, so a run takes the
 * same course on any machine. Input waits in a queue, in order, as for a busy application. A press
 * that saves and that the journal did not hear of just before fails the test. A killed run goes on
 * to its end, but nothing that it does reaches the screen, the journal or the report. */
#pragma once

#include "run/run.h"
#include "support/billing.h"

typedef enum {
    TROUBLE_NONE,
    TROUBLE_POPUP,
    TROUBLE_FREEZE, /* of the picture, while input arrives */
    TROUBLE_DEAFNESS,
    TROUBLE_STALL,
    TROUBLE_LOCK,
    TROUBLE_BLACK,
    TROUBLE_TINY,
    TROUBLE_PAUSE,
    TROUBLE_KILL,
    TROUBLE_CRASH, /* of the application */
    TROUBLE_LOGOUT,
    TROUBLE_MEDDLING, /* a pause, in which a person presses Enregistrer */
    TROUBLE_FOCUS,    /* a pause, in which a person takes the focus elsewhere */
    TROUBLE_STOP,
    TROUBLE_TICKING, /* a pause, in which a person ticks a box */
} TroubleKind;

enum { FOR_EVER = 1000 * 1000 * 1000, MOST_TROUBLES = 4 };

typedef struct {
    TroubleKind kind;
    int click, gesture; /* it begins just after that one, from 1; moves are gestures too */
    int lasting_ms;
    gboolean is_early; /* it begins just before */
} Trouble;

typedef struct {
    guint32 seed;
    int least_delay_ms, most_delay_ms; /* of each gesture */
    int loss_percent, echo_percent;    /* of clicks and keys: lost, and doubled */
    int stop_after, lose_screen_after; /* clicks; 0 for never */
    gboolean journal_is_full;          /* from the first possible write on */
    /* Each change to the journal has two points, before it and after; from 1, or 0 for never. */
    int kill_at, fill_disk_at;
    Trouble troubles[MOST_TROUBLES];
    BillingLook look;
    RvDesktopPoint origin; /* of the desktop */
    int jpeg_quality;      /* or 0 */
    gboolean has_256_colours;
} Mishaps;

typedef struct Office Office;

struct Office {
    RvScreen screen;
    RvClock clock;
    RvJournal journal;
    Billing billing;
    Mishaps mishaps;
    RvScreen *way; /* what the run gets in the place of `screen`, and leads to it; or NULL */
    RvLimits limits;
    RvManner manner; /* these three are as in RvRunSetting, and get the office */
    RvReply (*ask)(const RvProposal *proposal, gpointer data);
    RvDeed (*await_deed)(gpointer data);
    RvTally tally; /* of the last row */
    gboolean is_attended;
    gboolean vouches;     /* the person, for a row that a kill cut short */
    const char *identity; /* see RvRunSetting */
    gboolean is_quiet;    /* in the test's log */
    gint64 ended_ms;      /* the last run */
    RvFrame *(*draw)(const BillingView *view, BillingLook look);
    GRand *random;
    GQueue queue;
    BillingView drawn;
    gboolean has_drawn;
    RvFramePoint pointer;
    gint64 busy_until_ms;
    gint64 ends_ms[MOST_TROUBLES]; /* of those under way; or 0 */
    int clicks, drags, inputs;     /* sent so far; moves are not counted */
    int gestures, journal_points;
    int inputs_in_trouble; /* clicks and keys sent once a freeze or a cover was told of */
    gboolean is_announced, is_killed, is_told;
    RvTurn turn;
    gboolean was_touched; /* by a person, since the last run */
    RvOrders orders;
    GPtrArray *ledger; /* see ledger.c */
    gpointer taken;
    GPtrArray *outcomes; /* of the last run: each row's status */
    GString *statuses;   /* the same, as "done failed" */
    GString *reasons, *evidence;
    GString *results;       /* of the last run: JSON for each row that has any, and messages */
    GString *tiers;         /* of the last run, a letter a step and a word a row, as "ss-s fs-f" */
    GString *heals;         /* their evidence, messages and captions */
    guint healed, told;     /* a bit for each RvHealKind, and each RvNewsKind */
    GHashTable *signatures; /* a step's id to its GBytes */
};

#define OFFICE_OF(member) ((Office *)((char *)(member)-offsetof(Office, member)))

Office *office_new(Habits habits, Mishaps mishaps);
void office_free(Office *office);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Office, office_free)

/* Returns once the application has dealt with all that was sent or, after a kill, in a second. */
gboolean office_run(Office *office, const RvBatch *batch, GError **error);

/* Runs again after each kill. Fails the test unless the rows, as for sheet_of, end with these
 * statuses. */
void office_enter(Office *office, const RvWorkflow *workflow, const char *rows,
                  const char *statuses);

/* The invoices, parted by "|". */
char *office_saved(const Office *office);
void assert_saved(const Office *office, const char *invoices);

/* desktop.c */
extern const RvScreenOps OFFICE_SCREEN;
void office_sleep(RvClock *clock, int ms);

/* ledger.c */
extern const RvJournalOps OFFICE_JOURNAL;
GPtrArray *office_new_ledger(void);
