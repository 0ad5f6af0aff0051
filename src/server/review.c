/* review.c: the routes for the rows that need a person, and for heals. */
#include "server/routes.h"

/* More are one fault, to be mended before the rest are looked at. */
enum { SHOWN_EXCEPTIONS = 200 };

static RvWorkflow *load_deployed_or_draft(const RvExchange *exchange, GError **error)
{
    RvWorkflow *deployed = rv_library_load(exchange->store, exchange->holes[0], NULL, NULL);
    return deployed
               ? deployed
               : rv_library_load(exchange->store, exchange->holes[0], &(int){ RV_NEWEST }, error);
}

gboolean rv_get_review(RvExchange *exchange, GError **error)
{
    RvStore *store = exchange->store;
    g_autoptr(RvWorkflow) workflow = load_deployed_or_draft(exchange, error);
    g_autoptr(GArray) exceptions =
        workflow ? rv_library_list_exceptions(store, workflow->name, error) : NULL;
    g_autoptr(json_t) rows = json_array();
    for (guint i = 0; exceptions && i < MIN(exceptions->len, SHOWN_EXCEPTIONS); i++) {
        const RvException *exception = &g_array_index(exceptions, RvException, i);
        json_t *row = rv_exception_to_json(exception, workflow);
        json_array_append_new(rows, row);
        if (json_object_set_new(row, "film",
                                rv_store_read_film(store, exception->picture_id, error)) != 0)
            return FALSE;
    }
    return exceptions &&
           rv_answer(exchange, json_pack("{sO si so}", "rows", rows, "count", (int)exceptions->len,
                                         "offers", rv_library_list_offers(store, workflow, error)));
}

int rv_find_exception(const RvExchange *exchange, const GArray *exceptions, RvDecision decision,
                      GError **error)
{
    int was_uncertain = 0;
    const RvField fields[] = { { "status", .choice = &was_uncertain,
                                 RV_NAMES("failed", "uncertain"), .is_needed = TRUE },
                               { NULL } };
    int found = exceptions && rv_exchange_read(exchange, fields, error)
                    ? rv_exceptions_find(exceptions, exchange->holes[1], decision, error)
                    : -1;
    if (found < 0 ||
        (g_array_index(exceptions, RvException, found).status == RV_ROW_UNCERTAIN) == was_uncertain)
        return found;
    rv_refuse(error, RV_ERROR_CONFLICT, "A run has changed this row meanwhile. Look at it again.");
    return -1;
}

gboolean rv_post_decision(RvExchange *exchange, GError **error)
{
    static const RvDecision decisions[] = { RV_SAVED, RV_NOT_SAVED, RV_DROP };
    int choice = 0;
    const RvField fields[] = { { "decision", .choice = &choice,
                                 RV_NAMES("saved", "not_saved", "drop"), .is_needed = TRUE },
                               { NULL } };
    const char *name = exchange->holes[0];
    g_autoptr(GArray) exceptions = rv_exchange_read(exchange, fields, error)
                                       ? rv_library_list_exceptions(exchange->store, name, error)
                                       : NULL;
    int found = rv_find_exception(exchange, exceptions, decisions[choice], error);
    return found >= 0 &&
           rv_library_settle(exchange->store, name, &g_array_index(exceptions, RvException, found),
                             decisions[choice], error) &&
           rv_answer(exchange, json_object());
}

gboolean rv_post_ruling(RvExchange *exchange, GError **error)
{
    const char *choice = NULL;
    const char *key = NULL;
    const RvField fields[] = { { "choice", &choice, .is_needed = TRUE },
                               { "key", &key, .is_needed = TRUE },
                               { NULL } };
    const char *name = exchange->holes[0];
    g_autoptr(GArray) exceptions = rv_exchange_read(exchange, fields, error)
                                       ? rv_library_list_exceptions(exchange->store, name, error)
                                       : NULL;
    int found =
        exceptions ? rv_exceptions_find(exceptions, exchange->holes[1], RV_LEAVE, error) : -1;
    return found >= 0 &&
           rv_library_approve(exchange->store, name, &g_array_index(exceptions, RvException, found),
                              choice, key, error) &&
           rv_answer(exchange, json_object());
}

gboolean rv_post_heals(RvExchange *exchange, GError **error)
{
    g_autoptr(RvWorkflow) workflow =
        rv_library_load(exchange->store, exchange->holes[0], NULL, error);
    int version = workflow ? rv_library_accept_offers(exchange->store, workflow, error) : 0;
    return version && rv_answer(exchange, json_pack("{si}", "version", version));
}
