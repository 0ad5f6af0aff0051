#include "models/providers.h"

#include "models/settings.h"

#include <stdio.h>
#include <string.h>

static void free_provider(gpointer data)
{
    RvProvider *provider = data;
    g_free(provider->url);
    g_free(provider->model);
    g_free(provider->key);
    g_free(provider->command);
    g_free(provider);
}

static const char *setting_of(const json_t *settings, const RvService *service, const char *suffix)
{
    g_autofree char *name = g_strconcat(service->prefix, suffix, NULL);
    return rv_json_text(settings, name);
}

static char *find_key(RvStore *store, const RvService *service)
{
    g_autofree char *name = g_strconcat(service->prefix, "_API_KEY", NULL);
    g_autofree char *key =
        g_getenv(name) ? g_strdup(g_getenv(name)) : rv_store_read_secret(store, name, NULL);
    return key && g_regex_match_simple("\\A[!-~]+\\z", g_strstrip(key), G_REGEX_RAW, 0)
               ? g_steal_pointer(&key)
               : NULL;
}

static RvProvider *new_provider(RvStore *store, const json_t *settings, const RvService *service,
                                const char *model)
{
    const char *url = setting_of(settings, service, "_URL");
    RvProvider *provider = g_new(RvProvider, 1);
    *provider = (RvProvider){
        service,
        .url =
            url ? g_strndup(url, strlen(url) - g_str_has_suffix(url, "/"))
                : g_strdup_printf("http://127.0.0.1:%s/v1", setting_of(settings, service, "_PORT")),
        .model = g_strdup(model),
        .key = find_key(store, service),
        .command = g_strdup(setting_of(settings, service, "_COMMAND")),
    };
    return provider;
}

static void add_service(GPtrArray *providers, RvStore *store, const json_t *settings,
                        const RvService *service, gboolean of_pictures)
{
    const char *dialect = setting_of(settings, service, "_DIALECT");
    const char *for_text = of_pictures ? NULL : setting_of(settings, service, "_TEXT_MODEL");
    const char *listed = for_text ? for_text : setting_of(settings, service, "_MODEL");
    g_auto(GStrv) names = rv_settings_split(listed ? listed : RV_UNNAMED_MODEL);
    for (char **name = names; *name && (of_pictures || !service->only_points); name++) {
        RvProvider *provider = new_provider(store, settings, service, *name);
        if (of_pictures)
            provider->dialect = dialect ? rv_dialect_named(dialect) : rv_dialect_of_model(*name);
        g_ptr_array_add(providers, provider);
    }
}

static void add_services(RvModels *models, const json_t *settings, gboolean of_pictures)
{
    g_auto(GStrv) names = rv_settings_split(rv_json_text(settings, "VLM_PROVIDERS"));
    for (char **name = names; *name; name++)
        if (rv_service_named(*name))
            add_service(models->providers, models->store, settings, rv_service_named(*name),
                        of_pictures);
}

static gboolean is_on(const json_t *settings, const char *name)
{
    return g_ascii_strcasecmp(rv_json_text(settings, name), "true") == 0;
}

gboolean rv_models_list_providers(RvModels *models, GError **error)
{
    if (models->providers)
        return TRUE;
    g_autoptr(json_t) settings = rv_models_read_settings(models->store, error);
    if (!settings)
        return FALSE;
    models->providers = g_ptr_array_new_with_free_func(free_provider);
    if (models->is_named)
        add_services(models, settings, TRUE);
    models->for_pictures = models->providers->len;
    add_services(models, settings, FALSE);
    models->allows_cloud = is_on(settings, "VLM_ALLOW_CLOUD");
    models->shares_gpu = is_on(settings, "VLM_SHARE_GPU");
    models->patience_ms =
        1000 * (int)g_ascii_strtoll(rv_json_text(settings, "VLM_TIMEOUT"), NULL, 10);
    return TRUE;
}

RvModels *rv_models_open(RvStore *store, RvClock *clock, gboolean is_asked_for, GError **error)
{
    g_autoptr(RvModels) models = g_new(RvModels, 1);
    *models = (RvModels){ store, clock, is_asked_for || rv_settings_name_a_provider(store) };
    g_autoptr(GError) trouble = NULL;
    if (models->is_named && !rv_models_list_providers(models, is_asked_for ? error : &trouble) &&
        is_asked_for)
        return NULL;
    if (trouble) /* the work needs no model */
        fprintf(stderr, "rpav: no model will be asked. %s\n", trouble->message);
    return g_steal_pointer(&models);
}

void rv_models_free(RvModels *models)
{
    g_clear_pointer(&models->providers, g_ptr_array_unref);
    g_free(models);
}

guint rv_models_count(const RvModels *models)
{
    return models->for_pictures;
}

const char *rv_models_get_name(const RvModels *models, guint index)
{
    return ((const RvProvider *)models->providers->pdata[index])->model;
}
