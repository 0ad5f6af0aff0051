#include "models/settings.h"

#include "models/chats.h"
#include "models/dialects.h"
#include "models/http.h"

#define LONGEST_SECONDS 600 /* of VLM_TIMEOUT: a stop waits for the question under way */

static const char KEPT[] = "models"; /* the store's name for them */

GStrv rv_settings_split(const char *list)
{
    g_autofree char *spaced = g_strstrip(g_strdelimit(g_strdup(list ? list : ""), ",;", ' '));
    return g_regex_split_simple("\\s+", spaced, 0, 0);
}

static gboolean is_within(const char *text, guint64 most)
{
    return g_ascii_string_to_unsigned(text, 10, 1, most, NULL, NULL);
}

static gboolean is_port(const char *text)
{
    return is_within(text, G_MAXUINT16);
}

static gboolean is_time(const char *text)
{
    return is_within(text, LONGEST_SECONDS);
}

static gboolean is_flag(const char *text)
{
    return g_ascii_strcasecmp(text, "true") == 0 || g_ascii_strcasecmp(text, "false") == 0;
}

static gboolean is_url(const char *text)
{
    return g_regex_match_simple("\\Ahttps?://[^\\s@?#]+\\z", text, 0, 0);
}

static gboolean is_url_or_socket(const char *text)
{
    return is_url(text) || g_str_has_prefix(text, RV_UNIX_SCHEME "/");
}

static gboolean is_command(const char *text)
{
    return g_shell_parse_argv(text, NULL, NULL, NULL);
}

static gboolean is_dialect(const char *text)
{
    return rv_dialect_named(text) != NULL;
}

static gboolean are_names(const char *text)
{
    g_auto(GStrv) names = rv_settings_split(text);
    return names[0] && g_regex_match_simple("\\A[ -~]+\\z", text, 0, 0);
}

static gboolean are_services(const char *text)
{
    g_auto(GStrv) names = rv_settings_split(text);
    for (char **name = names; *name; name++)
        if (!rv_service_named(*name) && g_ascii_strcasecmp(*name, "none") != 0)
            return FALSE;
    return names[0] != NULL;
}

typedef struct {
    gboolean (*fits)(const char *text);
    const char *words;
} Form;

static const Form SERVICES = {
    are_services, "some of vllm, ollama, grounding, openai, anthropic and gemini, in order; or none"
};
static const Form FLAG = { is_flag, "true or false" };
static const Form TIME = { is_time, "1 to " G_STRINGIFY(LONGEST_SECONDS) " seconds" };
static const Form PORT = { is_port, "a port, from 1 to 65535" };
static const Form URL = { is_url,
                          "an address that starts with http:// or https://, with no password" };
static const Form WORKER = { is_url_or_socket,
                             "unix: and a socket's path, or an address that starts with http://" };
static const Form COMMAND = { is_command, "a program and its arguments, with quotes in pairs" };
static const Form MODELS = { are_names, "the names of models, in order" };
static const Form DIALECT = {
    is_dialect, "qwen2.5-vl, qwen3-vl, infigui-g1, ui-tars-1.5, seeclick, gemini or marks"
};

typedef struct {
    const char *name;
    const Form *form;
    const char *usual; /* or NULL */
    gboolean names_a_provider;
} Setting;

static const Setting settings[] = {
    { "VLM_PROVIDERS", &SERVICES, "vllm ollama grounding", TRUE },
    { "VLM_ALLOW_CLOUD", &FLAG, "false" },
    { "VLM_SHARE_GPU", &FLAG, "false" },
    { "VLM_TIMEOUT", &TIME, "30" },
    { "VLLM_PORT", &PORT, "8100", TRUE },
    { "VLLM_URL", &URL, NULL, TRUE },
    { "VLLM_MODEL", &MODELS, "Qwen/Qwen2.5-VL-7B-Instruct-AWQ", TRUE },
    { "VLLM_TEXT_MODEL", &MODELS },
    { "VLLM_DIALECT", &DIALECT },
    { "OLLAMA_URL", &URL, "http://127.0.0.1:11434" },
    { "OLLAMA_MODEL", &MODELS, "qwen2.5vl:7b qwen3-vl:8b 0000/ui-tars-1.5-7b-q8_0:7b" },
    { "OLLAMA_TEXT_MODEL", &MODELS, "gemma4:e4b" },
    { "OLLAMA_DIALECT", &DIALECT },
    { "GROUNDING_URL", &WORKER, RV_UNIX_SCHEME "/run/rpa/grounding.sock", TRUE },
    { "GROUNDING_COMMAND", &COMMAND, NULL, TRUE },
    { "GROUNDING_MODEL", &MODELS, "InfiX-ai/InfiGUI-G1-3B", TRUE },
    { "GROUNDING_DIALECT", &DIALECT },
    { "OPENAI_URL", &URL, "https://api.openai.com/v1" },
    { "OPENAI_MODEL", &MODELS },
    { "ANTHROPIC_URL", &URL, "https://api.anthropic.com" },
    { "ANTHROPIC_MODEL", &MODELS },
    { "GEMINI_URL", &URL, "https://generativelanguage.googleapis.com" },
    { "GEMINI_MODEL", &MODELS },
};

