/* What a model wrote: in each dialect, and as prose around a JSON object. A point is on the screen,
 * and a choice among the boxes. */
#include "fuzz.h"
#include "models/providers.h"

enum { BOXES = 40 };

static const char *said;

/* These four take the place of asking.c. */
const char *rv_models_ask_in_turn(RvModels *models, gboolean of_pictures G_GNUC_UNUSED,
                                  RvAsking *ask, gpointer data, GError **error)
{
    return ask(models, NULL, data, error) ? "model" : NULL;
}

gboolean rv_provider_get_ready(RvModels *models G_GNUC_UNUSED, RvProvider *provider G_GNUC_UNUSED,
                               const char *purpose G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    return TRUE;
}

char *rv_provider_chat(RvModels *models G_GNUC_UNUSED, RvProvider *provider G_GNUC_UNUSED,
                       RvChat chat G_GNUC_UNUSED, RvSize *seen G_GNUC_UNUSED,
                       GError **error G_GNUC_UNUSED)
{
    return g_strdup(said);
}

gboolean rv_provider_reject(const RvProvider *provider G_GNUC_UNUSED, GError **error,
                            const char *format, ...)
{
    g_set_error_literal(error, RV_ERROR, RV_ERROR_NOT_FOUND, format);
    return FALSE;
}

static void check_prose(const char *answer)
{
    g_autoptr(json_t) schema = rv_schema_of_object(json_pack("{s{ss}}", "mark", "type", "string"));
    g_autoptr(GError) error = NULL;
    const char *model = NULL;
    said = answer;
    g_autoptr(json_t) found =
        rv_models_inquire(NULL, &(RvInquiry){ "", "", schema, schema }, &model, &error);
    if (check_outcome(found != NULL, error))
        assert_text(rv_json_text(found, "mark"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const RvSize sent = { 1288, 728 }, screen = { 1920, 1080 };
    g_autofree char *answer = as_text(data, size);
    for (const char *const *name = RV_NAMES("infigui-g1", "ui-tars-1.5", "qwen3-vl", "qwen2.5-vl",
                                            "seeclick", "gemini", "marks");
         *name; name++) {
        const RvDialect *dialect = rv_dialect_named(*name);
        RvFramePoint point;
        if (dialect->chooses)
            g_assert_cmpuint(rv_dialect_read_choice(dialect, answer, BOXES), <=, BOXES);
        else if (rv_dialect_read_point(dialect, answer, sent, screen, &point))
            g_assert_true(rv_box_contains((RvBox){ 0, 0, screen.width, screen.height }, point));
    }
    check_prose(answer);
    return 0;
}
