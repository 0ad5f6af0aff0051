/* A JSON document as each service's reply, and as a decision that must fit its schema. */
#include "fuzz.h"
#include "models/chats.h"
#include "workflow/workflow.h"

static void check_decision(const json_t *ruling)
{
    RvQuestion question = { .choices = (char *[]){ "Forfait", "UHCD", NULL },
                            .least_confidence = RV_USUAL_CONFIDENCE };
    RvStep step = { .action = RV_ACTION_DECIDE, .question = &question };
    g_autoptr(json_t) schema = rv_question_make_schema(&step);
    g_autoptr(json_t) given = json_pack("{s{ss} ss}", "values", "heures", "14", RV_SCREEN_TEXT,
                                        "État stable, retour à domicile.");
    if (!rv_json_fits(ruling, schema) || rv_question_find_doubt(&step, given, ruling))
        return;
    g_assert_true(rv_choice_is_among(rv_json_text(ruling, "answer"), question.choices));
    g_assert_cmpuint(json_array_size(json_object_get(ruling, "quotes")), >, 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(json_t) body = as_json(data, size);
    for (const char *const *name =
             RV_NAMES("vllm", "ollama", "grounding", "openai", "anthropic", "gemini");
         *name; name++) {
        g_autoptr(GString) text = g_string_new(NULL);
        rv_service_named(*name)->read(body, text);
        assert_text(text->str);
    }
    check_decision(body);
    return 0;
}
