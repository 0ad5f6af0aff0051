#include "server/demo.h"

#include "server/job.h"
#include "server/routes.h"

#include <glib/gstdio.h>
#include <signal.h>

#define BOOK "Recettes.eqz"
#define SETTINGS ".config/Eqonomize/eqonomize.conf"
#define SHOWN_ROWS "demo/sheets/receipts-shown.csv"

typedef enum { USUAL, MOVED, DARK } Look;

struct RvDemo {
    GMutex mutex; /* one thing at a time is done to the application */
    char *home, *screen;
    GSubprocessLauncher *launcher;
    GSubprocess *server, *application;
};

static gboolean put_file(const RvDemo *demo, const char *resource, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(demo->home, name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GBytes) bytes = rv_resource(resource);
    g_mkdir_with_parents(folder, S_IRWXU);
    return rv_write_privately(path, bytes, error);
}

static gboolean furnish(const RvDemo *demo, GError **error)
{
    static const char *const files[][2] = { { "demo/settings/fonts.conf", "fonts.conf" },
                                            { "demo/tour/openbox.xml", ".config/openbox/rc.xml" },
                                            { "demo/tour/" BOOK, BOOK },
                                            { "demo/tour/dark.qss", "dark.qss" },
                                            { SHOWN_ROWS, "shown.csv" } };
    for (const char *const *program = RV_NAMES("Xvfb", "openbox", "setxkbmap", "eqonomize");
         *program; program++) {
        g_autofree char *path = g_find_program_in_path(*program);
        if (!path)
            return rv_refuse(
                error, RV_ERROR_BAD_INPUT,
                "The demo needs %s. Install the packages xvfb, openbox, x11-xkb-utils, "
                "eqonomize, libqt5svg5 and qttranslations5-l10n.",
                *program);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++)
        if (!put_file(demo, files[i][0], files[i][1], error))
            return FALSE;
    return TRUE;
}

static char *start_server(RvDemo *demo, GError **error)
{
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
        G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
    rv_tie_to_thread(launcher); /* what is on the desktop then ends with it */
    demo->server = g_subprocess_launcher_spawn(launcher, error, "Xvfb", "-screen", "0",
                                               "1280x800x24", "-displayfd", "1", "-dpi", "96",
                                               "-noreset", "-nolisten", "tcp", NULL);
    if (!demo->server)
        return NULL;
    g_autoptr(GDataInputStream) output =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(demo->server));
    g_autofree char *number = g_data_input_stream_read_line(output, NULL, NULL, NULL);
    if (!number)
        rv_refuse(error, RV_ERROR_SCREEN, "The demo's desktop, Xvfb, did not start.");
    return number ? g_strconcat(":", number, NULL) : NULL;
}

/* Its programs reach neither the user's display, nor their bus, nor their settings. */
static GSubprocessLauncher *new_launcher(const char *home, const char *display)
{
    GSubprocessLauncher *launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE |
                                                              G_SUBPROCESS_FLAGS_STDERR_SILENCE);
    g_subprocess_launcher_set_environ(launcher,
                                      (char *[]){ "PATH=/usr/bin:/bin", "LANG=fr_FR.UTF-8",
                                                  "DBUS_SESSION_BUS_ADDRESS=disabled:", NULL });
    g_autofree char *fonts = g_build_filename(home, "fonts.conf", NULL);
    g_subprocess_launcher_setenv(launcher, "FONTCONFIG_FILE", fonts, TRUE);
    g_subprocess_launcher_setenv(launcher, "DISPLAY", display, TRUE);
    for (const char *const *name = RV_NAMES("HOME", "TMPDIR", "XDG_RUNTIME_DIR"); *name; name++)
        g_subprocess_launcher_setenv(launcher, *name, home, TRUE);
    g_subprocess_launcher_set_cwd(launcher, home);
    return launcher;
}

static void end_process(GSubprocess *process)
{
    g_subprocess_send_signal(process, SIGTERM);
    g_subprocess_wait(process, NULL, NULL);
    g_object_unref(process);
}

static gboolean start_application(RvDemo *demo, Look look, GError **error)
{
    g_clear_pointer(&demo->application, end_process);
    if (!put_file(demo, "demo/tour/eqonomize.conf", SETTINGS, error))
        return FALSE;
    g_autofree char *book = g_build_filename(demo->home, BOOK, NULL);
    demo->application =
        g_subprocess_launcher_spawn(demo->launcher, error, "eqonomize", book, "-geometry",
                                    look == USUAL ? "1080x660+60+50" : "1150x640+115+125",
                                    look == DARK ? "-stylesheet" : NULL, "dark.qss", NULL);
    return demo->application != NULL;
}

