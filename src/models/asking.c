/* asking.c: what every question goes through: the cloud's gate, the pause, the turn at the GPU,
 * the audit log. */
#include "models/http.h"
#include "models/providers.h"

enum {
    MOST_FAILURES = 3,    /* in a row: one may be a model that is loading */
    PAUSE_MS = 5 * 60000, /* so that a server that is down does not cost each row its time-out */
};

static gint64 now_ms(const RvModels *models)
{
    return models->clock->now_ms(models->clock);
}

static gboolean fail(const RvProvider *provider, RvError code, const char *words, GError **error)
{
    g_set_error(error, RV_ERROR, code, "%s (%s) %s.", provider->model, provider->service->name,
                words);
    return FALSE;
}

gboolean rv_provider_reject(const RvProvider *provider, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return fail(provider, RV_ERROR_NOT_FOUND, words, error);
}

static RvPosted send_once(const RvProvider *provider, const RvPost *request)
{
    return provider->command ? rv_post_to_command(provider->command, request)
           : g_str_has_prefix(provider->url, RV_UNIX_SCHEME)
               ? rv_post_to_socket(provider->url + strlen(RV_UNIX_SCHEME), request)
               : rv_post(request);
}

/* A server that is busy gets one more try, if it has room for it within the time. */
static RvPosted post(const RvModels *models, const RvProvider *provider, const char *path,
                     const json_t *headers, const json_t *body)
{
    g_autoptr(GString) url = g_string_new(path);
    g_autofree char *model = g_uri_escape_string(provider->model, NULL, FALSE);
    g_string_replace(url, "MODEL", model, 1);
    g_string_prepend(url, provider->url);
    RvPost request = { url->str, headers, body, models->patience_ms, provider->service->is_cloud };
    gint64 until_ms = now_ms(models) + models->patience_ms;
    RvPosted posted = send_once(provider, &request);
    if (posted.retry_in_ms < 0 || now_ms(models) + posted.retry_in_ms >= until_ms)
        return posted;
    models->clock->sleep_ms(models->clock, (int)posted.retry_in_ms);
    rv_posted_clear(&posted);
    request.patience_ms = (int)MAX(1, until_ms - now_ms(models));
    return send_once(provider, &request);
}

static void count_failure(const RvModels *models, RvProvider *provider)
{
    if (++provider->failures >= MOST_FAILURES)
        provider->paused_until_ms = now_ms(models) + PAUSE_MS;
}

/* Under whatever provider it was named: Ollama also speaks as vLLM does. */
static gboolean is_in_a_cloud(const RvProvider *provider)
{
    return provider->service->is_cloud ||
           g_regex_match_simple("[:-]cloud\\z", provider->model, G_REGEX_CASELESS, 0) ||
           g_regex_match_simple(
               "//([^/]*\\.)?(openai|openai\\.azure|anthropic|googleapis|ollama)\\.com\\.?([:/"
               "]|\\z)",
               provider->url, G_REGEX_CASELESS, 0);
}

/* Why it is not to be asked; or NULL. Ollama passes some models' questions on to its own cloud. */
static char *find_obstacle(const RvModels *models, RvProvider *provider)
{
    static const char IN_A_CLOUD[] = "is in a cloud, and VLM_ALLOW_CLOUD is not true";
    if (!models->allows_cloud && is_in_a_cloud(provider))
        return g_strdup(IN_A_CLOUD);
    if (g_str_equal(provider->model, RV_UNNAMED_MODEL))
        return g_strdup_printf("is named: set %s_MODEL", provider->service->prefix);
    if (now_ms(models) < provider->paused_until_ms)
        return g_strdup("is left alone for now, having failed again and again");
    if (!rv_service_is_ollama(provider->service) || models->allows_cloud)
        return NULL;
    g_autoptr(json_t) body = json_pack("{ss}", "model", provider->model);
    g_auto(RvPosted) shown = post(models, provider, "/api/show", NULL, body);
    if (!shown.body)
        count_failure(models, provider);
    return json_object_get(shown.body, "remote_host") ? g_strdup(IN_A_CLOUD)
                                                      : g_steal_pointer(&shown.trouble);
}

