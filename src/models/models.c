#include "models/models.h"

#include "models/chats.h"
#include "models/dialects.h"
#include "models/http.h"
#include "models/settings.h"

enum {
    MOST_FAILURES = 3,    /* in a row: one may be a model that is loading */
    PAUSE_MS = 5 * 60000, /* so that a server that is down does not cost each row its time-out */
};

/* One model of one service. */
typedef struct {
    const RvService *service;
    const RvDialect *dialect;
    char *url, *model, *key; /* the last may be NULL */
    int failures;
    gint64 paused_until_ms;
} Provider;

struct RvModels {
    RvStore *store;
    RvClock *clock;
    GArray *providers;
    gboolean allows_cloud;
    int patience_ms;
};

static void clear_provider(gpointer data)
{
    Provider *provider = data;
    g_free(provider->url);
    g_free(provider->model);
    g_free(provider->key);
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

static gboolean add_service(RvModels *models, const json_t *settings, const RvService *service,
                            GError **error)
{
    const char *url = setting_of(settings, service, "_URL");
    const char *dialect = setting_of(settings, service, "_DIALECT");
    g_auto(GStrv) names = rv_settings_split(setting_of(settings, service, "_MODEL"));
    for (char **name = names; *name; name++) {
        Provider provider = {
            service, dialect ? rv_dialect_named(dialect) : rv_dialect_of_model(*name),
            url ? g_strndup(url, strlen(url) - g_str_has_suffix(url, "/"))
                : g_strdup_printf("http://127.0.0.1:%s/v1", setting_of(settings, service, "_PORT")),
            g_strdup(*name), find_key(models->store, service)
        };
        g_array_append_val(models->providers, provider);
    }
    if (!names[0])
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                    "VLM_PROVIDERS names %s, so %s_MODEL must name one of its models.",
                    service->name, service->prefix);
    return names[0] != NULL;
}

RvModels *rv_models_open(RvStore *store, RvClock *clock, gboolean is_asked_for, GError **error)
{
    g_autoptr(RvModels) models = g_new(RvModels, 1);
    *models = (RvModels){ store, clock, g_array_new(FALSE, FALSE, sizeof(Provider)) };
    g_array_set_clear_func(models->providers, clear_provider);
    if (!is_asked_for && !rv_settings_name_a_provider(store))
        return g_steal_pointer(&models);
    g_autoptr(json_t) settings = rv_models_read_settings(store, error);
    if (!settings)
        return NULL;
    models->allows_cloud =
        g_ascii_strcasecmp(rv_json_text(settings, "VLM_ALLOW_CLOUD"), "true") == 0;
    models->patience_ms =
        1000 * (int)g_ascii_strtoll(rv_json_text(settings, "VLM_TIMEOUT"), NULL, 10);
    g_auto(GStrv) names = rv_settings_split(rv_json_text(settings, "VLM_PROVIDERS"));
    for (char **name = names; *name; name++)
        if (rv_service_named(*name) &&
            !add_service(models, settings, rv_service_named(*name), error))
            return NULL;
    return g_steal_pointer(&models);
}

void rv_models_free(RvModels *models)
{
    g_array_unref(models->providers);
    g_free(models);
}

guint rv_models_count(const RvModels *models)
{
    return models->providers->len;
}

const char *rv_models_get_name(const RvModels *models, guint index)
{
    return g_array_index(models->providers, Provider, index).model;
}

static gint64 now_ms(const RvModels *models)
{
    return models->clock->now_ms(models->clock);
}

/* A server that is busy gets one more try, if it has room for it within the time. */
static RvPosted post(const RvModels *models, const Provider *provider, const char *path,
                     const json_t *headers, const json_t *body)
{
    g_autoptr(GString) url = g_string_new(path);
    g_autofree char *model = g_uri_escape_string(provider->model, NULL, FALSE);
    g_string_replace(url, "MODEL", model, 1);
    g_string_prepend(url, provider->url);
    RvPost request = { url->str, headers, body, models->patience_ms, provider->service->is_cloud };
    gint64 until_ms = now_ms(models) + models->patience_ms;
    RvPosted posted = rv_post(&request);
    if (posted.retry_in_ms < 0 || now_ms(models) + posted.retry_in_ms >= until_ms)
        return posted;
    models->clock->sleep_ms(models->clock, (int)posted.retry_in_ms);
    rv_posted_clear(&posted);
    request.patience_ms = (int)MAX(1, until_ms - now_ms(models));
    return rv_post(&request);
}

static gboolean is_ollama(const Provider *provider)
{
    return provider->service == rv_service_named("ollama");
}

/* Why it is not to be asked; or NULL. Ollama passes some models' questions on to its own cloud. */
static char *find_obstacle(const RvModels *models, Provider *provider)
{
    static const char IN_A_CLOUD[] = "is in a cloud, and VLM_ALLOW_CLOUD is not true";
    if (provider->service->is_cloud && !models->allows_cloud)
        return g_strdup(IN_A_CLOUD);
    if (now_ms(models) < provider->paused_until_ms)
        return g_strdup("is left alone for now, having failed again and again");
    if (!is_ollama(provider) || models->allows_cloud)
        return NULL;
    if (g_regex_match_simple("[:-]cloud\\z", provider->model, G_REGEX_CASELESS, 0))
        return g_strdup(IN_A_CLOUD);
    g_autoptr(json_t) body = json_pack("{ss}", "model", provider->model);
    g_auto(RvPosted) shown = post(models, provider, "/api/show", NULL, body);
    provider->failures += !shown.body;
    return json_object_get(shown.body, "remote_host") ? g_strdup(IN_A_CLOUD)
                                                      : g_steal_pointer(&shown.trouble);
}

