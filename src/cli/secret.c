#include "cli/cli.h"

#include <stdio.h>
#include <string.h>

static const char description[] =
    "Keeps the passwords that workflows type. ACTION is one of:\n"
    "  list          names them; no command shows their values\n"
    "  set NAME      asks for the value, or reads one line from standard input\n"
    "  remove NAME\n"
    "\"rpav build\" adds a password that was recorded, and \"rpav show\" gives its name.";

/* Bytes; far above any password, and no more than a run types. */
enum { LONGEST = 1000 };

gboolean rv_cli_keep_secrets(RvStore *store, const RvWorkflow *workflow, GError **error)
{
    for (guint i = 0; i < workflow->variables->len; i++) {
        const RvVariable *variable = workflow->variables->pdata[i];
        if (!variable->secret)
            continue;
        g_autofree char *name = rv_workflow_name_secret(workflow, variable);
        g_autofree char *kept = rv_store_read_secret(store, name, NULL);
        /* The password may have been changed since it was shown. */
        if (kept && !g_str_equal(kept, variable->secret))
            fprintf(stderr,
                    "rpav: the vault keeps its own \"%s\", which is not the one that was recorded. "
                    "\"rpav secret set\" changes it.\n",
                    name);
        if (!kept && !rv_store_write_secret(store, name, variable->secret, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean can_be_typed(const char *text)
{
    return text && *text && strlen(text) <= LONGEST && g_utf8_validate(text, -1, NULL) &&
           !g_regex_match_simple("\\p{Cc}", text, 0, 0);
}

static gboolean set(RvStore *store, const char *name, GError **error)
{
    g_autofree char *value =
        can_be_typed(name) ? rv_cli_read_hidden("Value (it will not show): ", LONGEST) : NULL;
    if (!can_be_typed(value)) {
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                    "A secret's name and its value are each one line of UTF-8 text, of 1 to %d "
                    "bytes. Nothing was changed.",
                    LONGEST);
        return FALSE;
    }
    g_autofree char *former = rv_store_read_secret(store, name, NULL);
    if (!rv_store_write_secret(store, name, value, error))
        return FALSE;
    printf("%s \"%s\".\n", former ? "Changed" : "Added a new secret,", name);
    return TRUE;
}

static gboolean list(RvStore *store, gboolean json, GError **error)
{
    g_autoptr(json_t) secrets = rv_store_list_secrets(store, error);
    for (gsize i = 0; i < json_array_size(secrets); i++) {
        if (json)
            rv_cli_print_json(json_array_get(secrets, i));
        else
            puts(rv_json_text(json_array_get(secrets, i), "name"));
    }
    return secrets != NULL;
}

RvExit rv_command_secret(int argc, char **argv, GError **error)
{
    gboolean json = FALSE;
    const GOptionEntry options[] = {
        { "json", 0, 0, G_OPTION_ARG_NONE, &json, "List one JSON object a line" },
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "ACTION [NAME]", description, options, error))
        return RV_EXIT_USAGE;
    const char *name = argv[2];
    gboolean sets = g_str_equal(argv[1], "set");
    if (name ? !sets && !g_str_equal(argv[1], "remove") : !g_str_equal(argv[1], "list"))
        return rv_cli_refuse_usage(error, "\"rpav secret\" takes list, set NAME or remove NAME.");
    g_autoptr(RvStore) store = rv_store_open_default(error);
    if (!store)
        return RV_EXIT_ERROR;
    gboolean is_done = !name  ? list(store, json, error)
                       : sets ? set(store, name, error)
                              : rv_store_write_secret(store, name, NULL, error);
    return is_done ? RV_EXIT_OK : RV_EXIT_ERROR;
}
