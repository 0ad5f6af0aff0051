/* image.c: the pictures that commands read and write. */
#include "cli/cli.h"

RvFrame *rv_cli_read_image(const char *path, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT, "%s: %s", name,
                    g_file_test(path, G_FILE_TEST_EXISTS) ? "This is not a file. Name a picture."
                                                          : "There is no such file.");
        return NULL;
    }
    /* Mapped, so that a huge file is refused by its first bytes. */
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    if (!file)
        return NULL;
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    RvFrame *frame = rv_frame_decode(bytes, error);
    if (!frame)
        g_prefix_error(error, "%s: ", name);
    return frame;
}

RvFrame *rv_cli_look(const char *path, const char *screen_spec, GError **error)
{
    if (path)
        return rv_cli_read_image(path, error);
    g_autoptr(RvScreen) screen = rv_screen_open(screen_spec, error);
    RvFrame *frame = NULL;
    if (screen)
        rv_screen_grab(screen, &frame, error);
    return frame;
}

RvFrame *rv_cli_read_picture(gpointer store, const char *id, GError **error)
{
    return rv_store_read_picture(store, id, error);
}

gboolean rv_cli_write_png(const RvFrame *frame, const char *path, GError **error)
{
    g_autoptr(GBytes) png = rv_frame_to_png(frame);
    return rv_write_privately(path, png, error);
}
