#include "cli/cli.h"

static const char description[] =
    "Writes a sealed picture, such as the screenshot that a run's report names for a row, as a\n"
    "PNG file. It may show patient data, so only your account can read the file.";

RvExit rv_command_picture(int argc, char **argv, GError **error)
{
    if (!rv_cli_parse(argc, argv, "ID OUT.png", description, NULL, error))
        return RV_EXIT_USAGE;
    g_autoptr(RvStore) store = rv_store_open_default(error);
    g_autoptr(RvFrame) frame = store ? rv_store_read_picture(store, argv[1], error) : NULL;
    return frame && rv_cli_write_png(frame, argv[2], error) ? RV_EXIT_OK : RV_EXIT_ERROR;
}
