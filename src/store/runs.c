/* runs.c: the runs under way, and their log of freezes.
 *
 * Design: each run locks one byte of an empty file, at its process's id. The system tells who holds
 * a lock, and frees it at a kill, so no stale id is ever signalled. */
#include "store/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

static int open_file(const RvStore *store, const char *name, int flags)
{
    g_autofree char *path = g_build_filename(store->folder, name, NULL);
    return g_open(path, flags | O_CLOEXEC, S_IRUSR | S_IWUSR);
}

gboolean rv_store_enlist_run(RvStore *store, GError **error)
{
    if (store->runs_file < 0)
        store->runs_file = open_file(store, RV_RUNS_FILE, O_RDWR | O_CREAT);
    struct flock lock = { F_WRLCK, SEEK_SET, .l_start = getpid(), .l_len = 1 };
    return (store->runs_file >= 0 && fcntl(store->runs_file, F_SETLK, &lock) == 0) ||
           rv_trouble_system(store->folder, errno, error);
}

/* A `length` of 0 has no end. */
static void add_holders(int file, off_t start, off_t length, GArray *runs)
{
    struct flock lock = { F_WRLCK, SEEK_SET, .l_start = start, .l_len = length };
    if (fcntl(file, F_GETLK, &lock) != 0 || lock.l_type == F_UNLCK || lock.l_len != 1)
        return;
    if (lock.l_pid > 0) /* not so from another container */
        g_array_append_val(runs, lock.l_pid);
    if (lock.l_start > start)
        add_holders(file, start, lock.l_start - start, runs);
    off_t rest = length == 0 ? 0 : start + length - lock.l_start - 1;
    if (length == 0 || rest > 0)
        add_holders(file, lock.l_start + 1, rest, runs);
}

GArray *rv_store_list_runs(RvStore *store)
{
    /* It stays open: closing any copy of it would end this process's own lock. */
    if (store->runs_file < 0)
        store->runs_file = open_file(store, RV_RUNS_FILE, O_RDWR);
    GArray *runs = g_array_new(FALSE, FALSE, sizeof(GPid));
    if (store->runs_file >= 0)
        add_holders(store->runs_file, 0, 0, runs);
    return runs;
}

gboolean rv_store_log_freeze(RvStore *store, const json_t *event, GError **error)
{
    g_autofree char *text = json_dumps(event, 0);
    g_autofree char *line = g_strconcat(text, "\n", NULL);
    int file = open_file(store, RV_FREEZES_FILE, O_WRONLY | O_CREAT | O_APPEND);
    gboolean is_written = (file >= 0 && write(file, line, strlen(line)) == (ssize_t)strlen(line)) ||
                          rv_trouble_system(store->folder, errno, error);
    if (file >= 0)
        close(file);
    return is_written;
}
