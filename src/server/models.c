/* models.c: the routes for the models' settings. */
#include "server/routes.h"

gboolean rv_get_model_settings(RvExchange *exchange, GError **error)
{
    return rv_answer(
        exchange, json_pack("{so}", "settings", rv_models_list_settings(exchange->store, error)));
}

gboolean rv_post_model_setting(RvExchange *exchange, GError **error)
{
    const char *name = NULL;
    const char *value = NULL;
    const RvField fields[] = { { "name", &name, .is_needed = TRUE },
                               { "value", &value },
                               { NULL } };
    return rv_exchange_read(exchange, fields, error) &&
           rv_models_change_setting(exchange->store, name, value, error) &&
           rv_get_model_settings(exchange, error);
}
