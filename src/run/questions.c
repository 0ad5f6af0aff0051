/* questions.c: the steps that ask a model. A value that the row gives is a person's answer, so no
 * model is asked for it. */
#include "run/questions.h"

typedef struct {
    const RvEntry *entry;
    RvScreenState *state; /* that `text` was read on; both may be NULL */
    char *text;
    RvBox box;
} Source;

static void clear_source(Source *source)
{
    g_clear_pointer(&source->state, rv_state_unref);
    g_clear_pointer(&source->text, g_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Source, clear_source)

static gboolean shows_text(RvScreenState *state, gpointer data)
{
    Source *source = data;
    clear_source(source);
    if (!rv_region_find(rv_entry_step(source->entry)->question->region, state, &source->box, NULL))
        return FALSE;
    source->state = rv_state_ref(state);
    source->text = rv_region_read(state, source->box);
    return *source->text && rv_entry_is_undisturbed(source->entry, state) &&
           rv_entry_shows_owed_record(source->entry, state);
}

static gboolean read_source(RvEntry *entry, Source *source, GError **error)
{
    const RvRegion *region = rv_entry_step(entry)->question->region;
    if (!region ||
        rv_robot_wait_settled(entry->robot, shows_text, source, entry->patience_ms, RV_GLANCE))
        return TRUE;
    g_autoptr(GError) miss = NULL;
    return rv_entry_refuse(entry,
                           !rv_region_find(region, entry->robot->state, &source->box, &miss)
                               ? miss->message
                               : "No text of this row's record shows where it is to be read.",
                           error);
}

/* A model takes seconds, in which a slow application may have replaced the last record's text. */
static gboolean is_still_shown(RvEntry *entry, const Source *source, GError **error)
{
    RvRobot *robot = entry->robot;
    rv_robot_look(robot);
    if (robot->fault || !source->state ||
        !rv_changes_exist(source->state, robot->state, (RvBox){ 0 }))
        return !robot->fault;
    g_auto(Source) now = { entry };
    if (!read_source(entry, &now, error))
        return FALSE;
    g_autofree char *before = rv_text_fold(source->text);
    g_autofree char *after = rv_text_fold(now.text);
    return g_str_equal(before, after) ||
           rv_entry_refuse(entry, "The text changed while the model was reading it.", error);
}

json_t *rv_entry_ask_model(RvEntry *entry, const json_t *data, const char **model, GError **error)
{
    const RvStep *step = rv_entry_step(entry);
    g_autofree char *instructions = rv_question_instruct(step);
    g_autoptr(json_t) schema = rv_question_make_schema(step);
    RvInquiry inquiry = { rv_action_name(step->action), instructions, data, schema };
    g_autoptr(GError) miss = NULL;
    json_t *answer = rv_models_inquire(entry->robot->setting->models, &inquiry, model, &miss);
    if (answer)
        rv_entry_add_evidence(entry, "%s answered.", *model);
    else if (rv_error_is_a_models_miss(miss))
        g_set_error_literal(error, RV_ERROR,
                            miss->code == RV_ERROR_NO_MODEL ? miss->code : RV_ERROR_REFUSED,
                            miss->message);
    else
        rv_robot_fail(entry->robot, miss);
    return answer;
}

static gboolean refuse_field(const char *name, const char *fault, GError **error)
{
    g_set_error(error, RV_ERROR, RV_ERROR_REFUSED, "{%s} %s.", name, fault);
    return FALSE;
}

/* Replaces the field's value in `found` by the source's own spelling. */
static gboolean check_field(const Source *source, const json_t *data, const RvWantedField *field,
                            json_t *found, GError **error)
{
    g_autofree char *said = rv_text_in_one_line(rv_json_text(found, field->name));
    gboolean is_on_screen = FALSE;
    g_autofree char *passage = rv_question_find_passage(data, said, &is_on_screen);
    if (!*said && !field->is_optional)
        return refuse_field(field->name, "was not found in the text", error);
    if (*said && !passage)
        return refuse_field(field->name, "was given a value that is not in the text", error);
    if (passage && is_on_screen && !rv_region_confirms(source->state, source->box, passage))
        return refuse_field(field->name, "cannot be read for sure", error);
    g_autofree char *value = rv_text_in_one_line(passage ? passage : "");
    return json_object_set_new(found, field->name, json_string(value)) == 0;
}

static json_t *extract(RvEntry *entry, const Source *source, const json_t *data, GError **error)
{
    const GArray *fields = rv_entry_step(entry)->question->fields;
    g_autoptr(json_t) found = json_object();
    for (guint i = 0; i < fields->len; i++) {
        const char *name = g_array_index(fields, RvWantedField, i).name;
        const char *given = g_hash_table_lookup(entry->values, name);
        if (given)
            json_object_set_new(found, name, json_string(given));
    }
    if (json_object_size(found) < fields->len) {
        g_autoptr(json_t) answer = rv_entry_ask_model(entry, data, &(const char *){ NULL }, error);
        if (!answer)
            return NULL;
        json_object_update_missing(found, answer);
    }
    for (guint i = 0; i < fields->len; i++)
        if (!check_field(source, data, &g_array_index(fields, RvWantedField, i), found, error))
            return NULL;
    rv_entry_add_evidence(entry, "Each value is in the text.");
    return g_steal_pointer(&found);
}

static char *ask(RvEntry *entry, const json_t *data, GError **error)
{
    g_autoptr(json_t) answer = rv_entry_ask_model(entry, data, &(const char *){ NULL }, error);
    g_autofree char *text = answer ? rv_text_in_one_line(rv_json_text(answer, "answer")) : NULL;
    if (!text || *text)
        return g_steal_pointer(&text);
    refuse_field(rv_entry_step(entry)->reading.name, "got no answer", error);
    return NULL;
}

static json_t *take_given(const RvStep *step, const char *given, GError **error)
{
    const char *value =
        step->action == RV_ACTION_DECIDE ? rv_choice_find(given, step->question->choices) : given;
    if (!value)
        refuse_field(step->reading.name, "is given by the row, and is none of the choices", error);
    return value ? json_pack("{ss}", step->reading.name, value) : NULL;
}

/* The values of the variables that the step fills, by name. */
static json_t *find_values(RvEntry *entry, Source *source, GError **error)
{
    const RvStep *step = rv_entry_step(entry);
    const char *name = step->reading.name;
    const char *given = name ? g_hash_table_lookup(entry->values, name) : NULL;
    if (given) {
        rv_entry_add_evidence(entry, "The row gives the answer.");
        return take_given(step, given, error);
    }
    if (!read_source(entry, source, error))
        return NULL;
    g_autoptr(json_t) data = rv_question_gather_data(step, entry->values, source->text);
    if (step->action == RV_ACTION_EXTRACT)
        return extract(entry, source, data, error);
    g_autofree char *answer =
        (step->action == RV_ACTION_ASK ? ask : rv_entry_rule)(entry, data, error);
    return !answer ? NULL : name ? json_pack("{ss}", name, answer) : json_object();
}

gboolean rv_entry_question(RvEntry *entry, GError **error)
{
    g_clear_pointer(&rv_entry_footprint(entry)->report.evidence, g_free);
    g_auto(Source) source = { entry };
    g_autoptr(json_t) values = find_values(entry, &source, error);
    if (!values || !is_still_shown(entry, &source, error))
        return FALSE;
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(values, name, value)
        if (!rv_entry_keep_value(entry, name, json_string_value(value), error))
            return FALSE;
    return rv_values_suit(entry->workflow, entry->values, error) &&
           rv_values_fit(entry->workflow, entry->values, error);
}
