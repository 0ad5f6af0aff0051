#include "server/pulls.h"

#include "models/local/local.h"
#include "server/routes.h"

enum { WHOLE = 100 };

struct RvPulls {
    GMutex lock;     /* of all but what the thread sets */
    GThread *thread; /* of the latest; or NULL */
    GCancellable *cancellable;
    char *name, *folder, *actor;
    int percent, is_over; /* atomic */
    GError *failure;      /* to be read once it is over */
};

RvPulls *rv_pulls_new(void)
{
    RvPulls *pulls = g_new0(RvPulls, 1);
    g_mutex_init(&pulls->lock);
    return pulls;
}

static void end_latest(RvPulls *pulls)
{
    g_cancellable_cancel(pulls->cancellable);
    g_clear_pointer(&pulls->thread, g_thread_join);
    g_clear_object(&pulls->cancellable);
    g_clear_pointer(&pulls->name, g_free);
    g_clear_pointer(&pulls->folder, g_free);
    g_clear_pointer(&pulls->actor, g_free);
    g_clear_error(&pulls->failure);
    pulls->percent = pulls->is_over = 0;
}

void rv_pulls_free(RvPulls *pulls)
{
    end_latest(pulls);
    g_mutex_clear(&pulls->lock);
    g_free(pulls);
}

static void note_progress(gint64 done, gint64 total, gpointer pulls)
{
    g_atomic_int_set(&((RvPulls *)pulls)->percent, (int)(WHOLE * done / MAX(1, total)));
}

static gpointer pull(gpointer data)
{
    RvPulls *pulls = data;
    rv_actor_set(pulls->actor);
    rv_local_pull(pulls->name, pulls->folder, note_progress, pulls, pulls->cancellable,
                  &pulls->failure);
    g_atomic_int_set(&pulls->is_over, TRUE);
    return NULL;
}

static gboolean is_under_way(RvPulls *pulls)
{
    return pulls->thread && !g_atomic_int_get(&pulls->is_over);
}

static json_t *find_model(const json_t *models, const char *name)
{
    for (gsize i = 0; i < json_array_size(models); i++)
        if (g_strcmp0(rv_json_text(json_array_get(models, i), "name"), name) == 0)
            return json_array_get(models, i);
    return NULL;
}

gboolean rv_get_local_models(RvExchange *exchange, GError **error G_GNUC_UNUSED)
{
    RvPulls *pulls = exchange->server->pulls;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pulls->lock);
    gboolean is_pulling = is_under_way(pulls);
    json_t *models = rv_local_list(!is_pulling);
    json_t *latest = find_model(models, pulls->name);
    if (is_pulling)
        json_object_set_new(latest, "percent", json_integer(g_atomic_int_get(&pulls->percent)));
    else if (pulls->failure)
        json_object_set_new(latest, "problem", json_string(pulls->failure->message));
    return rv_answer(exchange, json_pack("{so}", "models", models));
}

gboolean rv_post_local_model(RvExchange *exchange, GError **error)
{
    RvPulls *pulls = exchange->server->pulls;
    const char *folder = NULL;
    const RvField fields[] = { { "folder", &folder }, { NULL } };
    g_autoptr(json_t) models = rv_local_list(FALSE);
    if (!rv_exchange_read(exchange, fields, error))
        return FALSE;
    if (!find_model(models, exchange->holes[0]))
        return rv_refuse(error, RV_ERROR_NOT_FOUND, "There is no such model.");
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pulls->lock);
    if (is_under_way(pulls))
        return rv_refuse(error, RV_ERROR_CONFLICT, "A model is being installed. Wait for its end.");
    end_latest(pulls);
    pulls->name = g_strdup(exchange->holes[0]);
    pulls->folder = g_strdup(folder);
    pulls->actor = g_strdup(rv_actor_get());
    pulls->cancellable = g_cancellable_new();
    pulls->thread = g_thread_new("pull", pull, pulls);
    return rv_answer(exchange, json_object());
}

gboolean rv_delete_local_model(RvExchange *exchange, GError **error)
{
    RvPulls *pulls = exchange->server->pulls;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pulls->lock);
    gboolean is_latest = g_strcmp0(pulls->name, exchange->holes[0]) == 0;
    gboolean only_stops = is_latest && is_under_way(pulls);
    if (is_latest)
        end_latest(pulls);
    return (only_stops || rv_local_remove(exchange->holes[0], error)) &&
           rv_answer(exchange, json_object());
}
