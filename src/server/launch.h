/* launch.h: the way from a desktop to its pages.
 *
 * Design: a command line shows to every account, and an output may be logged. So the token goes to
 * the browser in a private file, which leads on to the pages. */
#pragma once

#include "server/exchange.h"

/* Says where the pages are, and opens them if the options ask for that. */
void rv_launch(const RvServer *server, const char *pages);

/* Opens the pages of the server that a desktop has started already. FALSE if there is none. */
gboolean rv_launch_again(void);
