#include "cli/cli.h"

#include "record/recorder.h"
#include "record/session.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static _Atomic gint64 signalled_ms;

/* Reading the monotonic clock is safe in a signal handler. */
static void note_signal(int number G_GNUC_UNUSED)
{
    if (!signalled_ms)
        signalled_ms = g_get_monotonic_time() / G_TIME_SPAN_MILLISECOND;
}

static gint64 interrupted_ms(gpointer data G_GNUC_UNUSED)
{
    return signalled_ms;
}

/* Not through stdio, which would remember a closed pipe as a failure of the command. */
static void announce(gpointer name)
{
    dprintf(STDOUT_FILENO,
            "Recording \"%s\". Do the task once, then press %s (or Ctrl-C here) to stop.\n",
            (const char *)name, RV_HOT_KEY);
}

static void announce_error(gpointer name)
{
    dprintf(STDOUT_FILENO,
            "Recording an error of \"%s\". With its message on the screen, go back to where the "
            "task starts, then press %s (or Ctrl-C here) to stop.\n",
            (const char *)name, RV_HOT_KEY);
}

static void announce_work(gpointer name)
{
    dprintf(STDOUT_FILENO, "Watching, for \"%s\". Press %s (or Ctrl-C here) to stop.\n",
            (const char *)name, RV_HOT_KEY);
}

static gboolean record_once(const char *name, RvRecordingKind kind, const char *screen_spec,
                            GError **error)
{
    g_autoptr(RvScreen) screen = rv_screen_open(screen_spec, error);
    if (!screen)
        return FALSE;
    g_autoptr(RvStore) store = rv_store_open_default(error);
    if (!store)
        return FALSE;
    RvRecordOptions options = { .workflow = name,
                                .kind = kind,
                                .hot_key = RV_HOT_KEY,
                                .clock = rv_system_clock(),
                                .on_watching = kind == RV_SHOWS_TASK   ? announce
                                               : kind == RV_SHOWS_WORK ? announce_work
                                                                       : announce_error,
                                .interrupted_ms = interrupted_ms,
                                .data = (gpointer)name };
    if (!rv_record(g_steal_pointer(&screen), store, &options, error))
        return FALSE;
    if (kind == RV_SHOWS_WORK)
        return TRUE;
    g_auto(GStrv) recordings = rv_store_list_recordings(store, name, error);
    if (recordings && kind != RV_SHOWS_TASK)
        dprintf(STDOUT_FILENO, "Kept as an error of \"%s\", from its next build on.\n", name);
    else if (recordings)
        dprintf(STDOUT_FILENO, "Kept as demonstration %u of \"%s\".\n", g_strv_length(recordings),
                name);
    return recordings != NULL;
}

gboolean rv_cli_record(const char *name, RvRecordingKind kind, const char *screen_spec,
                       GError **error)
{
    static const struct {
        int number;
        void (*handler)(int);
    } signals[] = { { SIGINT, note_signal }, { SIGTERM, note_signal }, { SIGPIPE, SIG_IGN } };
    struct sigaction former[G_N_ELEMENTS(signals)];

    fflush(stdout);
    signalled_ms = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(signals); i++) {
        struct sigaction action = { .sa_handler = signals[i].handler, .sa_flags = SA_RESTART };
        sigaction(signals[i].number, &action, &former[i]);
    }
    gboolean recorded = record_once(name, kind, screen_spec, error);
    for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
        sigaction(signals[i].number, &former[i], NULL);
    return recorded;
}

RvExit rv_command_record(int argc, char **argv, GError **error)
{
    g_autofree char *screen_spec = NULL;
    gboolean is_error = FALSE;
    gboolean is_system = FALSE;
    const GOptionEntry options[] = {
        { "error", 0, 0, G_OPTION_ARG_NONE, &is_error,
          "Show the way back from the message on the screen, which refuses a row" },
        { "system-error", 0, 0, G_OPTION_ARG_NONE, &is_system,
          "The same, for a message that says the application is out of order" },
        RV_CLI_SCREEN_OPTION(screen_spec, "to watch"),
        { NULL },
    };
    g_autofree char *description = g_strdup_printf(
        "Watches you do a task once, and adds that demonstration to the workflow NAME.\n"
        "To stop, press %s anywhere, or Ctrl-C in this terminal.\n"
        "To have a value read out, point at it and press %s; for a table, point at\n"
        "one of its headings and press %s.",
        RV_HOT_KEY, RV_VALUE_HOT_KEY, RV_TABLE_HOT_KEY);
    if (!rv_cli_parse(argc, argv, "NAME", description, options, error))
        return RV_EXIT_USAGE;
    RvRecordingKind kind = is_system  ? RV_SHOWS_SYSTEM_ERROR
                           : is_error ? RV_SHOWS_BUSINESS_ERROR
                                      : RV_SHOWS_TASK;
    return rv_cli_record(argv[1], kind, screen_spec, error) ? RV_EXIT_OK : RV_EXIT_ERROR;
}
