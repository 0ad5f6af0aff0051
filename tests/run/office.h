/* office.h: the screen, the clock and the journal of a run, around the simulated application.
 *
 * Design: time passes only while the robot sleeps, and mishaps come from a seed, so a run takes the
 * same course on any machine. Input waits in a queue, in order, as for a busy application. A press
 * that saves and that the journal did not hear of just before fails the test. */
#pragma once

#include "run/run.h"
#include "support/billing.h"

typedef struct {
    guint32 seed;
    int least_delay_ms, most_delay_ms; /* of each gesture */
    int loss_percent;                  /* of clicks and keys */
    int stop_after, lose_screen_after; /* clicks; 0 for never */
    gboolean journal_is_full;          /* from the first possible write on */
    BillingLook look;
    RvDesktopPoint origin; /* of the desktop */
    int jpeg_quality;      /* or 0 */
    gboolean has_256_colours;
} Mishaps;

typedef struct {
    RvScreen screen;
    RvClock clock;
    RvJournal journal;
    Billing billing;
    Mishaps mishaps;
    GRand *random;
    GQueue queue;
    BillingView drawn;
    gboolean has_drawn;
    RvFramePoint pointer;
    gint64 busy_until_ms;
    int clicks, drags, inputs; /* sent so far; moves are not counted */
    gboolean is_announced;
    GHashTable *ledger; /* a row's identity to its RvTake */
    char *taken;
    GString *statuses; /* of the last run, as "done failed" */
    GString *reasons, *evidence;
    GString *results;       /* of the last run: JSON for each row that has any, and messages */
    GHashTable *kept;       /* a row's identity to its results */
    GString *tiers;         /* of the last run, a letter a step and a word a row, as "ss-s fs-f" */
    GHashTable *signatures; /* a step's id to its GBytes */
} Office;

Office *office_new(Habits habits, Mishaps mishaps);
void office_free(Office *office);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Office, office_free)

/* Returns once the application has dealt with all that was sent. */
gboolean office_run(Office *office, const RvBatch *batch, GError **error);

/* Fails the test unless the rows, as for sheet_of, end with these statuses. */
void office_enter(Office *office, const RvWorkflow *workflow, const char *rows,
                  const char *statuses);
