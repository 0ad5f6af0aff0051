/* question_json.c: the stored form of a step that asks a model. */
#include "workflow/parser.h"

#include <string.h>

enum {
    MOST_FIELDS = 50, /* and choices: more would not fit a model's answer */
    LONGEST_PROMPT = RV_LONGEST_INQUIRY / 2,
};

static const char *const SIDES[RV_SIDE_COUNT] = { "under", "above", "right_of", "left_of" };

json_t *rv_region_to_json(const RvRegion *region)
{
    json_t *labels = region ? json_object() : NULL;
    for (RvSide side = 0; region && side < RV_SIDE_COUNT; side++)
        if (region->labels[side])
            json_object_set_new(labels, SIDES[side], json_string(region->labels[side]));
    return labels;
}

json_t *rv_question_to_json(const RvStep *step)
{
    const RvQuestion *question = step->question;
    json_t *fields = question->fields->len > 0 ? json_array() : NULL;
    for (guint i = 0; i < question->fields->len; i++) {
        const RvWantedField *field = &g_array_index(question->fields, RvWantedField, i);
        json_array_append_new(fields,
                              json_pack("{ss ss* so*}", "into", field->name, "about", field->about,
                                        "optional", field->is_optional ? json_true() : NULL));
    }
    json_t *members = json_pack("{ss so* ss* so*}", "prompt", question->prompt, "region",
                                rv_region_to_json(question->region), "into", step->reading.name,
                                "fields", fields);
    if (step->action == RV_ACTION_DECIDE)
        json_object_update_new(members,
                               json_pack("{so si so*}", "choices",
                                         rv_json_from_texts((const char *const *)question->choices),
                                         "confidence", question->least_confidence, "decides_alone",
                                         question->decides_alone ? json_true() : NULL));
    return members;
}

static RvRegion *read_region(RvParser *parser, json_t *labels)
{
    RvRegion *region = labels ? g_new0(RvRegion, 1) : NULL;
    for (RvSide side = 0; labels && side < RV_SIDE_COUNT; side++) {
        const char *label = NULL;
        rv_parser_unpack(parser, labels, "{s?s}", SIDES[side], &label);
        region->labels[side] = label && *label ? g_strdup(label) : NULL;
    }
    return region;
}

static void read_fields(RvParser *parser, json_t *list, GArray *fields)
{
    if (json_array_size(list) == 0 || json_array_size(list) > MOST_FIELDS) {
        rv_parser_note(parser, "a step must extract 1 to 50 fields");
        return;
    }
    for (gsize i = 0; i < json_array_size(list); i++) {
        const char *name = "";
        const char *about = NULL;
        gboolean is_optional = FALSE;
        rv_parser_unpack(parser, json_array_get(list, i), "{ss s?s s?b}", "into", &name, "about",
                         &about, "optional", &is_optional);
        g_array_append_vals(fields,
                            &(RvWantedField){ g_strdup(name), g_strdup(about), is_optional }, 1);
    }
}

static gboolean are_choices(GStrv choices)
{
    guint count = g_strv_length(choices);
    for (char **choice = choices; count <= MOST_FIELDS && *choice; choice++) {
        g_autofree char *tidy = rv_text_in_one_line(*choice);
        if (!*tidy || !g_str_equal(tidy, *choice) || g_str_equal(tidy, RV_UNSURE) ||
            rv_choice_is_among(*choice, choice + 1))
            return FALSE;
    }
    return count >= 2 && count <= MOST_FIELDS;
}

static void read_decision(RvParser *parser, json_t *edge, RvQuestion *question)
{
    question->least_confidence = RV_USUAL_CONFIDENCE;
    rv_parser_unpack(parser, edge, "{s?i s?b}", "confidence", &question->least_confidence,
                     "decides_alone", &question->decides_alone);
    rv_parser_strv(parser, rv_parser_list(parser, edge, "choices"), &question->choices);
    if (!are_choices(question->choices))
        rv_parser_note(parser, "a decision needs 2 to 50 choices, all different, each on one line");
    if (question->least_confidence < 0 || question->least_confidence > RV_FULL_CONFIDENCE)
        rv_parser_note(parser, "a decision's confidence is not from 0 to 100");
}

void rv_parser_question(RvParser *parser, json_t *edge, RvStep *step)
{
    const char *prompt = "";
    const char *name = NULL;
    rv_parser_unpack(parser, edge, "{s?s}", "prompt", &prompt);
    if (step->action == RV_ACTION_ASK || step->action == RV_ACTION_DECIDE)
        rv_parser_unpack(parser, edge, "{ss}", "into", &name);
    step->reading.name = g_strdup(name);
    RvQuestion *question = step->question = g_new(RvQuestion, 1);
    *question =
        (RvQuestion){ g_strdup(prompt), read_region(parser, json_object_get(edge, "region")),
                      g_array_new(FALSE, FALSE, sizeof(RvWantedField)), g_new0(char *, 1) };
    if (step->action == RV_ACTION_EXTRACT)
        read_fields(parser, rv_parser_list(parser, edge, "fields"), question->fields);
    if (step->action == RV_ACTION_DECIDE)
        read_decision(parser, edge, question);
    if (step->action == RV_ACTION_VALIDATE) {
        rv_texts_replace(&question->choices, g_strdupv((char *[]){ RV_VALID, RV_INVALID, NULL }));
        question->decides_alone = TRUE;
    }
    g_auto(GStrv) holes = rv_pattern_holes(prompt);
    if (!question->region && !holes[0])
        rv_parser_note(parser, "a step gives its model neither the screen nor a variable");
    if (strlen(prompt) > LONGEST_PROMPT || (!*prompt && step->action != RV_ACTION_EXTRACT))
        rv_parser_note(parser, "a prompt is empty, or over 9000 bytes");
}

void rv_parser_mark_asked(const RvWorkflow *workflow)
{
    for (guint i = 0; i < workflow->steps->len; i++) {
        const RvStep *step = rv_workflow_get_step(workflow, i);
        g_auto(GStrv) names = step->question ? rv_step_list_filled(step) : NULL;
        for (char **name = names; name && *name; name++)
            rv_workflow_find_variable(workflow, *name)->is_asked = TRUE;
    }
}
