#include "cli/cli.h"

#include <glib/gstdio.h>

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* GLib leaves "--" in when an operand after it starts with a dash. */
static void drop_separator(int *argc, char **argv)
{
    int at = 1;
    while (at < *argc && !g_str_equal(argv[at], "--"))
        at++;
    if (at < *argc)
        memmove(argv + at, argv + at + 1, (gsize)((*argc)-- - at) * sizeof *argv);
}

gboolean rv_cli_parse(int argc, char **argv, const char *operands, const char *description,
                      const GOptionEntry *options, GError **error)
{
    g_autofree char *command = g_strconcat("rpav ", argv[0], NULL);
    g_set_prgname(command);
    g_autoptr(GOptionContext) context = g_option_context_new(operands);
    g_option_context_set_summary(context, description);
    g_option_context_set_description(
        context, "Any command takes --database URL, for a PostgreSQL database.");
    if (options)
        g_option_context_add_main_entries(context, options, NULL);

    g_autoptr(GError) refusal = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &refusal)) {
        g_set_error(error, RV_ERROR, RV_ERROR_USAGE, "%s. See \"%s --help\".", refusal->message,
                    command);
        return FALSE;
    }
    drop_separator(&argc, argv);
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

RvExit rv_cli_refuse_usage(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(RV_ERROR, RV_ERROR_USAGE, format, arguments));
    va_end(arguments);
    return RV_EXIT_USAGE;
}

char *rv_cli_hide_argument(char *argument)
{
    char *copy = g_strdup(argument);
    memset(argument, 0, strlen(argument));
    return copy;
}

char *rv_cli_read_hidden(const char *prompt, gsize longest)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (isatty(STDIN_FILENO))
        return g_strdup(getpass(prompt));
    gsize room = sizeof byte_order_mark + longest + sizeof "\r\n";
    g_autofree char *line = g_malloc(room);
    if (!fgets(line, (int)room, stdin))
        return g_strdup("");
    const char *text = g_str_has_prefix(line, byte_order_mark) ? g_utf8_next_char(line) : line;
    return g_strndup(text, strcspn(text, "\r\n"));
}

void rv_cli_print_json(const json_t *value)
{
    json_dumpf(value, stdout, JSON_REAL_PRECISION(4));
    putchar('\n');
}

gboolean rv_cli_is_same_file(const char *path, const char *other_path)
{
    GStatBuf one;
    GStatBuf other;
    return path && other_path && g_stat(path, &one) == 0 && g_stat(other_path, &other) == 0 &&
           one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}
