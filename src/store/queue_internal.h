/* queue_internal.h: what the files of the queue share. The caller holds the writers' turn. */
#pragma once

#include "store/internal.h"

#define RV_IS_WAITING "state IN ('ready', 'behind', 'held')"

/* lanes.c: after a change to one of its rows. `lane` may be empty. Adds to `batches`, a JSON
 * object, the ids of those whose rows it moves. */
gboolean rv_lane_put_in_order(RvStore *store, const char *lane, json_t *batches, GError **error);

/* Ends, with a notice, each that has nothing left to do, and starts again each that has. */
gboolean rv_batches_review(RvStore *store, const json_t *batches, GError **error);

/* Both, for the rows that `change` returns, as their lane and their batch's id. */
gboolean rv_queue_change(RvStore *store, const RvQuery *change, GError **error);

/* queueing.c: keys and lanes are hashes, under a sealed salt that outlasts a change of key. */
char *rv_queue_find_salt(RvStore *store, GError **error);
char *rv_queue_disguise(const char *salt, const char *scope, const char *text); /* NULL for NULL */

/* `change` returns a line unless the batch is no longer filling, which is an error. */
RvResult *rv_batch_change_filling(RvStore *store, const RvQuery *change, GError **error);

/* batches.c */
gboolean rv_batch_pause(RvStore *store, const char *id, const char *reason, GError **error);
/* If it is filling, it ends with none of its rows to run, and its key is free again. */
gboolean rv_batch_undo(RvStore *store, const char *id, GError **error);
/* Every batch and schedule. It needs no turn, in a store that nothing else uses yet. */
gboolean rv_queue_pause_all(RvStore *store, const char *reason, GError **error);

/* notices.c: if there is a webhook. */
gboolean rv_batch_leave_notice(RvStore *store, const char *id, GError **error);

/* ledger.c: settles a row that a worker left under way. `id` may be empty. */
gboolean rv_store_close_abandoned(RvStore *store, const char *id, RvRowStatus status,
                                  GError **error);

/* claims.c: for a row that the caller has locked. Returns its new state, lent. */
const char *rv_claim_close(RvStore *store, const char *id, RvClaimEnd end, int retry_seconds,
                           GError **error);