static gboolean audit(const RvModels *models, const RvProvider *provider, const char *purpose,
                      GError **error)
{
    return rv_store_audit(models->store, "model asked",
                          json_pack("{ss ss ss ss}", "provider", provider->service->name, "address",
                                    provider->command ? "GROUNDING_COMMAND" : provider->url,
                                    "model", provider->model, "purpose", purpose),
                          error);
}

static gboolean is_the_same_model(const RvProvider *a, const RvProvider *b)
{
    return a->service == b->service && g_str_equal(a->model, b->model);
}

/* One that does not obey is no reason not to try: there may be room for both. */
static gboolean unload_others(const RvModels *models, const RvProvider *wanted, GError **error)
{
    for (guint i = 0; i < models->providers->len; i++) {
        RvProvider *other = models->providers->pdata[i];
        if (is_the_same_model(other, wanted))
            other->is_unloaded = FALSE;
        else if (other->service->write_unloading && !other->command && !other->is_unloaded) {
            other->is_unloaded = TRUE;
            g_autofree char *obstacle = find_obstacle(models, other);
            if (obstacle)
                continue;
            if (!audit(models, other, "unload", error))
                return FALSE;
            g_autoptr(json_t) body = other->service->write_unloading(other->model);
            g_auto(RvPosted) posted = post(models, other, other->service->path, NULL, body);
        }
    }
    return TRUE;
}

gboolean rv_provider_get_ready(RvModels *models, RvProvider *provider, const char *purpose,
                               GError **error)
{
    g_autofree char *obstacle = find_obstacle(models, provider);
    if (obstacle)
        return fail(provider, RV_ERROR_NO_MODEL, obstacle, error);
    return (!models->shares_gpu || provider->service->is_cloud ||
            unload_others(models, provider, error)) &&
           audit(models, provider, purpose, error);
}

char *rv_provider_chat(RvModels *models, RvProvider *provider, RvChat chat, RvSize *seen,
                       GError **error)
{
    chat.model = provider->model;
    chat.key = provider->key;
    g_autoptr(json_t) headers = json_object();
    g_autoptr(json_t) body = provider->service->write(&chat, headers);
    g_auto(RvPosted) posted = post(models, provider, provider->service->path, headers, body);
    /* The grounding worker tells a failure in its body: only one of its ways has a status. */
    const char *trouble = json_is_false(json_object_get(posted.body, "ok"))
                              ? "failed: its own log says why"
                              : posted.trouble;
    if (trouble) {
        count_failure(models, provider);
        fail(provider, RV_ERROR_NO_MODEL, trouble, error);
        return NULL;
    }
    provider->failures = 0;
    RvSize size = { 0 };
    if (seen && json_unpack(posted.body, "{s[ii]}", "seen", &size.width, &size.height) == 0 &&
        size.width > 0 && size.height > 0)
        *seen = size;
    g_autoptr(GString) text = g_string_new(NULL);
    RvAnswerEnd end = provider->service->read(posted.body, text);
    if (end == RV_ANSWER_WHOLE)
        return g_strdup(text->str);
    rv_provider_reject(provider, error, end == RV_ANSWER_CUT ? "was cut off" : "refused");
    return NULL;
}

char *rv_frame_to_base64(const RvFrame *frame)
{
    g_autoptr(GBytes) png = rv_frame_to_png(frame);
    return g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
}

const char *rv_models_ask_in_turn(RvModels *models, gboolean of_pictures, RvAsking *ask,
                                  gpointer data, GError **error)
{
    if (!rv_models_list_providers(models, error))
        return NULL;
    g_autoptr(GString) story = g_string_new("No model gave a usable answer.");
    RvError code = RV_ERROR_NO_MODEL;
    guint end = of_pictures ? models->for_pictures : models->providers->len;
    for (guint i = of_pictures ? 0 : models->for_pictures; i < end; i++) {
        RvProvider *provider = models->providers->pdata[i];
        g_autoptr(GError) miss = NULL;
        if (ask(models, provider, data, &miss))
            return provider->model;
        if (!rv_error_is_a_models_miss(miss)) {
            g_propagate_error(error, g_steal_pointer(&miss));
            return NULL;
        }
        code = miss->code == RV_ERROR_NOT_FOUND ? RV_ERROR_NOT_FOUND : code;
        g_string_append_printf(story, " %s", miss->message);
    }
    g_set_error_literal(error, RV_ERROR, code, story->str);
    return NULL;
}
