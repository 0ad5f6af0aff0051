/* lease.h: the right to send input to a display, which one connection has at a time.
 *
 * Design: it is an X selection, so the server frees it when the connection closes, by a kill
 * too. */
#pragma once

#include "screen/x11/connection.h"

gboolean rv_lease_take(RvX11 *x11, GError **error);
