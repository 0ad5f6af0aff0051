#include "cli/cli.h"

#include "cli/trust.h"

#include <stdio.h>

gboolean rv_cli_parse(int argc, char **argv, const char *operands, const char *description,
                      const GOptionEntry *options, GError **error)
{
    g_autofree char *command = g_strconcat("rpav ", argv[0], NULL);
    g_set_prgname(command);
    g_autoptr(GOptionContext) context = g_option_context_new(operands);
    g_option_context_set_summary(context, description);
    if (options)
        g_option_context_add_main_entries(context, options, NULL);

    g_autoptr(GError) refusal = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &refusal)) {
        g_set_error(error, RV_ERROR, RV_ERROR_USAGE, "%s. See \"%s --help\".", refusal->message,
                    command);
        return FALSE;
    }
    g_auto(GStrv) wanted = g_strsplit(operands, " ", -1);
    int most = (int)g_strv_length(wanted);
    int least = most - (most > 0 && *wanted[most - 1] == '[');
    if (argc - 1 < least || argc - 1 > most) {
        g_set_error(error, RV_ERROR, RV_ERROR_USAGE, "\"%s\" takes %s. See \"%s --help\".", command,
                    *operands ? operands : "only options", command);
        return FALSE;
    }
    return TRUE;
}

RvStore *rv_cli_open_store(GError **error)
{
    g_autofree char *folder = rv_store_default_folder();
    return rv_store_open(folder, error);
}

RvReader *rv_cli_open_reader(GError **error)
{
    RvOcr *ocr = rv_tesseract_new(error);
    return ocr ? rv_reader_new(ocr) : NULL;
}

RvWorkflow *rv_cli_load_workflow(RvStore *store, const char *name, int *version, GError **error)
{
    g_autoptr(json_t) document = rv_store_read_version(store, name, version, error);
    return document ? rv_workflow_from_json(document, error) : NULL;
}

typedef struct {
    RvStore *store;
    const RvWorkflow *caller;
} Library;

/* The caller may be newer than its stored version, which a circle of calls leads back to. */
static RvWorkflow *load_callee(const char *name, gpointer data, GError **error)
{
    const Library *library = data;
    if (!g_str_equal(name, library->caller->name))
        return rv_cli_load_workflow(library->store, name, NULL, error);
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT, "\"%s\" would end up calling itself.", name);
    return NULL;
}

static RvWorkflow *link_document(RvStore *store, json_t *document, GError **error)
{
    g_autoptr(RvWorkflow) workflow = rv_workflow_from_json(document, error);
    return workflow && rv_workflow_link(workflow, load_callee, &(Library){ store, workflow }, error)
               ? g_steal_pointer(&workflow)
               : NULL;
}

RvWorkflow *rv_cli_load_linked(RvStore *store, const char *name, int *version, GError **error)
{
    g_autoptr(json_t) document = rv_store_read_version(store, name, version, error);
    return document ? link_document(store, document, error) : NULL;
}

static const char *note_as_built(RvStanding *standing, gconstpointer workflow)
{
    g_autofree char *own = rv_workflow_fingerprint(workflow, FALSE);
    g_strlcpy(standing->built, own, sizeof standing->built);
    return NULL;
}

gboolean rv_cli_add_version(RvStore *store, const RvWorkflow *workflow, RvMaking making,
                            GError **error)
{
    g_autoptr(json_t) document = rv_workflow_to_json(workflow);
    /* A version is for ever, so none is stored that a run would refuse. */
    g_autoptr(RvWorkflow) sound = link_document(store, document, error);
    int version = sound ? rv_store_add_version(store, workflow->name, document, error) : 0;
    if (version == 0)
        return FALSE;
    if (making.printing == RV_PRINT_NOTHING)
        fprintf(stderr, "rpav: version %d: %s \"rpav diff\" shows what is new.\n", version,
                making.cause);
    else
        rv_cli_print_workflow(sound, version, making.printing == RV_PRINT_JSON);
    RvTrust trust;
    return rv_trust_log(store, workflow->name, "version", version, making.cause, error) &&
           rv_trust_open(&trust, store, sound, error) &&
           (!making.is_built || rv_trust_change(&trust, note_as_built, sound, error));
}

gboolean rv_cli_adopt_version(RvStore *store, RvWorkflow *workflow, const char *cause,
                              GError **error)
{
    g_autoptr(RvWorkflow) newest = rv_cli_load_workflow(store, workflow->name, NULL, NULL);
    if (newest && !workflow->business_key[0]) {
        g_strfreev(workflow->business_key);
        workflow->business_key = g_strdupv(newest->business_key);
    }
    return rv_cli_add_version(store, workflow, (RvMaking){ cause }, error);
}

RvFrame *rv_cli_read_picture(gpointer store, const char *id, GError **error)
{
    return rv_store_read_picture(store, id, error);
}

void rv_cli_print_json(const json_t *value)
{
    json_dumpf(value, stdout, JSON_REAL_PRECISION(4));
    putchar('\n');
}
