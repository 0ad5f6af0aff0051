#include "cli/trust.h"

#include <stdio.h>

static json_t *new_entry(const char *event, const char *words)
{
    g_autofree char *user = g_utf8_make_valid(g_get_user_name(), -1);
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

gboolean rv_trust_open(RvTrust *trust, RvStore *store, const RvWorkflow *workflow, GError **error)
{
    g_autofree char *behaviour = rv_workflow_fingerprint(workflow, TRUE);
    *trust = (RvTrust){ store, workflow };
    g_strlcpy(trust->behaviour, behaviour, sizeof trust->behaviour);
    return rv_trust_change(trust, NULL, NULL, error);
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
