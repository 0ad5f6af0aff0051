/* queue.h: rows that wait for a worker, in batches. See docs/queue.md.
 *
 * Design: the queue says who may enter a row, and until when; the ledger alone says what became of
 * it. A claim is a lease with a number, which every change to the ledger checks in its own
 * transaction, so a worker that has lost its claim can announce no write.
 * A row is `ready`, `behind` an earlier one of its lane, or `held` by one that needs a person; then
 * `leased`; then done, skipped, failed or uncertain. Until it is done or skipped, no other row has
 * its business key. Claims lock only their row. All else takes the writers' turn.
 * Times are the database's, in seconds since 1970. */
#pragma once

#include "store/journal.h"
#include "store/safety.h"

/* 0 on error. */
gint64 rv_store_read_clock(RvStore *store, GError **error);

typedef struct {
    gint64 opens, closes;
} RvWindowOfTime;

/* batches.c */
typedef struct {
    const char *workflow;
    const char *request_key; /* or NULL */
    const char *digest;      /* of the rows and the terms */
    int priority;
    guint size;
    const json_t *terms; /* kept in clear */
    RvWindowOfTime window;
} RvBatchOrder;

/* Returns its id: that of an earlier batch, if one has the same key. RV_ERROR_CONFLICT if that one
 * had another digest. Unless *is_filled, its rows are to be added, and it is then to be started or
 * dropped. It first waits for any other batch of that workflow that is being filled. */
char *rv_store_open_batch(RvStore *store, const RvBatchOrder *order, gboolean *is_filled,
                          GError **error);
gboolean rv_store_drop_batch(RvStore *store, const char *batch_id, GError **error);

typedef struct {
    guint number;
    char *key, *identity; /* the latter as the journal will be given it */
    char *lane;           /* or NULL */
    json_t *contents;     /* with `identity` and `key` among its members */
} RvQueuedRow;

/* queueing.c: leaves out those that the ledger or the queue has, or whose key was done `since` the
 * ledger was read. One that had failed takes its place again. */
gboolean rv_store_add_rows(RvStore *store, const char *batch_id, const RvQueuedRow *rows,
                           guint count, gint64 since, GError **error);

/* The `identity`, `key` and `has_failed` of each row that may yet be entered. */
json_t *rv_store_list_open_rows(RvStore *store, const char *workflow, GError **error);

typedef enum {
    RV_BATCH_PAUSE,
    RV_BATCH_RESUME,
    RV_BATCH_RETRY,  /* its failed rows */
    RV_BATCH_CANCEL, /* those that wait, or have failed */
    RV_BATCH_START,
} RvBatchDeed;
#define RV_BATCH_DEED_NAMES "pause", "resume", "retry", "cancel"

/* `reason` is for a pause, and may be NULL. */
gboolean rv_store_order_batch(RvStore *store, const char *batch_id, RvBatchDeed deed,
                              const char *reason, GError **error);
gboolean rv_store_move_window(RvStore *store, const char *batch_id, RvWindowOfTime window,
                              GError **error);

/* batch_lists.c: the members are in docs/openapi.yaml. `id` may be its first 8 digits. */
json_t *rv_store_read_batch(RvStore *store, const char *id, GError **error);
/* Those that are not ended or need a person, then the latest. */
json_t *rv_store_list_batches(RvStore *store, GError **error);
/* The `id` and `terms` of those whose window has closed. */
json_t *rv_store_list_closed_batches(RvStore *store, GError **error);
/* A page of them, from the number after `after`. They hold patient data. */
json_t *rv_store_list_queued_rows(RvStore *store, const char *batch_id, int after, GError **error);
/* A JSON array: `workflow`, `state` and `count`, for the rows that are not done or skipped. */
json_t *rv_store_count_queue(RvStore *store, GError **error);

/* claims.c */
typedef struct {
    const char *worker;
    const char *const *workflows; /* NULL for any */
    int lease_seconds, retry_seconds;
    const char *shunned; /* ids of workflows, run together; or NULL */
} RvClaimant;

typedef struct {
    const RvClaimant *claimant;
    char *id; /* NULL if there is none */
    char *batch_id, *workflow, *workflow_id;
    gint64 lease, queued;
    gint64 deployments; /* a number that grows at each, of any workflow */
    int number;
    json_t *terms, *contents;
} RvClaim;

void rv_claim_clear(RvClaim *claim);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RvClaim, rv_claim_clear)

/* Leaves its `id` NULL if no row is ready. */
gboolean rv_store_claim(RvStore *store, const RvClaimant *claimant, RvClaim *claim, GError **error);
/* It reads only `id`, `lease` and `claimant`. RV_ERROR_CONFLICT if the claim is lost. */
gboolean rv_store_renew_claim(RvStore *store, const RvClaim *claim, GError **error);

/* What counts if the ledger has the row neither as done nor as possibly saved. */
typedef enum {
    RV_CLAIM_NOT_STARTED,
    RV_CLAIM_LET_DOWN, /* by the system, so it is tried again */
    RV_CLAIM_REFUSED,
    RV_CLAIM_LEFT_OUT,
} RvClaimEnd;
enum { RV_MOST_ATTEMPTS = 3 };

/* Returns the row's new state, lent. RV_ERROR_CONFLICT if the claim is lost. */
const char *rv_store_end_claim(RvStore *store, const RvClaim *claim, RvClaimEnd end,
                               GError **error);

/* Until a batch may have new rows, or for that long. */
void rv_store_await_rows(RvStore *store, int patience_ms);

/* ledger.c: from now on the journal serves whichever claim `claim` holds; it is borrowed. It then
 * lists as entered only what plain runs have entered since that row was queued. */
void rv_journal_serve(RvJournal *journal, const RvClaim *claim);

/* upkeep.c: ends the claims that have lapsed, takes in what reviews have settled, and removes old
 * batches. */
gboolean rv_store_tend_queue(RvStore *store, GError **error);

/* workers.c: `facts`, an object, are kept in clear, and hold for that many seconds; 0 to leave. */
gboolean rv_store_note_worker(RvStore *store, const char *name, const json_t *facts, int seconds,
                              GError **error);
/* Their facts, with `name` and when they were `seen`. The `state` of one that is late is "silent".
 */
json_t *rv_store_list_workers(RvStore *store, GError **error);

/* duties.c: of all who ask within that many seconds, one is told yes. */
gboolean rv_store_take_duty(RvStore *store, const char *duty, int seconds, GError **error);
/* An object: when it is `due`, and its `note`. It is empty for one that was never noted. */
json_t *rv_store_read_duty(RvStore *store, const char *duty, GError **error);
/* `note` may be NULL. */
gboolean rv_store_note_duty(RvStore *store, const char *duty, gint64 due, const char *note,
                            GError **error);

/* An object of schedules, by their names. */
#define RV_SCHEDULES_SETTING "schedules"

/* notices.c: the setting under which batches that end or pause leave a notice. */
#define RV_WEBHOOK_SETTING "webhook"
/* One that is due, with its `id`, `body` and `attempts`; or JSON's null. It is due again later, and
 * later each time, until it is dropped. */
json_t *rv_store_take_notice(RvStore *store, GError **error);
gboolean rv_store_drop_notice(RvStore *store, const char *id, GError **error);
