/* local.h: sockets between the processes of one user, which keep each packet whole.
 *
 * Design: their names are abstract, so taking one is atomic, a kill frees it, and no path can be
 * too long. Such a name has no permissions, so each side checks who the other is. */
#pragma once

#include "base/base.h"

#include <gio/gio.h>

/* One for each user, data folder, version of rpav and `subject`. */
char *rv_local_name(const char *subject);

/* NULL if another has the name. */
GSocket *rv_local_listen(const char *name);
/* Both give NULL for another user's. */
GSocket *rv_local_accept(GSocket *listener);
GSocket *rv_local_connect(const char *name);

/* `descriptor` goes with the packet, unless it is -1. */
gboolean rv_local_send(GSocket *socket, const void *packet, gsize size, int descriptor);
/* Returns the packet's size; 0 once the other side has gone. `descriptor` may be NULL, and is set
 * to -1 if none came. */
gsize rv_local_receive(GSocket *socket, void *packet, gsize most, int *descriptor);
