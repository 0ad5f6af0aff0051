/* fleet.h: work that waits in the queue, and what puts it there. See docs/queue.md.
 *
 * Design: the database does all the coordination. Any server or worker also does the upkeep, so
 * none of them is needed by another.
 * Ownership: the caller frees whatever is returned. */
#pragma once

#include "library/library.h"

enum { RV_MOST_PRIORITY = 100 };

/* terms.c: a batch's terms are a JSON object, of which each member may be left out: `priority`,
 * `order_by`, `hours`, `zone`, `unattended`, `with_shown` and `source`. This returns them checked,
 * without any other member, and with the zone that applies. */
json_t *rv_terms_from(const json_t *given, GError **error);
/* Whether the workflow may run with nobody to ask, under those terms. */
gboolean rv_terms_check_trust(const json_t *terms, RvStore *store, const RvWorkflow *workflow,
                              GError **error);

/* intake.c: returns the batch, as rv_store_read_batch does. A NULL `sheet` is one row of the values
 * that were shown. A `request_key` that was used before gives that batch again. */
json_t *rv_fleet_enqueue(RvStore *store, const char *workflow, const RvSheet *sheet,
                         const json_t *terms, const char *request_key, GError **error);
/* Returns the batch, as it then is. `id` may be its first 8 digits. */
json_t *rv_fleet_order_batch(RvStore *store, const char *id, RvBatchDeed deed, GError **error);
/* A page, as rv_store_list_queued_rows gives it, without rulings. */
json_t *rv_fleet_list_rows(RvStore *store, const char *batch_id, int after, GError **error);

/* schedules.c: a schedule is terms, with a `workflow`, and `cron` or `path` or both. It may have
 * `encoding`, `sheet`, `settle` and `paused`. A NULL `schedule` removes it. */
gboolean rv_fleet_set_schedule(RvStore *store, const char *name, const json_t *schedule,
                               GError **error);
/* The same, with a word on standard error if its workflow may not run alone. */
gboolean rv_fleet_set_schedule_and_warn(RvStore *store, const char *name, const json_t *schedule,
                                        GError **error);
/* Each with its `name`, the `host` that reads its path, when it is `due`, and its `problem`: the
 * last one or, failing that, that its workflow may not run alone. */
json_t *rv_fleet_list_schedules(RvStore *store, GError **error);

/* webhook.c: returns the new secret; an empty one for a NULL `url`, which removes the webhook. */
char *rv_fleet_set_webhook(RvStore *store, const char *url, GError **error);
/* An object: its `url` and the last `problem`, if it has them. */
json_t *rv_fleet_read_webhook(RvStore *store, GError **error);

/* keeper.c: lapsed leases, allowed hours, expiry, schedules and the webhook, on a thread of its
 * own. A worker lends it a store that nothing else uses, and takes turns with the others. A server
 * gives NULL: its keeper opens the store each time, so that the key can be changed while it runs.
 */
typedef struct RvTicker RvTicker;
RvTicker *rv_keeper_start(RvStore *store);
void rv_ticker_stop(RvTicker *ticker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvTicker, rv_ticker_stop)

/* shift.c: one worker's claims. It takes rows in streaks, each of one workflow's version. */
typedef struct RvShift RvShift;

typedef struct {
    RvClaimant claimant;
    int rest_seconds; /* from a workflow, after trouble with it on this screen */
} RvShiftTerms;

/* Borrows both. It starts the worker's keeper. */
RvShift *rv_shift_open(RvStore *store, const RvShiftTerms *terms, GError **error);
void rv_shift_close(RvShift *shift);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvShift, rv_shift_close)

/* All is lent, until the next row. */
typedef struct {
    RvWorkflow *workflow;
    int version;
    gboolean is_unattended; /* whatever the workflow's state */
    RvSheet *sheet;         /* of one row */
    RvBatch *batch;
    const char *identity;
    RvClaim claim;
} RvAssignment;

/* The first row of a streak. Or NULL, after a short wait. */
const RvAssignment *rv_shift_begin(RvShift *shift);
/* In the place of that, while a person holds the worker back. */
void rv_shift_sit_out(RvShift *shift);

void rv_shift_note(RvShift *shift, const RvOutcome *outcome);
/* Ends the row's claim. Returns whether the assignment is now the streak's next row. */
gboolean rv_shift_go_on(RvShift *shift);
/* Ends the streak, and any claim. `trouble` may be NULL. */
void rv_shift_end(RvShift *shift, const GError *trouble);

/* Whether its lease may have run out, so that no more input may be sent. */
gboolean rv_shift_has_lapsed(RvShift *shift);
