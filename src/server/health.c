/* health.c: /healthz. The store has opened, or the route is not reached.
 *
 * Design: anybody may ask, so the write that it tries is to a file with no name, and is never
 * synced. One to the database would take the lock that runs need. */
#include "server/routes.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

enum { TRIED_BYTES = 256 * 1024 }; /* about what a row's screenshot takes */

/* 0, or an errno. */
static int try_writing(const char *folder)
{
    int file = g_open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0) /* NFS has no such files, and is taken to be well */
        return errno == EOPNOTSUPP ? 0 : errno;
    g_autofree char *zeros = g_malloc0(TRIED_BYTES);
    gssize written = write(file, zeros, TRIED_BYTES);
    int fault = written == TRIED_BYTES ? 0 : written < 0 ? errno : ENOSPC;
    close(file);
    return fault;
}

gboolean rv_get_health(RvExchange *exchange, GError **error)
{
    g_autofree char *folder = rv_store_default_folder();
    int fault = try_writing(folder);
    return fault ? rv_refuse(error, RV_ERROR_STORE, "The data folder %s cannot be written: %s.",
                             folder, g_strerror(fault))
                 : rv_answer(exchange, json_object());
}
