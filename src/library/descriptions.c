/* descriptions.c: words for a target's picture, by which a model may later find it. */
#include "library/library.h"

static gboolean describe(RvModels *models, RvTarget *target, GError **error)
{
    if (!target || !target->picture || target->description || rv_models_count(models) == 0 ||
        !rv_target_can_be_thought(target))
        return TRUE;
    g_autoptr(GError) miss = NULL;
    target->description = rv_models_describe(models, target->picture, &miss);
    if (!miss || rv_error_is_a_models_miss(miss))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&miss));
    return FALSE;
}

gboolean rv_library_describe_target(RvStore *store, RvTarget *target, GError **error)
{
    g_autoptr(RvModels) models = rv_models_open(store, rv_system_clock(), FALSE, error);
    return models && describe(models, target, error);
}

gboolean rv_library_describe_targets(RvStore *store, const RvWorkflow *workflow, GError **error)
{
    g_autoptr(RvModels) models = rv_models_open(store, rv_system_clock(), FALSE, error);
    for (guint i = 0; models && i < workflow->steps->len; i++)
        if (!describe(models, rv_workflow_get_step(workflow, i)->target, error))
            return FALSE;
    return models != NULL;
}
