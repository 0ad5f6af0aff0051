/* versions.c: loading a version, and adding one. */
#include "library/library.h"

RvWorkflow *rv_library_load(RvStore *store, const char *name, int *version, GError **error)
{
    g_autoptr(json_t) document = rv_store_read_version(store, name, version, error);
    return document ? rv_workflow_from_json(document, error) : NULL;
}

typedef struct {
    RvStore *store;
    const RvWorkflow *caller;
} Linking;

/* The caller may be newer than its stored version, which a circle of calls leads back to. */
static RvWorkflow *load_callee(const char *name, gpointer data, GError **error)
{
    const Linking *linking = data;
    if (!g_str_equal(name, linking->caller->name))
        return rv_library_load(linking->store, name, NULL, error);
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT, "\"%s\" would end up calling itself.", name);
    return NULL;
}

static RvWorkflow *link_document(RvStore *store, json_t *document, GError **error)
{
    g_autoptr(RvWorkflow) workflow = rv_workflow_from_json(document, error);
    return workflow && rv_workflow_link(workflow, load_callee, &(Linking){ store, workflow }, error)
               ? g_steal_pointer(&workflow)
               : NULL;
}

RvWorkflow *rv_library_load_linked(RvStore *store, const char *name, int *version, GError **error)
{
    g_autoptr(json_t) document = rv_store_read_version(store, name, version, error);
    return document ? link_document(store, document, error) : NULL;
}

int rv_library_add(RvStore *store, const RvWorkflow *workflow, RvMaking making, GError **error)
{
    const char *name = workflow->name;
    g_autoptr(json_t) document = rv_workflow_to_json(workflow);
    /* A version is for ever, so none is stored that a run would refuse. */
    g_autoptr(RvWorkflow) sound = link_document(store, document, error);
    int version = !sound            ? 0
                  : making.is_draft ? rv_store_add_draft(store, name, document, making.after, error)
                                    : rv_store_add_version(store, name, document, error);
    const char *event = !making.is_draft ? "version" : making.is_built ? "draft" : "edit";
    RvTrust trust;
    return version && rv_trust_log(store, name, event, version, making.cause, error) &&
                   (making.is_draft || rv_trust_open(&trust, store, sound, error)) &&
                   (making.is_draft || !making.is_built || rv_trust_note_built(store, sound, error))
               ? version
               : 0;
}

int rv_library_adopt(RvStore *store, RvWorkflow *workflow, const char *cause, GError **error)
{
    g_autoptr(RvWorkflow) deployed = rv_library_load(store, workflow->name, NULL, NULL);
    if (deployed && !workflow->business_key[0]) {
        g_strfreev(workflow->business_key);
        workflow->business_key = g_strdupv(deployed->business_key);
    }
    return rv_library_add(store, workflow, (RvMaking){ cause }, error);
}
