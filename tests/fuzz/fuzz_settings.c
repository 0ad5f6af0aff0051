/* The models' settings, as a JSON object. Its member "sums" is a list of checksums. */
#include "fuzz.h"
#include "models/local/shelf.h"
#include "models/providers.h"

enum { SHA256_DIGITS = 64 };

static json_t *kept;

/* These three take the place of the store's. */
json_t *rv_store_read_setting(RvStore *store G_GNUC_UNUSED, const char *name G_GNUC_UNUSED,
                              GError **error G_GNUC_UNUSED)
{
    return json_incref(kept);
}

gboolean rv_store_change_setting(RvStore *store G_GNUC_UNUSED, const char *name G_GNUC_UNUSED,
                                 const char *event G_GNUC_UNUSED, RvSettingChange *change,
                                 gpointer data, GError **error)
{
    g_autoptr(json_t) details = change(kept, data, error);
    return details != NULL;
}

char *rv_store_read_secret(RvStore *store G_GNUC_UNUSED, const char *name G_GNUC_UNUSED,
                           GError **error G_GNUC_UNUSED)
{
    return NULL;
}

/* What was taken gives providers. None of them is asked anything. */
static void check_providers(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RvModels) models = rv_models_open(NULL, rv_system_clock(), TRUE, &error);
    g_assert_no_error(error);
    g_assert_cmpint(models->patience_ms, >, 0);
    for (guint i = 0; i < models->providers->len; i++) {
        const RvProvider *provider = models->providers->pdata[i];
        assert_text(provider->url);
        g_assert_cmpstr(provider->model, !=, "");
        g_assert_true((i < models->for_pictures) == (provider->dialect != NULL));
    }
}

static void check_sums(const char *sums)
{
    g_autofree char *sum = rv_shelf_find_sum(sums, "onnx/model.onnx");
    g_autofree char *lower = g_ascii_strdown(sums, -1);
    g_assert_true(
        !sum || (strlen(sum) == SHA256_DIGITS && strstr(lower, sum) && strstr(sums, "model.onnx")));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(json_t) given = as_json(data, size);
    kept = json_object();
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(given, name, value) {
        g_autoptr(GError) error = NULL;
        gboolean is_taken = rv_models_change_setting(NULL, name, json_string_value(value), &error);
        check_outcome(is_taken, error);
    }
    if (json_object_size(kept) > 0)
        check_providers();
    json_decref(kept);
    if (rv_json_text(given, "sums"))
        check_sums(rv_json_text(given, "sums"));
    return 0;
}
