/* queue.c: the routes for batches, workers, schedules and the webhook. */
#include "fleet/fleet.h"
#include "server/admission.h"
#include "server/routes.h"
#include "server/uploads.h"

gboolean rv_post_batch(RvExchange *exchange, GError **error)
{
    const char *name = exchange->holes[0];
    const char *upload = NULL;
    json_t *rows = NULL;
    RvSheetOptions options = { 0 };
    const RvField fields[] = { { "sheet", &upload },
                               { "tab", &options.sheet },
                               { "encoding", &options.encoding },
                               { "rows", .list = &rows },
                               { NULL } };
    if (!rv_exchange_read(exchange, fields, error) || !rv_admit_override(exchange, error))
        return FALSE;
    if (upload && rows)
        return rv_refuse(error, RV_ERROR_BAD_INPUT, "Give \"sheet\" or \"rows\", not both.");
    g_autoptr(RvSheet) sheet = upload ? rv_uploads_read(exchange, upload, name, options, error)
                               : rows ? rv_sheet_from_json(rows, error)
                                      : NULL;
    json_object_set_new(exchange->json, "source", json_string("api"));
    const char *key =
        exchange->request_key && *exchange->request_key ? exchange->request_key : NULL;
    return (sheet || (!upload && !rows)) &&
           rv_answer(exchange, json_pack("{so}", "batch",
                                         rv_fleet_enqueue(exchange->store, name, sheet,
                                                          exchange->json, key, error)));
}

gboolean rv_get_batches(RvExchange *exchange, GError **error)
{
    return rv_answer(exchange,
                     json_pack("{so}", "batches", rv_store_list_batches(exchange->store, error)));
}

gboolean rv_get_batch(RvExchange *exchange, GError **error)
{
    return rv_answer(exchange,
                     json_pack("{so}", "batch",
                               rv_store_read_batch(exchange->store, exchange->holes[0], error)));
}

gboolean rv_get_batch_rows(RvExchange *exchange, GError **error)
{
    int after = 0;
    const RvField fields[] = { { "after", .number = &after, 0, G_MAXINT }, { NULL } };
    g_autoptr(json_t) batch = rv_exchange_read(exchange, fields, error)
                                  ? rv_store_read_batch(exchange->store, exchange->holes[0], error)
                                  : NULL;
    return batch && rv_answer(exchange, json_pack("{so}", "rows",
                                                  rv_fleet_list_rows(exchange->store,
                                                                     rv_json_text(batch, "id"),
                                                                     after, error)));
}

gboolean rv_post_batch_order(RvExchange *exchange, GError **error)
{
    int deed = 0;
    const RvField fields[] = {
        { "order", .choice = &deed, RV_NAMES(RV_BATCH_DEED_NAMES), .is_needed = TRUE }, { NULL }
    };
    return rv_exchange_read(exchange, fields, error) &&
           rv_answer(exchange, json_pack("{so}", "batch",
                                         rv_fleet_order_batch(exchange->store, exchange->holes[0],
                                                              deed, error)));
}

gboolean rv_get_workers(RvExchange *exchange, GError **error)
{
    return rv_answer(exchange,
                     json_pack("{so}", "workers", rv_store_list_workers(exchange->store, error)));
}

gboolean rv_get_schedules(RvExchange *exchange, GError **error)
{
    return rv_answer(
        exchange, json_pack("{so}", "schedules", rv_fleet_list_schedules(exchange->store, error)));
}

gboolean rv_post_schedule(RvExchange *exchange, GError **error)
{
    return rv_fleet_set_schedule(exchange->store, exchange->holes[0], exchange->json, error) &&
           rv_answer(exchange, json_object());
}

gboolean rv_delete_schedule(RvExchange *exchange, GError **error)
{
    return rv_fleet_set_schedule(exchange->store, exchange->holes[0], NULL, error) &&
           rv_answer(exchange, json_object());
}

gboolean rv_get_webhook(RvExchange *exchange, GError **error)
{
    return rv_answer(exchange, rv_fleet_read_webhook(exchange->store, error));
}

gboolean rv_post_webhook(RvExchange *exchange, GError **error)
{
    const char *url = NULL;
    const RvField fields[] = { { "url", &url }, { NULL } };
    g_autofree char *secret = rv_exchange_read(exchange, fields, error)
                                  ? rv_fleet_set_webhook(exchange->store, url, error)
                                  : NULL;
    return secret && rv_answer(exchange, json_pack("{ss*}", "secret", url ? secret : NULL));
}
