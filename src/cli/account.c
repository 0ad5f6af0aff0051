#include "cli/cli.h"

#include <stdio.h>
#include <unistd.h>

static const char description[] =
    "Keeps the accounts and API tokens of \"rpav serve\". ACTION is one of:\n"
    "  list                    names them, with their roles\n"
    "  add NAME [--role ROLE]  the first account is an administrator; the others need a role\n"
    "  password NAME           sets it, and signs that person out\n"
    "  role NAME --role ROLE   the same\n"
    "  remove NAME\n"
    "  token NAME --role ROLE  prints a new token for a program, once\n"
    "  revoke NAME             ends that token\n"
    "A password is asked for, or read as one line from standard input.";

typedef struct {
    RvStore *store;
    const char *name;
    RvAccountRole role; /* or 0 */
    gboolean json;
} Order;

static char *read_password(GError **error)
{
    g_autofree char *first =
        rv_cli_read_hidden("Password (it will not show): ", RV_LONGEST_PASSWORD);
    if (first && (!isatty(STDIN_FILENO) || g_strcmp0(first, getpass("Again: ")) == 0))
        return g_steal_pointer(&first);
    g_set_error_literal(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                        "The two passwords differ. Nothing was changed.");
    return NULL;
}

static gboolean has_role(const Order *order, GError **error)
{
    if (!order->role)
        g_set_error_literal(error, RV_ERROR, RV_ERROR_USAGE,
                            "Give --role: viewer, operator, author or administrator.");
    return order->role != 0;
}

static gboolean list(Order *order, GError **error)
{
    static const char *const kinds[][2] = { { "accounts", "account" }, { "tokens", "token" } };
    g_autoptr(json_t) all = rv_library_list_accounts(order->store, error);
    for (gsize kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
        gsize i = 0;
        json_t *entry = NULL;
        json_array_foreach(json_object_get(all, kinds[kind][0]), i, entry) {
            json_object_set_new(entry, "kind", json_string(kinds[kind][1]));
            if (order->json)
                rv_cli_print_json(entry);
            else
                printf("%-8s %-24s %s\n", kinds[kind][1], rv_json_text(entry, "name"),
                       rv_json_text(entry, "role"));
        }
    }
    return all != NULL;
}

static gboolean add(Order *order, GError **error)
{
    int count = rv_library_count_accounts(order->store, error);
    if (count == 0 && !order->role)
        order->role = RV_ADMINISTRATOR;
    g_autofree char *password = count >= 0 && has_role(order, error) ? read_password(error) : NULL;
    if (!password ||
        !rv_library_add_account(order->store, order->name, order->role, password, error))
        return FALSE;
    printf("Added the %s \"%s\".%s\n", rv_account_role_name(order->role), order->name,
           count == 0 ? " The builder now asks for a name and a password." : "");
    return TRUE;
}

static gboolean set_password(Order *order, GError **error)
{
    g_autofree char *password = read_password(error);
    return password && rv_library_change_account(order->store, order->name, 0, password, error);
}

static gboolean set_role(Order *order, GError **error)
{
    return has_role(order, error) &&
           rv_library_change_account(order->store, order->name, order->role, NULL, error);
}

static gboolean remove_account(Order *order, GError **error)
{
    return rv_library_remove_account(order->store, order->name, error);
}

static gboolean add_token(Order *order, GError **error)
{
    g_autofree char *token =
        has_role(order, error) ? rv_library_add_token(order->store, order->name, order->role, error)
                               : NULL;
    if (token)
        puts(token);
    return token != NULL;
}

static gboolean revoke_token(Order *order, GError **error)
{
    return rv_library_revoke_token(order->store, order->name, error);
}

static const struct {
    const char *word;
    gboolean (*run)(Order *order, GError **error);
    gboolean takes_name, takes_role;
} actions[] = {
    { "list", list },
    { "add", add, TRUE, TRUE },
    { "password", set_password, TRUE },
    { "role", set_role, TRUE, TRUE },
    { "remove", remove_account, TRUE },
    { "token", add_token, TRUE, TRUE },
    { "revoke", revoke_token, TRUE },
};

RvExit rv_command_account(int argc, char **argv, GError **error)
{
    Order order = { 0 };
    g_autofree char *role = NULL;
    const GOptionEntry options[] = {
        { "role", 0, 0, G_OPTION_ARG_STRING, &role, "viewer, operator, author or administrator",
          "ROLE" },
        { "json", 0, 0, G_OPTION_ARG_NONE, &order.json, "List one JSON object a line" },
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "ACTION [NAME]", description, options, error))
        return RV_EXIT_USAGE;
    order.name = argv[2];
    order.role = rv_account_role_named(role);
    if (role && !has_role(&order, error))
        return RV_EXIT_USAGE;
    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++) {
        if (!g_str_equal(argv[1], actions[i].word) || actions[i].takes_name != (argv[2] != NULL) ||
            (role && !actions[i].takes_role))
            continue;
        g_autoptr(RvStore) store = order.store = rv_store_open_default(error);
        return store && actions[i].run(&order, error) ? RV_EXIT_OK : RV_EXIT_ERROR;
    }
    return rv_cli_refuse_usage(
        error, "\"rpav account\" takes list; password, remove or revoke NAME; or add, "
               "role or token NAME --role ROLE.");
}
