/* question.c: what a model is asked for a step, and whether its answer holds. */
#include "workflow/workflow.h"

/* Letters and digits: a shorter quotation, such as "non", is in any record. */
enum { SHORTEST_QUOTE = 6 };

void rv_question_free(RvQuestion *question)
{
    for (guint i = 0; i < question->fields->len; i++) {
        g_free(g_array_index(question->fields, RvWantedField, i).name);
        g_free(g_array_index(question->fields, RvWantedField, i).about);
    }
    g_array_unref(question->fields);
    g_free(question->prompt);
    g_clear_pointer(&question->region, rv_region_free);
    g_strfreev(question->choices);
    g_free(question);
}

char *rv_question_instruct(const RvStep *step)
{
    static const char *const rules[] = {
        [RV_ACTION_EXTRACT] = "Copy each field from the data, exactly as it is written there. "
                              "Leave a field empty if the data does not give it.",
        [RV_ACTION_ASK] = "Answer on one line. Leave the answer empty if you cannot tell.",
        [RV_ACTION_VALIDATE] = "Give your reason, then answer " RV_VALID " or " RV_INVALID
                               ", or " RV_UNSURE " if you cannot tell.",
        [RV_ACTION_DECIDE] =
            "Quote the passages of the data that settle it, word for word. Give your reason. Then "
            "answer, with " RV_UNSURE " if you have any doubt, and give your confidence from 0 to "
            "100.",
    };
    g_autofree char *prompt = rv_pattern_fill(step->question->prompt, NULL);
    return g_strconcat(prompt, *prompt ? "\n\n" : "", rules[step->action],
                       " A name in braces stands for that member of the data's \"values\".", NULL);
}

json_t *rv_question_gather_data(const RvStep *step, RvValues *values, const char *screen_text)
{
    json_t *given = json_object();
    g_auto(GStrv) names = rv_pattern_holes(step->question->prompt);
    for (char **name = names; *name; name++)
        json_object_set_new(given, *name, json_string(g_hash_table_lookup(values, *name)));
    return json_pack("{so ss*}", "values", given, RV_SCREEN_TEXT, screen_text);
}

static json_t *a_text(void)
{
    return json_pack("{ss}", "type", "string");
}

static json_t *list_fields(const RvQuestion *question)
{
    json_t *properties = json_object();
    for (guint i = 0; i < question->fields->len; i++) {
        const RvWantedField *field = &g_array_index(question->fields, RvWantedField, i);
        json_object_set_new(properties, field->name,
                            json_pack("{ss ss*}", "type", "string", "description", field->about));
    }
    return properties;
}

/* A model writes in this order, so its reasons come before its answer. */
static json_t *list_parts_of_ruling(const RvStep *step)
{
    json_t *answers = rv_json_from_texts((const char *const *)step->question->choices);
    json_array_append_new(answers, json_string(RV_UNSURE));
    gboolean decides = step->action == RV_ACTION_DECIDE;
    return json_pack("{so* so s{ss so} so*}", "quotes",
                     decides ? json_pack("{ss so}", "type", "array", "items", a_text()) : NULL,
                     "reason", a_text(), "answer", "type", "string", "enum", answers, "confidence",
                     decides ? json_pack("{ss}", "type", "integer") : NULL);
}

json_t *rv_question_make_schema(const RvStep *step)
{
    return rv_schema_of_object(step->action == RV_ACTION_EXTRACT ? list_fields(step->question)
                               : step->action == RV_ACTION_ASK
                                   ? json_pack("{so}", "answer", a_text())
                                   : list_parts_of_ruling(step));
}

char *rv_question_find_passage(const json_t *data, const char *wanted, gboolean *is_on_screen)
{
    const char *screen = rv_json_text(data, RV_SCREEN_TEXT);
    json_t *values = json_object_get(data, "values");
    char *found = NULL;
    for (void *each = json_object_iter(values); each && !found;
         each = json_object_iter_next(values, each))
        found = rv_passage_find(json_string_value(json_object_iter_value(each)), wanted);
    *is_on_screen = !found && screen;
    return *is_on_screen ? rv_passage_find(screen, wanted) : found;
}

static const char *find_doubt_in_quotes(const json_t *data, const json_t *quotes)
{
    gboolean has_a_telling_one = FALSE;
    for (gsize i = 0; i < json_array_size(quotes); i++) {
        const char *quote = json_string_value(json_array_get(quotes, i));
        g_autofree char *found = rv_question_find_passage(data, quote, &(gboolean){ FALSE });
        g_autofree char *folded = rv_text_fold(quote);
        if (!found)
            return "The model quoted a passage that is not in the text.";
        has_a_telling_one |= g_utf8_strlen(folded, -1) >= SHORTEST_QUOTE;
    }
    return has_a_telling_one ? NULL : "The model quoted no passage to rest its decision on.";
}

const char *rv_question_find_doubt(const RvStep *step, const json_t *data, const json_t *ruling)
{
    const char *answer = rv_json_text(ruling, "answer");
    if (g_str_equal(answer, RV_UNSURE))
        return "The model could not tell.";
    if (step->action == RV_ACTION_VALIDATE)
        return g_str_equal(answer, RV_VALID) ? NULL : "The model's answer was no.";
    json_int_t confidence = json_integer_value(json_object_get(ruling, "confidence"));
    g_autofree char *reason = rv_text_fold(rv_json_text(ruling, "reason"));
    return confidence < step->question->least_confidence || confidence > RV_FULL_CONFIDENCE
               ? "The model was not confident enough."
           : !*reason ? "The model gave no reason."
                      : find_doubt_in_quotes(data, json_object_get(ruling, "quotes"));
}

char *rv_question_make_key(const RvStep *step, const json_t *data)
{
    /* Two readings of the same screen may differ by a space. */
    const char *screen = rv_json_text(data, RV_SCREEN_TEXT);
    g_auto(GStrv) pieces = g_strsplit_set(screen ? screen : "", " \t\n", -1);
    g_autofree char *joined = g_strjoinv("", pieces);
    g_autoptr(json_t) all =
        json_pack("[s o O s]", step->question->prompt,
                  rv_json_from_texts((const char *const *)step->question->choices),
                  json_object_get(data, "values"), joined);
    g_autofree char *text = json_dumps(all, JSON_COMPACT | JSON_SORT_KEYS);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}
