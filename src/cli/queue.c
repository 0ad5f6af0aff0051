#include "cli/terms.h"

#include <stdio.h>

static const char description[] =
    "Queues rows for \"rpav worker\", and follows them. ACTION is one of:\n"
    "  add NAME          queues the rows of --data, but for those entered or queued before\n"
    "  list              the batches\n"
    "  rows BATCH        a JSON line for each row, with what it read out: patient data\n"
    "  pause BATCH       or resume\n"
    "  retry BATCH       its failed rows\n"
    "  cancel BATCH      the rows that wait, or have failed\n"
    "  workers           who is at work\n"
    "  webhook [URL]     is told when a batch ends or pauses; \"none\" removes it";

typedef struct {
    RvStore *store;
    const char *what;
    const RvTermOptions *terms;
    const char *key;
    gboolean json;
} Request;

static int number_in(const json_t *object, const char *name)
{
    return (int)json_integer_value(json_object_get(object, name));
}

static void print_batch(const json_t *batch)
{
    printf("%.*s  %-7s  %s:", RV_SHORT_ID, rv_json_text(batch, "id"), rv_json_text(batch, "state"),
           rv_json_text(batch, "workflow"));
    printf(" %d row(s)", number_in(batch, "size"));
    const char *status = NULL;
    json_t *count = NULL;
    json_object_foreach(json_object_get(batch, "rows"), status, count)
        if (json_integer_value(count) > 0)
            printf(", %d %s", (int)json_integer_value(count), status);
    if (number_in(batch, "left_out") > 0)
        printf(". %d more were left out, as entered, queued or demonstrated before",
               number_in(batch, "left_out"));
    const char *reason = rv_json_text(batch, "reason");
    printf(".%s%s\n", reason ? " " : "", reason ? reason : "");
}

static void print_worker(const json_t *worker)
{
    const char *more =
        rv_json_text(worker, json_object_get(worker, "reason") ? "reason" : "workflow");
    printf("%s: %s%s%s\n", rv_json_text(worker, "name"), rv_json_text(worker, "state"),
           more ? ". " : "", more ? more : "");
}

/* Takes `shown`, which is one thing or an array of them; FALSE for NULL. */
static gboolean print_each(const Request *request, json_t *shown, void (*print)(const json_t *one))
{
    g_autoptr(json_t) all = !shown || json_is_array(shown) ? shown : json_pack("[o]", shown);
    for (gsize i = 0; i < json_array_size(all); i++)
        (request->json ? rv_cli_print_json : print)(json_array_get(all, i));
    return all != NULL;
}

static gboolean add(const Request *request, GError **error)
{
    g_autoptr(json_t) terms = rv_term_options_to_json(request->terms);
    json_object_set_new(terms, "source", json_string("command"));
    g_autoptr(RvSheet) sheet = NULL;
    return rv_cli_read_data(request->what, &request->terms->data, &sheet, error) &&
           print_each(
               request,
               rv_fleet_enqueue(request->store, request->what, sheet, terms, request->key, error),
               print_batch);
}

static gboolean list_rows(const Request *request, GError **error)
{
    g_autoptr(json_t) batch = rv_store_read_batch(request->store, request->what, error);
    for (int after = 0; batch;) {
        g_autoptr(json_t) page =
            rv_fleet_list_rows(request->store, rv_json_text(batch, "id"), after, error);
        if (json_array_size(page) == 0)
            return page != NULL;
        after = number_in(json_array_get(page, json_array_size(page) - 1), "row");
        print_each(request, json_incref(page), rv_cli_print_json);
    }
    return FALSE;
}

static gboolean set_webhook(const Request *request, GError **error)
{
    if (!request->what)
        return print_each(request, rv_fleet_read_webhook(request->store, error), rv_cli_print_json);
    g_autofree char *secret = rv_fleet_set_webhook(
        request->store, g_ascii_strcasecmp(request->what, "none") ? request->what : NULL, error);
    if (secret && *secret) {
        fputs("rpav: the receiver checks signatures with this secret, which is not shown again.\n",
              stderr);
        puts(secret);
    }
    return secret != NULL;
}

static gboolean obey(const Request *request, const char *action, GError **error)
{
    if (g_str_equal(action, "webhook"))
        return set_webhook(request, error);
    if (!request->what && g_str_equal(action, "list"))
        return print_each(request, rv_store_list_batches(request->store, error), print_batch);
    if (!request->what && g_str_equal(action, "workers"))
        return print_each(request, rv_store_list_workers(request->store, error), print_worker);
    if (request->what && g_str_equal(action, "add"))
        return add(request, error);
    if (request->what && g_str_equal(action, "rows"))
        return list_rows(request, error);
    for (RvBatchDeed deed = 0; request->what && deed < RV_BATCH_START; deed++)
        if (g_str_equal(action, RV_NAMES(RV_BATCH_DEED_NAMES)[deed]))
            return print_each(request,
                              rv_fleet_order_batch(request->store, request->what, deed, error),
                              print_batch);
    g_set_error_literal(error, RV_ERROR, RV_ERROR_USAGE,
                        "That is not an action, with what it needs. See \"rpav queue --help\".");
    return FALSE;
}

RvExit rv_command_queue(int argc, char **argv, GError **error)
{
    g_auto(RvTermOptions) terms = { 0 };
    g_autofree char *key = NULL;
    gboolean json = FALSE;
    const GOptionEntry entries[] = {
        RV_CLI_DATA_OPTIONS(terms.data, "The rows: a CSV, xlsx, xls or ods file"),
        RV_CLI_TERM_OPTIONS(terms),
        { "key", 0, 0, G_OPTION_ARG_STRING, &key,
          "The same key gives the same batch, and queues nothing more", "TEXT" },
        { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print JSON lines" },
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "ACTION [WHAT]", description, entries, error))
        return RV_EXIT_USAGE;
    g_autoptr(RvStore) store = rv_store_open_default(error);
    return store && obey(&(Request){ store, argv[2], &terms, key, json }, argv[1], error)
               ? RV_EXIT_OK
               : RV_EXIT_ERROR;
}
