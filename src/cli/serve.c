/* serve.c: `rpav serve`, `rpav demo`, and plain `rpav` on a desktop. */
#include "cli/cli.h"
#include "server/server.h"

enum { USUAL_PORT = 8470, LAST_PORT = 65535 };

static void clear_options(RvServeOptions *options)
{
    g_strfreev(options->screens);
    g_free(options->address);
    g_free(options->certificate);
    g_free(options->key);
    g_free(options->viewer);
    g_free(options->agents);
    g_free(options->demo_folder);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RvServeOptions, clear_options)

gboolean rv_cli_has_desktop(void)
{
    return g_strcmp0(g_getenv("DISPLAY"), "") > 0 || g_strcmp0(g_getenv("WAYLAND_DISPLAY"), "") > 0;
}

static RvExit serve(const RvServeOptions *options, GError **error)
{
    rv_store_keep_connections();
    if (options->port >= 0 && options->port <= LAST_PORT)
        return rv_serve(options, error) ? RV_EXIT_OK : RV_EXIT_ERROR;
    return rv_cli_refuse_usage(error, "--port takes 1 to %d, or 0 for any.", LAST_PORT);
}

RvExit rv_cli_open_builder(GError **error)
{
    return serve(&(RvServeOptions){ .opens_browser = TRUE }, error);
}

RvExit rv_command_serve(int argc, char **argv, GError **error)
{
    g_auto(RvServeOptions) options = { USUAL_PORT };
    const GOptionEntry entries[] = {
        { "port", 0, 0, G_OPTION_ARG_INT, &options.port, "The port (default: 8470; 0 for any)",
          "N" },
        { "listen", 0, 0, G_OPTION_ARG_STRING, &options.address,
          "An IP address; beyond loopback it needs TLS and an account (default: 127.0.0.1)",
          "ADDRESS" },
        { "tls-cert", 0, 0, G_OPTION_ARG_FILENAME, &options.certificate,
          "Serve HTTPS with this certificate and its chain, in PEM", "FILE" },
        { "tls-key", 0, 0, G_OPTION_ARG_FILENAME, &options.key, "Its key, in PEM", "FILE" },
        { "screen", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.screens,
          "A screen that the pages offer; repeat it for several (default: x11)", "SPEC" },
        { "agents", 0, 0, G_OPTION_ARG_STRING, &options.agents,
          "Where agents connect, once one is paired (default: every address, port 8471)",
          "[ADDRESS:]PORT" },
        { "restart-viewer", 0, 0, G_OPTION_ARG_STRING, &options.viewer,
          "What restarts the remote desktop's viewer, after a freeze", "COMMAND" },
        { NULL },
    };
    return rv_cli_parse(
               argc, argv, "",
               "Serves the builder's pages and their API. With no account, the API needs one\n"
               "token: the value of RPAV_TOKEN, or else a new one. See \"rpav account --help\".",
               entries, error)
               ? serve(&options, error)
               : RV_EXIT_USAGE;
}

RvExit rv_command_demo(int argc, char **argv, GError **error)
{
    g_auto(RvServeOptions) options = { .is_demo = TRUE, .opens_browser = rv_cli_has_desktop() };
    const GOptionEntry entries[] = {
        { "port", 0, 0, G_OPTION_ARG_INT, &options.port, "On 127.0.0.1 (default: any)", "N" },
        { "folder", 0, 0, G_OPTION_ARG_FILENAME, &options.demo_folder,
          "Keep what the application and the robot save, in this new folder", "FOLDER" },
        { NULL },
    };
    return rv_cli_parse(
               argc, argv, "",
               "Opens a guided tour of the builder, on a private desktop, with a real application\n"
               "and invented patients. Your own workflows are left alone.",
               entries, error)
               ? serve(&options, error)
               : RV_EXIT_USAGE;
}
