/* offers.c: heals that worked, kept and then made a new version. */
#include "library/library.h"

static gboolean is_verified(const RvOutcome *outcome, guint step)
{
    gboolean verified = FALSE;
    for (guint i = 0; i < outcome->steps->len; i++)
        if (g_array_index(outcome->steps, RvStepReport, i).step == step)
            verified = g_array_index(outcome->steps, RvStepReport, i).verified;
    return verified;
}

/* A step may have both a new caption and a longer wait. */
static gboolean keep_offer(RvStore *store, const RvWorkflow *workflow, int version,
                           const RvHeal *heal, GError **error)
{
    const char *id = rv_workflow_get_step(workflow, heal->step - 1)->id;
    g_autoptr(json_t) offers = rv_store_read_offers(store, workflow->name, error);
    json_t *former = json_object_get(offers, id);
    g_autoptr(json_t) offer = json_pack(
        "{ss* sI}", "caption", heal->caption ? heal->caption : rv_json_text(former, "caption"),
        "usual_ms", MAX(heal->usual_ms, json_integer_value(json_object_get(former, "usual_ms"))));
    return offers && (json_equal(offer, former) ||
                      rv_store_add_offer(store, workflow->name, version, id, offer, error));
}

gboolean rv_library_keep_offers(RvStore *store, const RvWorkflow *workflow, int version,
                                const RvOutcome *outcome, gboolean *has_kept, GError **error)
{
    for (guint i = 0; outcome->status == RV_ROW_DONE && outcome->heals && i < outcome->heals->len;
         i++) {
        const RvHeal *heal = &g_array_index(outcome->heals, RvHeal, i);
        if ((!heal->caption && heal->usual_ms == 0) || !is_verified(outcome, heal->step))
            continue;
        if (!keep_offer(store, workflow, version, heal, error))
            return FALSE;
        *has_kept = TRUE;
    }
    return TRUE;
}

json_t *rv_library_list_offers(RvStore *store, const RvWorkflow *workflow, GError **error)
{
    g_autoptr(json_t) offers = rv_store_read_offers(store, workflow->name, error);
    json_t *list = offers ? json_array() : NULL;
    for (guint i = 0; list && i < workflow->steps->len; i++) {
        const RvStep *step = rv_workflow_get_step(workflow, i);
        json_t *offer = json_object_get(offers, step->id);
        if (!offer)
            continue;
        const char *caption = rv_json_text(offer, "caption");
        g_autofree char *described = rv_step_describe(step);
        g_autofree char *words =
            caption ? g_strdup_printf("%s: it is now called \"%s\".", described, caption)
                    : g_strdup_printf(
                          "%s: it can take %d s.", described,
                          (int)(json_integer_value(json_object_get(offer, "usual_ms")) / 1000));
        json_object_update_new(offer, json_pack("{si ss}", "step", (int)i + 1, "words", words));
        json_array_append(list, offer);
    }
    return list;
}

int rv_library_accept_offers(RvStore *store, RvWorkflow *workflow, GError **error)
{
    g_autoptr(json_t) offers = rv_library_list_offers(store, workflow, error);
    if (offers && json_array_size(offers) == 0)
        g_set_error(error, RV_ERROR, RV_ERROR_NOT_FOUND, "No run of \"%s\" has a heal to offer.",
                    workflow->name);
    for (gsize i = 0; i < json_array_size(offers); i++) {
        int number = 0;
        int usual_ms = 0;
        const char *caption = NULL;
        json_unpack(json_array_get(offers, i), "{si si s?s}", "step", &number, "usual_ms",
                    &usual_ms, "caption", &caption);
        RvStep *step = rv_workflow_get_step(workflow, number - 1);
        step->usual_ms = MAX(step->usual_ms, usual_ms);
        if (caption)
            rv_workflow_rename_target(workflow, step, caption);
    }
    int version = json_array_size(offers) > 0
                      ? rv_library_add(store, workflow, (RvMaking){ "heals were accepted." }, error)
                      : 0;
    return version && rv_store_drop_offers(store, workflow->name, error) ? version : 0;
}
