/* listening.h: the server's address, and the TLS that any but the loopback's needs. */
#pragma once

#include "server/exchange.h"

#include <libsoup/soup.h>

/* Sets the server's `has_tls`, and drops its token where that would open too much. Returns the
 * pages' address, such as "http://127.0.0.1:8470/". */
char *rv_listen(SoupServer *soup, RvServer *server, GError **error);
