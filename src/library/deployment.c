/* deployment.c: testing, deploying and rolling back versions, as their history tells. */
#include "library/library.h"

static int number_in(const json_t *entry)
{
    return (int)json_integer_value(json_object_get(entry, "version"));
}

static gboolean is_event(const json_t *entry, const char *event)
{
    return g_strcmp0(rv_json_text(entry, "event"), event) == 0;
}

static json_t *find_version(const json_t *versions, int number)
{
    for (gsize i = json_array_size(versions); i-- > 0;)
        if (number_in(json_array_get(versions, i)) == number)
            return json_array_get(versions, i);
    return NULL;
}

json_t *rv_library_list_versions(RvStore *store, const char *name, GError **error)
{
    g_autoptr(json_t) history = rv_store_read_history(store, name, error);
    json_t *versions = history ? json_array() : NULL;
    gsize i = 0;
    json_t *entry = NULL;
    json_array_foreach(history, i, entry) {
        if (is_event(entry, "tested") || is_event(entry, "deployed"))
            json_object_set_new(find_version(versions, number_in(entry)),
                                rv_json_text(entry, "event"), json_true());
        if (!is_event(entry, "version") && !is_event(entry, "draft") && !is_event(entry, "edit"))
            continue;
        json_object_update_new(entry,
                               json_pack("{sb sb sb}", "edited", is_event(entry, "edit"), "tested",
                                         FALSE, "deployed", is_event(entry, "version")));
        json_object_del(entry, "event");
        json_array_append(versions, entry);
    }
    return versions;
}

gboolean rv_library_note_tested(RvStore *store, const char *name, int version, GError **error)
{
    g_autofree char *words = g_strdup_printf("Version %d passed a test.", version);
    return rv_trust_log(store, name, "tested", version, words, error);
}

static gboolean was(const json_t *version, const char *what)
{
    return json_is_true(json_object_get(version, what));
}

gboolean rv_library_deploy(RvStore *store, const char *name, int version, GError **error)
{
    int deployed = RV_DEPLOYED;
    json_decref(rv_store_read_version(store, name, &deployed, NULL));
    g_autoptr(RvWorkflow) workflow = rv_library_load_linked(store, name, &version, error);
    g_autoptr(json_t) versions = workflow ? rv_library_list_versions(store, name, error) : NULL;
    if (!versions)
        return FALSE;
    const char *fault = version == deployed  ? "is deployed already"
                        : version < deployed ? "is older than the deployed one"
                        : !was(find_version(versions, version), "tested")
                            ? "has passed no test. Give it a dry run, or a row step by step"
                            : NULL;
    if (fault) {
        g_set_error(error, RV_ERROR, RV_ERROR_CONFLICT, "Version %d %s.", version, fault);
        return FALSE;
    }
    g_autofree char *words = g_strdup_printf("Version %d was deployed.", version);
    RvTrust trust;
    return rv_store_deploy(store, name, version, error) &&
           rv_trust_log(store, name, "deployed", version, words, error) &&
           rv_trust_open(&trust, store, workflow, error) &&
           (was(find_version(versions, version), "edited") ||
            rv_trust_note_built(store, workflow, error));
}

static int find_former(const json_t *versions, int deployed)
{
    for (gsize i = json_array_size(versions); i-- > 0;)
        if (number_in(json_array_get(versions, i)) < deployed &&
            was(json_array_get(versions, i), "deployed"))
            return number_in(json_array_get(versions, i));
    return 0;
}

int rv_library_roll_back(RvStore *store, const char *name, int to, GError **error)
{
    int deployed = RV_DEPLOYED;
    g_autoptr(json_t) current = rv_store_read_version(store, name, &deployed, error);
    g_autoptr(json_t) versions = current ? rv_library_list_versions(store, name, error) : NULL;
    to = to == 0 ? find_former(versions, deployed) : to;
    if (versions && to == 0)
        g_set_error(error, RV_ERROR, RV_ERROR_NOT_FOUND, "\"%s\" has no version before its first.",
                    name);
    g_autoptr(RvWorkflow) workflow =
        versions && to ? rv_library_load(store, name, &to, error) : NULL;
    if (!workflow)
        return 0;
    if (!was(find_version(versions, to), "deployed")) {
        g_set_error(error, RV_ERROR, RV_ERROR_CONFLICT,
                    "Version %d is a draft that never ran. Test it and deploy it.", to);
        return 0;
    }
    g_autofree char *cause = g_strdup_printf("rolled back to version %d.", to);
    return rv_library_adopt(store, workflow, cause, error);
}