static RvSize size_of(const RvFrame *frame)
{
    return (RvSize){ rv_frame_width(frame), rv_frame_height(frame) };
}

static char *encode(const RvFrame *frame)
{
    g_autoptr(GBytes) png = rv_frame_to_png(frame);
    return g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
}

static RvPosted put_question(const RvModels *models, const Provider *provider,
                             const RvRiddle *riddle, const RvFrame *screen)
{
    gboolean shows_picture = riddle->picture && provider->dialect->takes_picture;
    g_autofree char *picture = shows_picture ? encode(riddle->picture) : NULL;
    g_autofree char *screenshot = encode(screen);
    g_autofree char *question = rv_dialect_ask(provider->dialect, riddle->words, size_of(screen));
    g_autofree char *prompt =
        g_strconcat(shows_picture ? "The first picture shows the control as it used to look. " : "",
                    question, NULL);
    RvChat chat = { provider->model,
                    provider->key,
                    provider->dialect->system,
                    prompt,
                    { picture ? picture : screenshot, picture ? screenshot : NULL } };
    g_autoptr(json_t) headers = json_object();
    g_autoptr(json_t) body = provider->service->write(&chat, headers);
    return post(models, provider, provider->service->path, headers, body);
}

/* Returns what was wrong; NULL once its point is accepted. */
static char *ask(const RvModels *models, Provider *provider, const RvRiddle *riddle)
{
    const RvDialect *dialect = provider->dialect;
    RvSize size = rv_smart_resize(size_of(riddle->screen),
                                  is_ollama(provider) ? dialect->ollama_sizing : dialect->sizing);
    if (size.width == 0)
        return g_strdup("takes no picture so narrow");
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(RvBox));
    g_autoptr(RvFrame) marked = dialect->chooses ? riddle->mark(boxes, riddle->data) : NULL;
    g_autoptr(RvFrame) sent = rv_frame_stretch(marked ? marked : riddle->screen, size);
    g_auto(RvPosted) posted = put_question(models, provider, riddle, sent);
    provider->failures = posted.body ? 0 : provider->failures + 1;
    if (!posted.body)
        return g_steal_pointer(&posted.trouble);

    g_autoptr(GString) text = g_string_new(NULL);
    RvAnswerEnd end = provider->service->read(posted.body, text);
    if (end != RV_ANSWER_WHOLE)
        return g_strdup(end == RV_ANSWER_CUT ? "was cut off" : "refused");
    RvFramePoint point;
    guint choice = dialect->chooses ? rv_dialect_read_choice(dialect, text->str, boxes->len) : 0;
    if (choice > 0)
        point = rv_box_centre(g_array_index(boxes, RvBox, choice - 1));
    else if (dialect->chooses ||
             !rv_dialect_read_point(dialect, text->str, size, size_of(riddle->screen), &point))
        return g_strdup_printf("gave no place, in the dialect %s", dialect->name);
    return riddle->accepts(point, riddle->data)
               ? NULL
               : g_strdup_printf("pointed at %d,%d, which did not pass the checks", point.x,
                                 point.y);
}

static gboolean audit(const RvModels *models, const Provider *provider, GError **error)
{
    return rv_store_audit(models->store, "model asked",
                          json_pack("{ss ss ss}", "provider", provider->service->name, "address",
                                    provider->url, "model", provider->model),
                          error);
}

gboolean rv_models_ask(RvModels *models, guint index, const RvRiddle *riddle, GError **error)
{
    Provider *provider = &g_array_index(models->providers, Provider, index);
    int failures = provider->failures;
    g_autofree char *trouble = find_obstacle(models, provider);
    if (!trouble && !audit(models, provider, error))
        return FALSE;
    if (!trouble && !(trouble = ask(models, provider, riddle)))
        return TRUE;
    if (provider->failures > failures && provider->failures >= MOST_FAILURES)
        provider->paused_until_ms = now_ms(models) + PAUSE_MS;
    g_set_error(error, RV_ERROR, RV_ERROR_NOT_FOUND, "%s (%s) %s.", provider->model,
                provider->service->name, trouble);
    return FALSE;
}

const char *rv_models_solve(RvModels *models, const RvRiddle *riddle, GError **error)
{
    g_autoptr(GString) story = g_string_new("No model found it.");
    for (guint i = 0; i < models->providers->len; i++) {
        g_autoptr(GError) miss = NULL;
        if (rv_models_ask(models, i, riddle, &miss))
            return rv_models_get_name(models, i);
        if (miss->code != RV_ERROR_NOT_FOUND) {
            g_propagate_error(error, g_steal_pointer(&miss));
            return NULL;
        }
        g_string_append_printf(story, " %s", miss->message);
    }
    g_set_error_literal(error, RV_ERROR, RV_ERROR_NOT_FOUND, story->str);
    return NULL;
}
