#include "cli/cli.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const char *name, *summary;
    RvCommandFunction *run;
} Command;

static const Command commands[] = {
    { "serve", "Serve the builder, to do all this in a browser", rv_command_serve },
    { "demo", "Take a guided tour of the builder", rv_command_demo },
    { "record", "Watch one demonstration of a task", rv_command_record },
    { "build", "Turn the demonstrations into a workflow", rv_command_build },
    { "full", "Record, then build", rv_command_full },
    { "watch", "Follow a clerk at work: predict each step, and learn", rv_command_watch },
    { "check", "Say which rows of a spreadsheet could not be entered", rv_command_check },
    { "run", "Do the task for each row of a spreadsheet", rv_command_run },
    { "queue", "Queue rows for workers, and follow them", rv_command_queue },
    { "worker", "Enter the queue's rows on one screen", rv_command_worker },
    { "schedule", "Queue rows at set times, or as files come", rv_command_schedule },
    { "stop", "Stop the runs under way", rv_command_stop },
    { "pause", "Hold the runs under way", rv_command_pause },
    { "resume", "Let them go on", rv_command_resume },
    { "review", "Settle or retry the rows that are failed or uncertain", rv_command_review },
    { "explain", "Make a known error of the message that stopped a row", rv_command_explain },
    { "status", "Say how far a workflow is trusted", rv_command_status },
    { "approve", "Let it run alone, once it has earned that", rv_command_approve },
    { "demote", "Report a wrong row, so that it no longer does", rv_command_demote },
    { "thresholds", "Set what its promotions need", rv_command_thresholds },
    { "teach", "Show one step again", rv_command_teach },
    { "history", "List a workflow's versions and states", rv_command_history },
    { "diff", "Compare two of its versions", rv_command_diff },
    { "rollback", "Go back to an earlier version", rv_command_rollback },
    { "deploy", "Make a tested draft the version that runs", rv_command_deploy },
    { "show", "Print a workflow's steps", rv_command_show },
    { "export", "Write a workflow as one file", rv_command_export },
    { "import", "Make a workflow file the version that runs", rv_command_import },
    { "where", "Say which of a workflow's screens shows", rv_command_where },
    { "list", "List the workflows", rv_command_list },
    { "rows", "Show the rows of a spreadsheet as a run would use them", rv_command_rows },
    { "find", "Find on one screenshot a control shown on another", rv_command_find },
    { "see", "List the elements of a picture or of the screen", rv_command_see },
    { "forget", "Remove one demonstration of a workflow", rv_command_forget },
    { "picture", "Write a sealed screenshot as a PNG file", rv_command_picture },
    { "models", "Choose the vision models that help a run", rv_command_models },
    { "agent", "Pair, list or revoke the agents on Windows desktops", rv_command_agent },
    { "account", "Keep the builder's accounts and API tokens", rv_command_account },
    { "secret", "Keep the passwords that workflows type", rv_command_secret },
    { "audit", "Print or verify the log of who ran what", rv_command_audit },
    { "retention", "Set how long evidence is kept", rv_command_retention },
    { "key", "Change the key, or keep it outside the data folder", rv_command_key },
    { "backup", "Write the data folder as one file", rv_command_backup },
    { "restore", "Make a data folder of a backup", rv_command_restore },
    { "migrate", "Move the data folder's database to PostgreSQL", rv_command_migrate },
    { "doctor", "Check the display, the OCR data and the data folder", rv_command_doctor },
    { NULL },
};

static void print_usage(FILE *to)
{
    fputs("Usage: rpav COMMAND [OPTION...]\n\n"
          "Learns a task by watching the screen, then does it for each row of a spreadsheet.\n"
          "On a desktop, plain \"rpav\" opens the builder in a browser.\n\n",
          to);
    for (const Command *command = commands; command->name; command++)
        fprintf(to, "  %-10s %s\n", command->name, command->summary);
    fputs("\nAny command takes --database URL, for a PostgreSQL database.\n", to);
    fputs("\"rpav COMMAND --help\" tells more; \"rpav --version\" gives the version.\n", to);
}

/* Moves it to the environment, where the processes that this one starts find it too. */
static gboolean take_database_option(int *argc, char **argv, GError **error)
{
    static const char joined[] = "--database=";
    for (int i = 1; i < *argc && !g_str_equal(argv[i], "--");) {
        int words = g_str_equal(argv[i], "--database") ? 2 : g_str_has_prefix(argv[i], joined);
        if (words == 0) {
            i++;
            continue;
        }
        char *url = words == 2 ? argv[i + 1] : argv[i] + strlen(joined);
        if (!url || !*url) {
            g_set_error_literal(error, RV_ERROR, RV_ERROR_USAGE,
                                "--database takes a URL, such as postgresql://USER@HOST/DATABASE.");
            return FALSE;
        }
        g_autofree char *hidden = rv_cli_hide_argument(url);
        g_setenv("RPAV_DATABASE", hidden, TRUE);
        *argc -= words;
        memmove(argv + i, argv + i + words, (gsize)(*argc - i + 1) * sizeof *argv);
    }
    return TRUE;
}

static RvExit dispatch(int argc, char **argv, GError **error)
{
    if (!take_database_option(&argc, argv, error))
        return RV_EXIT_USAGE;
    if (argc < 2 && rv_cli_has_desktop())
        return rv_cli_open_builder(error);
    if (argc < 2) {
        print_usage(stderr);
        return RV_EXIT_USAGE;
    }
    if (g_strv_contains(RV_NAMES("--help", "-h", "help"), argv[1])) {
        print_usage(stdout);
        return RV_EXIT_OK;
    }
    if (g_str_equal(argv[1], "--version")) {
        puts("rpav " RV_VERSION);
        return RV_EXIT_OK;
    }
    for (const Command *command = commands; command->name; command++)
        if (g_str_equal(argv[1], command->name))
            return command->run(argc - 1, argv + 1, error);
    return rv_cli_refuse_usage(error, "There is no command \"%s\". See \"rpav --help\".", argv[1]);
}

int main(int argc, char **argv)
{
    /* Arguments and output are UTF-8 even under cron, whose locale is "C". */
    setlocale(LC_CTYPE, "C.UTF-8");
    /* Past a limit on file size, a write must fail with its cause, as on a full disk. */
    sigaction(SIGXFSZ, &(struct sigaction){ .sa_handler = SIG_IGN }, NULL);

    g_autoptr(GError) error = NULL;
    RvExit status = dispatch(argc, argv, &error);
    if (!error && (fflush(stdout) != 0 || ferror(stdout)))
        g_set_error(&error, RV_ERROR, RV_ERROR_BAD_INPUT, "Cannot write the output: %s.",
                    g_strerror(errno));
    if (!error)
        return (int)status;
    fprintf(stderr, "rpav: %s\n", error->message);
    return g_error_matches(error, RV_ERROR, RV_ERROR_USAGE) ? RV_EXIT_USAGE : RV_EXIT_ERROR;
}
