#include "library/trust.h"

#include <stdio.h>

static json_t *new_entry(const char *event, const char *words)
{
    g_autofree char *user = rv_actor_name();
    return json_pack("{ss ss ss}", "event", event, "user", user, "words", words);
}

typedef struct {
    RvTrust *trust;
    RvTrustChange change; /* NULL to meet the workflow */
    gconstpointer data;
    char *news;
} Changing;

static json_t *apply(json_t *former, json_t *history, gpointer data)
{
    Changing *changing = data;
    RvTrust *trust = changing->trust;
    RvStanding *standing = &trust->standing;
    *standing = rv_standing_from_json(former);
    const char *why = NULL;
    if (!changing->change)
        why = rv_standing_meet(standing, trust->behaviour, trust->workflow->demonstrations);
    else if (g_str_equal(standing->behaviour, trust->behaviour))
        why = changing->change(standing, changing->data);
    if (why) {
        changing->news = g_strdup_printf("%s, as %s.", rv_autonomy_name(standing->state), why);
        json_t *entry = new_entry("state", changing->news);
        json_object_set_new(entry, "state", json_string(rv_autonomy_name(standing->state)));
        json_array_append_new(history, entry);
    }
    return rv_standing_to_json(standing);
}

gboolean rv_trust_change(RvTrust *trust, RvTrustChange change, gconstpointer data, GError **error)
{
    Changing changing = { trust, change, data };
    gboolean is_kept =
        rv_store_change_standing(trust->store, trust->workflow->name, apply, &changing, error);
    if (is_kept && changing.news)
        fprintf(stderr, "rpav: \"%s\" is now %s\n", trust->workflow->name, changing.news);
    g_free(changing.news);
    return is_kept;
}

static void begin(RvTrust *trust, RvStore *store, const RvWorkflow *workflow)
{
    g_autofree char *behaviour = rv_workflow_fingerprint(workflow, TRUE);
    *trust = (RvTrust){ store, workflow };
    g_strlcpy(trust->behaviour, behaviour, sizeof trust->behaviour);
}

gboolean rv_trust_open(RvTrust *trust, RvStore *store, const RvWorkflow *workflow, GError **error)
{
    begin(trust, store, workflow);
    return rv_trust_change(trust, NULL, NULL, error);
}

gboolean rv_trust_peek(RvTrust *trust, RvStore *store, const RvWorkflow *workflow, GError **error)
{
    begin(trust, store, workflow);
    g_autoptr(json_t) kept = rv_store_read_standing(store, workflow->name, error);
    if (!kept)
        return FALSE;
    trust->standing = rv_standing_from_json(kept);
    rv_standing_meet(&trust->standing, trust->behaviour, workflow->demonstrations);
    return TRUE;
}

const char *rv_trust_add_predictions(RvStanding *standing, gconstpointer score)
{
    rv_standing_add_predictions(standing, *(const RvScore *)score);
    return NULL;
}

static json_t *add_entry(json_t *former, json_t *history, gpointer entry)
{
    json_array_append(history, entry);
    return json_incref(former);
}

gboolean rv_trust_log(RvStore *store, const char *name, const char *event, int version,
                      const char *words, GError **error)
{
    g_autoptr(json_t) entry = new_entry(event, words);
    json_object_set_new(entry, "version", json_integer(version));
    return rv_store_change_standing(store, name, add_entry, entry, error);
}

static json_t *set_built(json_t *former, json_t *history G_GNUC_UNUSED, gpointer fingerprint)
{
    RvStanding standing = rv_standing_from_json(former);
    g_strlcpy(standing.built, fingerprint, sizeof standing.built);
    return rv_standing_to_json(&standing);
}

gboolean rv_trust_note_built(RvStore *store, const RvWorkflow *workflow, GError **error)
{
    g_autofree char *own = rv_workflow_fingerprint(workflow, FALSE);
    return rv_store_change_standing(store, workflow->name, set_built, own, error);
}

static const char *approve(RvStanding *standing, gconstpointer data G_GNUC_UNUSED)
{
    return rv_standing_approve(standing);
}

gboolean rv_trust_approve(RvTrust *trust, GError **error)
{
    if (!rv_trust_change(trust, approve, NULL, error))
        return FALSE;
    g_autofree char *needs = rv_standing_tell_needs(&trust->standing);
    if (needs)
        g_set_error(error, RV_ERROR, RV_ERROR_CONFLICT, "\"%s\" cannot be approved yet. %s",
                    trust->workflow->name, needs);
    return !needs;
}

static json_t *ratio(double part, int whole)
{
    return whole > 0 ? json_real(part / whole) : json_null();
}

json_t *rv_trust_to_json(const RvTrust *trust, int version)
{
    const RvStanding *standing = &trust->standing;
    const RvThresholds *wanted = &standing->thresholds;
    RvRowSums sums = rv_standing_sum_up(standing, RV_REMEMBERED_ROWS);
    g_autofree char *needs = rv_standing_tell_needs(standing);
    return json_pack("{ss si ss si si so si si si so so ss? sb s{si si si si si}}", "name",
                     trust->workflow->name, "version", version, "state",
                     rv_autonomy_name(standing->state), "demonstrations", standing->demonstrations,
                     "predictions", standing->precision.proposed, "match_precision",
                     ratio(standing->precision.accepted, standing->precision.proposed),
                     "coached_rows", standing->coached_count, "rows", sums.rows, "wrong",
                     sums.wrong, "success_rate", ratio(sums.successes, sums.rows), "seconds_a_row",
                     ratio((double)sums.success_ms / 1000, sums.successes), "needs", needs,
                     "may_be_approved", rv_standing_may_be_approved(standing), "thresholds",
                     "demonstrations", wanted->demonstrations, "coached_rows", wanted->coached_rows,
                     "accepted", wanted->accepted_percent, "supervised_rows",
                     wanted->supervised_rows, "success", wanted->success_percent);
}

gboolean rv_trust_check_alone(const RvTrust *trust, GError **error)
{
    if (trust->standing.state == RV_AUTO_CONFIRMED)
        return TRUE;
    g_set_error(error, RV_ERROR, RV_ERROR_CONFLICT,
                "\"%s\" is %s, and a worker has nobody to ask. Have it approved, or queue its rows "
                "as unattended, which is logged.",
                trust->workflow->name, rv_autonomy_name(trust->standing.state));
    return FALSE;
}