static gboolean check(const Setting *setting, const char *value, GError **error)
{
    if (g_utf8_validate(value, -1, NULL) && setting->form->fits(value))
        return TRUE;
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT, "%s takes %s.", setting->name,
                setting->form->words);
    return FALSE;
}

/* NULL if the owner gave none. */
static char *find_given(const json_t *kept, const Setting *setting)
{
    const char *value = g_getenv(setting->name);
    value = value && *value ? value : rv_json_text(kept, setting->name);
    return value ? g_strstrip(g_strdup(value)) : NULL;
}

gboolean rv_settings_name_a_provider(RvStore *store)
{
    g_autoptr(json_t) kept = rv_store_read_setting(store, KEPT, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++) {
        g_autofree char *given = find_given(kept, &settings[i]);
        if (given && settings[i].names_a_provider)
            return TRUE;
    }
    return FALSE;
}

json_t *rv_models_read_settings(RvStore *store, GError **error)
{
    g_autoptr(json_t) kept = rv_store_read_setting(store, KEPT, error);
    g_autoptr(json_t) all = kept ? json_object() : NULL;
    for (const Setting *each = settings; all && each < settings + G_N_ELEMENTS(settings); each++) {
        g_autofree char *given = find_given(kept, each);
        if (given && !check(each, given, error))
            return NULL;
        if (given || each->usual)
            json_object_set_new(all, each->name, json_string(given ? given : each->usual));
    }
    return g_steal_pointer(&all);
}

json_t *rv_models_list_settings(RvStore *store, GError **error)
{
    g_autoptr(json_t) kept = rv_store_read_setting(store, KEPT, error);
    json_t *all = kept ? json_array() : NULL;
    for (const Setting *each = settings; all && each < settings + G_N_ELEMENTS(settings); each++) {
        g_autofree char *given = find_given(kept, each);
        g_autofree char *shown = given ? g_utf8_make_valid(given, -1) : NULL;
        const char *outside = g_getenv(each->name);
        if (each->form != &COMMAND)
            json_array_append_new(all,
                                  json_pack("{ss ss* ss* sb}", "name", each->name, "value", shown,
                                            "usual", each->usual, "is_fixed", outside && *outside));
    }
    return all;
}

static json_t *put(json_t *kept, gpointer change, GError **error G_GNUC_UNUSED)
{
    json_t *value = json_object_get(change, "value");
    if (value)
        json_object_set(kept, rv_json_text(change, "name"), value);
    else
        json_object_del(kept, rv_json_text(change, "name"));
    return json_incref(change);
}

gboolean rv_models_change_setting(RvStore *store, const char *name, const char *value,
                                  GError **error)
{
    g_autofree char *tidy = value ? g_strstrip(g_strdup(value)) : NULL;
    g_autoptr(GString) known = g_string_new(NULL);
    for (const Setting *each = settings; each < settings + G_N_ELEMENTS(settings); each++) {
        g_string_append_printf(known, "%s%s", known->len ? ", " : "", each->name);
        if (g_ascii_strcasecmp(name, each->name) != 0)
            continue;
        /* The builder changes settings, and must not be a way to run a program. */
        if (each->form == &COMMAND) {
            g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                        "%s is taken only from the environment.", each->name);
            return FALSE;
        }
        g_autoptr(json_t) change = json_pack("{ss ss*}", "name", each->name, "value", tidy);
        return (!tidy || check(each, tidy, error)) &&
               rv_store_change_setting(store, KEPT, "model setting", put, change, error);
    }
    g_set_error(error, RV_ERROR, RV_ERROR_USAGE,
                "The settings are %s. A key goes in the vault, by \"rpav secret set\".",
                known->str);
    return FALSE;
}
