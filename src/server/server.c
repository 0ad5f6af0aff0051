#include "server/server.h"

#include "fleet/fleet.h"
#include "server/demo.h"
#include "server/dispatch.h"
#include "server/jobs.h"
#include "server/launch.h"
#include "server/listening.h"
#include "server/metrics.h"
#include "server/monitor.h"
#include "server/pulls.h"
#include "server/screens.h"
#include "server/switchboard.h"
#include "server/uploads.h"

#include <glib-unix.h>
#include <sodium.h>

enum { TOKEN_BYTES = 24 };

static char *choose_token(GError **error)
{
    const char *given = g_getenv("RPAV_TOKEN");
    if (given && !g_regex_match_simple("\\A[!-~]*\\z", given, G_REGEX_RAW, 0)) {
        rv_refuse(error, RV_ERROR_BAD_INPUT,
                  "RPAV_TOKEN may hold only ASCII letters, digits and signs, with no space.");
        return NULL;
    }
    if (given && *given)
        return g_strdup(given);
    guint8 random[TOKEN_BYTES];
    char hex[2 * sizeof random + 1];
    randombytes_buf(random, sizeof random);
    return g_strdup(sodium_bin2hex(hex, sizeof hex, random, sizeof random));
}

static void clear_server(RvServer *server)
{
    g_clear_pointer(&server->jobs, rv_jobs_free);
    g_clear_pointer(&server->pulls, rv_pulls_free);
    g_clear_pointer(&server->uploads, rv_uploads_free);
    g_clear_pointer(&server->screens, rv_screens_free);
    g_clear_pointer(&server->demo, rv_demo_close);
    if (server->scratch)
        rv_remove_folder(server->scratch);
    g_free(server->scratch);
    g_clear_pointer(&server->monitor, rv_monitor_free);
    g_clear_pointer(&server->row_totals, rv_row_totals_free);
    g_free(server->token);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RvServer, clear_server)

static gboolean set_up(RvServer *server, GError **error)
{
    const RvServeOptions *options = server->options;
    for (char **spec = options->screens; spec && *spec; spec++)
        if (!rv_screen_check_spec(*spec, error))
            return FALSE;
    if (!(server->token = choose_token(error)) ||
        !(server->scratch = g_dir_make_tmp("rpav-XXXXXX", error)))
        return FALSE;
    const char *demo_folder = options->demo_folder ? options->demo_folder : server->scratch;
    if (options->is_demo && !(server->demo = rv_demo_open(demo_folder, error)))
        return FALSE;
    g_autoptr(RvStore) store = rv_store_open_default(error);
    server->screens = rv_screens_new(server->demo       ? RV_NAMES(rv_demo_get_screen(server->demo))
                                     : options->screens ? (const char *const *)options->screens
                                                        : RV_NAMES("x11"));
    server->uploads = rv_uploads_new();
    server->pulls = rv_pulls_new();
    server->jobs = rv_jobs_new();
    server->monitor = rv_monitor_new();
    server->row_totals = rv_row_totals_new();
    int accounts = store ? rv_library_count_accounts(store, error) : -1;
    server->has_accounts = accounts > 0;
    server->is_token_given = g_strcmp0(server->token, g_getenv("RPAV_TOKEN")) == 0;
    return accounts >= 0;
}

static gboolean quit(gpointer loop)
{
    g_main_loop_quit(loop);
    return G_SOURCE_CONTINUE;
}

gboolean rv_serve(const RvServeOptions *options, GError **error)
{
    if (options->opens_browser && !options->is_demo && rv_launch_again())
        return TRUE;
    g_autoptr(GMainLoop) loop = g_main_loop_new(NULL, FALSE);
    static const int signals[] = { SIGINT, SIGTERM, SIGHUP };
    for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
        g_unix_signal_add(signals[i], quit, loop);
    g_auto(RvServer) server = { options };
    if (!set_up(&server, error))
        return FALSE;
    g_autoptr(SoupServer) soup = soup_server_new("raw-paths", TRUE, NULL);
    g_autoptr(RvDispatcher) dispatcher = rv_dispatcher_new(soup, &server);
    g_autofree char *address = rv_listen(soup, &server, error);
    g_autoptr(RvSwitchboard) switchboard = address ? rv_switchboard_new(&server, error) : NULL;
    if (!switchboard)
        return FALSE;
    rv_server_log("serving", json_pack("{ss ss}", "address", address, "version", RV_VERSION));
    rv_launch(&server, address);
    g_autoptr(RvTicker) keeper = options->is_demo ? NULL : rv_keeper_start(NULL);
    g_main_loop_run(loop);
    rv_server_log("stopping", NULL);
    soup_server_disconnect(soup);
    return TRUE;
}
