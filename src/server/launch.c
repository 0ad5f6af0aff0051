#include "server/launch.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

/* One for each data folder. */
static char *path_of_shared_page(void)
{
    g_autofree char *folder = rv_store_default_folder();
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, absolute, -1);
    return g_strdup_printf("%s/rpav-%.16s.html", g_get_user_runtime_dir(), sum);
}

static void open_in_browser(const char *path)
{
    g_autoptr(GError) trouble = NULL;
    g_autoptr(GSubprocess) opener =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE, &trouble, "xdg-open", path, NULL);
    if (!opener)
        fprintf(stderr, "rpav: open %s in a browser. %s\n", path, trouble->message);
}

gboolean rv_launch_again(void)
{
    g_autofree char *path = path_of_shared_page();
    int page = g_open(path, O_RDONLY | O_CLOEXEC, 0);
    gboolean is_served = page >= 0 && flock(page, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (page >= 0)
        close(page);
    if (is_served)
        open_in_browser(path);
    return is_served;
}

static gboolean write_page(const char *path, const char *address, GError **error)
{
    char *page = g_markup_printf_escaped("<!doctype html><meta http-equiv=\"refresh\" "
                                         "content=\"0;url=%s\"><a href=\"%s\">rpav</a>\n",
                                         address, address);
    g_autoptr(GBytes) bytes = g_bytes_new_take(page, strlen(page));
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, S_IRWXU);
    return rv_write_privately(path, bytes, error);
}

void rv_launch(const RvServer *server, const char *pages)
{
    gboolean is_shared = server->options->opens_browser && !server->demo;
    g_autofree char *token = server->token ? g_uri_escape_string(server->token, NULL, FALSE) : NULL;
    g_autofree char *address = g_strconcat(pages, token ? "#token=" : NULL, token, NULL);
    g_autofree char *path =
        is_shared ? path_of_shared_page() : g_build_filename(server->scratch, "open.html", NULL);
    g_autoptr(GError) trouble = NULL;
    gboolean is_written = write_page(path, address, &trouble);
    if (isatty(STDOUT_FILENO))
        printf("Serving on %s\nCtrl-C stops it.\n", address);
    else if (token)
        printf("Serving on %s\nTo sign in, open %s in a browser.\n", pages, path);
    else
        printf("Serving on %s\n", pages);
    fflush(stdout);
    if (!is_written)
        fprintf(stderr, "rpav: %s\n", trouble->message);
    /* The lock lasts as long as the process. */
    if (is_written && is_shared)
        flock(g_open(path, O_RDONLY | O_CLOEXEC, 0), LOCK_EX);
    if (is_written && server->options->opens_browser)
        open_in_browser(path);
}
