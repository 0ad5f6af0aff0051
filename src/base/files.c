#include "base/files.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib/gstdio.h>
#include <unistd.h>

/* Returns an errno, or 0. A pipe has no size to ask for, so the limit is also kept on the way. */
static int read_within_limit(int file, gsize most, GString *bytes)
{
    enum { CHUNK_BYTES = 64 * 1024 };
    struct stat status;
    if (fstat(file, &status) == 0 && status.st_size > (off_t)most)
        return EFBIG;
    char chunk[CHUNK_BYTES];
    while (bytes->len <= most) {
        gssize size = read(file, chunk, sizeof chunk);
        if (size == 0)
            return 0;
        if (size > 0)
            g_string_append_len(bytes, chunk, size);
        else if (errno != EINTR)
            return errno;
    }
    return EFBIG;
}

GString *rv_file_read(const char *path, gsize most, int *failure)
{
    GString *bytes = g_string_new(NULL);
    int file = g_open(path, O_RDONLY | O_CLOEXEC, 0);
    *failure = file < 0 ? errno : read_within_limit(file, most, bytes);
    if (file >= 0)
        close(file);
    if (!*failure)
        return bytes;
    g_string_free(bytes, TRUE);
    return NULL;
}

/* Returns an errno, or 0. */
static int write_all(int file, GBytes *bytes)
{
    gsize left = 0;
    const guint8 *at = g_bytes_get_data(bytes, &left);
    while (left > 0) {
        gssize written = write(file, at, left);
        if (written < 0)
            return errno;
        at += written;
        left -= written;
    }
    return 0;
}

/* Through a new private file: GLib's own calls would keep an older file's wider permissions. */
static int replace_privately(const char *path, GBytes *bytes)
{
    g_autofree char *draft = g_strconcat(path, ".XXXXXX", NULL);
    int file = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0)
        return errno;
    int failure = write_all(file, bytes);
    if (close(file) != 0 && !failure)
        failure = errno;
    if (!failure && g_rename(draft, path) != 0)
        failure = errno;
    if (failure)
        g_unlink(draft);
    return failure;
}

gboolean rv_write_privately(const char *path, GBytes *bytes, GError **error)
{
    GStatBuf status;
    if (g_lstat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                    "Cannot write %s: it is a folder, a link or a device. Give a file's name.",
                    path);
        return FALSE;
    }
    int failure = replace_privately(path, bytes);
    if (failure)
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                    "Cannot write %s: %s. Choose another place.", path, g_strerror(failure));
    return !failure;
}

static int remove_one(const char *path, const struct stat *status G_GNUC_UNUSED,
                      int kind G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED)
{
    g_remove(path);
    return 0;
}

void rv_remove_folder(const char *path)
{
    enum { OPEN_FOLDERS = 8 };
    nftw(path, remove_one, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
