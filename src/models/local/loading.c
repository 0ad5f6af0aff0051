/* loading.c: checks an installed model, loads it, and keeps it for the next caller. */
#include "models/local/shelf.h"

#include <stdio.h>

static void clear_model(gpointer data)
{
    RvLocal *model = data;
    g_clear_pointer(&model->session, rv_session_free);
    json_decref(model->lexicon);
    g_free(model->sums);
    g_free(model->checksum);
}

void rv_local_unref(RvLocal *model)
{
    g_atomic_rc_box_release_full(model, clear_model);
}

const char *rv_local_get_checksum(const RvLocal *model)
{
    return model->checksum;
}

gboolean rv_local_blame(const RvLocalSpec *spec, GError **error)
{
    if (error && *error) {
        g_autoptr(GError) cause = g_steal_pointer(error);
        g_set_error(error, RV_ERROR, RV_ERROR_STORE, "%s cannot be used: %s.", spec->title,
                    cause->message);
    }
    return FALSE;
}

static gboolean is_whole(const RvLocal *model, const char *folder, GError **error)
{
    for (const char *const *file = model->spec->files; *file; file++) {
        g_autofree char *path = rv_shelf_file(folder, *file);
        g_autofree char *wanted = model->sums ? rv_shelf_find_sum(model->sums, *file) : NULL;
        g_autofree char *digest = rv_shelf_digest(path, FALSE);
        if (!wanted || g_strcmp0(wanted, digest) != 0) {
            g_set_error(error, RV_ERROR, RV_ERROR_STORE,
                        "its %s is damaged or missing. Run \"rpav models pull %s\"", *file,
                        model->spec->name);
            return FALSE;
        }
    }
    return TRUE;
}

RvLocal *rv_local_load(const RvLocalSpec *spec, const char *folder, GError **error)
{
    g_autoptr(RvLocal) model = g_atomic_rc_box_new0(RvLocal);
    *model = (RvLocal){ spec, rv_shelf_read_sums(folder) };
    if (!is_whole(model, folder, error) || !rv_runtime_start(error))
        return NULL;
    model->checksum = rv_shelf_find_sum(model->sums, spec->files[0]);
    g_autofree char *weights = rv_shelf_file(folder, spec->files[0]);
    model->session = rv_session_new(weights, spec->inputs, spec->outputs, error);
    g_autofree char *path = spec->files[1] ? rv_shelf_file(folder, spec->files[1]) : NULL;
    char *text = NULL;
    gsize size = 0;
    if (!model->session || (path && !g_file_get_contents(path, &text, &size, error)))
        return NULL;
    g_autoptr(GBytes) second = g_bytes_new_take(text, size);
    return spec->prepare(model, second, error) ? g_steal_pointer(&model) : NULL;
}

RvLocal *rv_local_open(RvLocalKind kind, GError **error)
{
    static GMutex mutexes[RV_LOCAL_COUNT];
    static RvLocal *loaded[RV_LOCAL_COUNT];
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&mutexes[kind]);
    const RvLocalSpec *spec = rv_shelf_get(kind);
    g_autofree char *folder = rv_shelf_path(spec, "");
    g_autofree char *sums = rv_shelf_read_sums(folder);
    /* A server outlives pulls and removals. */
    if (loaded[kind] && g_strcmp0(loaded[kind]->sums, sums) != 0)
        g_clear_pointer(&loaded[kind], rv_local_unref);
    if (!g_file_test(folder, G_FILE_TEST_EXISTS))
        g_set_error(error, RV_ERROR, RV_ERROR_NOT_FOUND,
                    "%s is not installed. Run \"rpav models pull %s\".", spec->title, spec->name);
    else if (!loaded[kind] && !(loaded[kind] = rv_local_load(spec, folder, error)))
        rv_local_blame(spec, error);
    return loaded[kind] ? g_atomic_rc_box_acquire(loaded[kind]) : NULL;
}

void rv_local_warn(RvLocalKind kind, const GError *trouble)
{
    fprintf(stderr, "rpav: %s The work goes on without it.\n", trouble->message);
    rv_shelf_audit(rv_shelf_get(kind), "model unusable",
                   json_pack("{ss}", "trouble", trouble->message), NULL);
}

RvLocal *rv_local_open_if_usable(RvLocalKind kind)
{
    g_autoptr(GError) trouble = NULL;
    RvLocal *model = rv_local_open(kind, &trouble);
    if (trouble && !g_error_matches(trouble, RV_ERROR, RV_ERROR_NOT_FOUND))
        rv_local_warn(kind, trouble);
    return model;
}
