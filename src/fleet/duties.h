/* duties.h: the work that keeper.c sets going: schedules and the webhook. */
#pragma once

#include "fleet/fleet.h"

/* schedules.c: those that are due, and whose path is on this machine. */
gboolean rv_schedules_fire(RvStore *store, GError **error);

#define RV_FROM_SCHEDULE "schedule " /* starts the `source` of its batches */
#define RV_A_FILE_WAS_REFUSED "A file was moved to \"refused\"."

/* folders.c: queues the schedule's file, or each file of its folder. Sets *is_early if one was
 * still being written. A file that was refused is an error, once the others have been queued. */
gboolean rv_schedule_queue_files(RvStore *store, const json_t *schedule, gint64 due,
                                 gboolean *is_early, GError **error);
/* `sheet` may be NULL. */
gboolean rv_schedule_queue(RvStore *store, const json_t *schedule, const RvSheet *sheet,
                           const char *occasion, GError **error);

/* webhook.c */
gboolean rv_webhook_deliver(RvStore *store, GError **error);
