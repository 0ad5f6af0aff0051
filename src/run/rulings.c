/* rulings.c: a model's closed choice, and a person's word on it.
 *
 * Design: a ruling that is not acted on stays among the row's results, where a review can approve
 * it. An approval holds only for the same question on the same text. */
#include "run/questions.h"

static const char AWAITS_APPROVAL[] = "The decision awaits a person's approval.";

static gboolean is_in_state(const json_t *ruling, const char *state)
{
    return g_strcmp0(rv_json_text(ruling, "state"), state) == 0;
}

static json_t *last_of(const json_t *rulings)
{
    return json_array_get(rulings, json_array_size(rulings) - 1);
}

json_t *rv_results_find_open_ruling(json_t *results)
{
    json_t *last = last_of(json_object_get(results, RV_RULINGS));
    return is_in_state(last, "taken") || !json_object_get(last, "source") ? NULL : last;
}

void rv_results_drop_sources(json_t *results)
{
    json_t *rulings = json_object_get(results, RV_RULINGS);
    for (gsize i = 0; i < json_array_size(rulings); i++)
        json_object_del(json_array_get(rulings, i), "source");
}

json_t *rv_results_keep_approved(const json_t *results)
{
    json_t *rulings = json_object_get(results, RV_RULINGS);
    g_autoptr(json_t) approved = json_array();
    for (gsize i = 0; i < json_array_size(rulings); i++)
        if (is_in_state(json_array_get(rulings, i), "approved"))
            json_array_append(approved, json_array_get(rulings, i));
    return json_array_size(approved) > 0 ? json_pack("{sO}", RV_RULINGS, approved) : json_object();
}

void rv_ruling_approve(json_t *ruling, const char *choice)
{
    g_autofree char *user = rv_actor_name();
    json_object_update_new(
        ruling, json_pack("{ss ss ss}", "state", "approved", "chosen", choice, "by", user));
}

static json_t *list_rulings(RvEntry *entry)
{
    if (!json_object_get(entry->results, RV_RULINGS))
        json_object_set_new(entry->results, RV_RULINGS, json_array());
    json_t *rulings = json_object_get(entry->results, RV_RULINGS);
    if (is_in_state(last_of(rulings), "pending")) /* from before a pause */
        json_array_remove(rulings, json_array_size(rulings) - 1);
    return rulings;
}

static const char *find_approved(const json_t *rulings, const char *key)
{
    for (gsize i = 0; i < json_array_size(rulings); i++) {
        const json_t *ruling = json_array_get(rulings, i);
        if (is_in_state(ruling, "approved") && g_strcmp0(rv_json_text(ruling, "key"), key) == 0)
            return rv_json_text(ruling, "chosen");
    }
    return NULL;
}

static RvReply ask_person(RvEntry *entry, const json_t *ruling)
{
    RvRobot *robot = entry->robot;
    const RvRunSetting *setting = robot->setting;
    if (setting->manner != RV_ASKS_EACH_STEP && setting->manner != RV_ASKS_BEFORE_WRITES)
        return RV_REPLY_NONE;
    const RvStep *step = rv_entry_step(entry);
    g_autofree char *words = rv_step_describe(step);
    RvProposal proposal = { entry->workflow, step, entry->values, words, .ruling = ruling };
    RvReply reply = RV_REPLY_NONE;
    gint64 since_ms = rv_robot_now(robot);
    while (reply != RV_REPLY_YES && reply != RV_REPLY_NO && !robot->fault) {
        reply = setting->ask(&proposal, setting->data);
        rv_robot_look(robot);
    }
    robot->tally.asked_ms += rv_robot_now(robot) - since_ms;
    return reply;
}

static char *settle(RvEntry *entry, json_t *ruling, const char *doubt, GError **error)
{
    const char *answer = rv_json_text(ruling, "answer");
    /* A dry run saves nothing, and is to show where the decision leads. */
    if (!doubt && (rv_entry_step(entry)->question->decides_alone ||
                   entry->robot->setting->manner == RV_REHEARSES)) {
        json_object_set_new(ruling, "state", json_string("taken"));
        return g_strdup(answer);
    }
    RvReply reply = doubt ? RV_REPLY_NONE : ask_person(entry, ruling);
    if (reply == RV_REPLY_NO) {
        doubt = "A person refused the model's decision.";
        json_object_set_new(ruling, "doubt", json_string(doubt));
    }
    if (reply == RV_REPLY_YES) {
        rv_ruling_approve(ruling, answer);
        rv_entry_add_evidence(entry, "A person approved it.");
        return g_strdup(answer);
    }
    g_set_error(error, RV_ERROR, RV_ERROR_REFUSED, "%s See it in the review.",
                doubt ? doubt : AWAITS_APPROVAL);
    return NULL;
}

char *rv_entry_rule(RvEntry *entry, const json_t *data, GError **error)
{
    const RvStep *step = rv_entry_step(entry);
    g_autofree char *key = rv_question_make_key(step, data);
    json_t *rulings = list_rulings(entry);
    const char *approved = find_approved(rulings, key);
    if (approved) {
        rv_entry_add_evidence(entry, "A person has ruled on this very text.");
        return g_strdup(approved);
    }
    /* With no answer at all, a person can still choose. */
    g_autofree char *words = rv_step_describe(step);
    gboolean validates = step->action == RV_ACTION_VALIDATE;
    json_t *ruling =
        json_pack("{ss ss ss so sO}", "state", "pending", "key", key, "step", words, "choices",
                  rv_json_from_texts(validates ? RV_NAMES(RV_VALID)
                                               : (const char *const *)step->question->choices),
                  "source", data);
    json_array_append_new(rulings, ruling);
    const char *model = NULL;
    g_autoptr(json_t) answer = rv_entry_ask_model(entry, data, &model, error);
    if (!answer)
        return NULL;
    const char *doubt = rv_question_find_doubt(step, data, answer);
    json_object_update(ruling, answer);
    json_object_update_new(ruling, json_pack("{ss ss*}", "model", model, "doubt", doubt));
    return settle(entry, ruling, doubt, error);
}