static gboolean start_window_manager(const RvDemo *demo, GError **error)
{
    enum { PATIENCE_MS = 30000, CHECK_EVERY_MS = 20 };
    g_autofree char *mark = g_build_filename(demo->home, ".managed", NULL);
    g_unlink(mark);
    g_autoptr(GSubprocess) layout =
        g_subprocess_launcher_spawn(demo->launcher, error, "setxkbmap", "fr", NULL);
    g_autoptr(GSubprocess) manager =
        layout && g_subprocess_wait(layout, NULL, error)
            ? g_subprocess_launcher_spawn(demo->launcher, error, "openbox", "--sm-disable",
                                          "--startup", "touch .managed", NULL)
            : NULL;
    for (int waited = 0; manager && waited < PATIENCE_MS; waited += CHECK_EVERY_MS) {
        if (g_file_test(mark, G_FILE_TEST_EXISTS))
            return TRUE;
        g_usleep(CHECK_EVERY_MS * G_TIME_SPAN_MILLISECOND);
    }
    return manager && rv_refuse(error, RV_ERROR_SCREEN, "The demo's window manager did not start.");
}

RvDemo *rv_demo_open(const char *folder, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *data = g_build_filename(absolute, "data", NULL);
    g_setenv("RPAV_HOME", data, TRUE);
    g_unsetenv("RPAV_KEY_FILE");
    g_unsetenv("RPAV_DATABASE");
    RvDemo *demo = g_new0(RvDemo, 1);
    demo->home = g_build_filename(absolute, "home", NULL);
    gboolean is_new =
        !g_file_test(demo->home, G_FILE_TEST_EXISTS) && !g_file_test(data, G_FILE_TEST_EXISTS);
    if (!is_new)
        rv_refuse(error, RV_ERROR_BAD_INPUT,
                  "%s has a \"home\" or a \"data\" already. Give a new folder.", folder);
    g_autofree char *display = is_new && furnish(demo, error) ? start_server(demo, error) : NULL;
    if (display) {
        demo->screen = g_strconcat("x11:", display, NULL);
        demo->launcher = new_launcher(demo->home, display);
    }
    if (display && start_window_manager(demo, error) && start_application(demo, USUAL, error))
        return demo;
    rv_demo_close(demo);
    return NULL;
}

void rv_demo_close(RvDemo *demo)
{
    g_clear_pointer(&demo->application, end_process);
    g_clear_pointer(&demo->server, end_process);
    g_clear_object(&demo->launcher);
    g_free(demo->home);
    g_free(demo->screen);
    g_free(demo);
}

const char *rv_demo_get_screen(const RvDemo *demo)
{
    return demo->screen;
}

static RvDemo *demo_of(const RvExchange *exchange, GError **error)
{
    if (!exchange->server->demo)
        rv_refuse(error, RV_ERROR_NOT_FOUND, "This server is no demo. \"rpav demo\" starts one.");
    return exchange->server->demo;
}

static json_t *read_text(const char *resource)
{
    g_autoptr(GBytes) bytes = rv_resource(resource);
    return json_stringn(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

gboolean rv_get_demo(RvExchange *exchange, GError **error)
{
    return demo_of(exchange, error) &&
           rv_answer(exchange, json_pack("{so so}", "shown", read_text(SHOWN_ROWS), "rows",
                                         read_text("demo/tour/rows.csv")));
}

gboolean rv_post_demo_look(RvExchange *exchange, GError **error)
{
    int look = USUAL;
    const RvField fields[] = {
        { "look", .choice = &look, RV_NAMES("usual", "moved", "dark"), .is_needed = TRUE }, { NULL }
    };
    RvDemo *demo = rv_exchange_read(exchange, fields, error) ? demo_of(exchange, error) : NULL;
    if (!demo)
        return FALSE;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&demo->mutex);
    return start_application(demo, look, error) &&
           rv_clerk_await_application(exchange->server->screens, error) &&
           rv_answer(exchange, json_object());
}

gboolean rv_post_demo_row(RvExchange *exchange, GError **error)
{
    RvDemo *demo = demo_of(exchange, error);
    g_autofree char *path = demo ? g_build_filename(demo->home, "shown.csv", NULL) : NULL;
    g_autoptr(RvSheet) sheet = demo ? rv_sheet_read(path, (RvSheetOptions){ 0 }, error) : NULL;
    if (!sheet)
        return FALSE;
    int row = 1;
    const RvField fields[] = { { "row", .number = &row, 1, (int)sheet->rows->len }, { NULL } };
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&demo->mutex);
    return rv_exchange_read(exchange, fields, error) &&
           rv_clerk_enter(exchange->server->screens, sheet, row - 1, error) &&
           rv_answer(exchange, json_object());
}
