#include "cli/cli.h"

#include <stdio.h>

static const char description[] =
    "Prints the audit log, one JSON object a line: who ran or changed what, and with what result.\n"
    "\"rpav audit verify\" only checks that no entry was changed or removed, and prints the last\n"
    "one's hash. Keep that elsewhere: with --contains, it shows up a log that was put back to an\n"
    "older state, or rewritten by someone who has the key.";

typedef struct {
    gboolean prints;
    const char *wanted; /* a hash that has not been met yet; or NULL */
    json_t *last;
    guint count;
} Reading;

static const char *hash_of(const json_t *entry)
{
    return rv_json_text(entry, "hash");
}

static void visit(json_t *entry, gpointer data)
{
    Reading *reading = data;
    if (reading->prints)
        rv_cli_print_json(entry);
    if (reading->wanted && g_ascii_strcasecmp(hash_of(entry), reading->wanted) == 0)
        reading->wanted = NULL;
    json_decref(reading->last);
    reading->last = json_incref(entry);
    reading->count++;
}

RvExit rv_command_audit(int argc, char **argv, GError **error)
{
    g_autofree char *wanted = NULL;
    const GOptionEntry options[] = {
        { "contains", 0, 0, G_OPTION_ARG_STRING, &wanted, "Fail unless an entry has this hash",
          "HASH" },
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "[verify]", description, options, error))
        return RV_EXIT_USAGE;
    if (argv[1] && !g_str_equal(argv[1], "verify"))
        return rv_cli_refuse_usage(error, "\"rpav audit\" takes verify, or nothing.");
    Reading reading = { !argv[1], wanted };
    g_autoptr(RvStore) store = rv_store_open_default(error);
    gboolean is_whole = store && rv_store_walk_audit(store, visit, &reading, error);
    g_autoptr(json_t) last = reading.last;
    if (is_whole && reading.wanted)
        g_set_error_literal(error, RV_ERROR, RV_ERROR_STORE,
                            "No entry of the audit log has that hash: the log is an older one, or "
                            "was rewritten.");
    if (!is_whole || reading.wanted)
        return RV_EXIT_ERROR;
    if (!reading.prints)
        printf("The audit log is whole: %u entries. Last hash: %s\n", reading.count,
               last ? hash_of(last) : "none");
    return RV_EXIT_OK;
}
