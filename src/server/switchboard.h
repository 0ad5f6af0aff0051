/* switchboard.h: lets paired agents in, and makes each the screen agent://NAME.
 *
 * Design: it has a thread of its own, so that pages and pictures never hold each other up. It opens
 * no port until an agent is invited. Of several servers on one data folder, the first has it, and
 * the next takes over. The roster is read again only when a broker's question says so. */
#pragma once

#include "server/exchange.h"

typedef struct RvSwitchboard RvSwitchboard;

RvSwitchboard *rv_switchboard_new(RvServer *server, GError **error);
void rv_switchboard_free(RvSwitchboard *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvSwitchboard, rv_switchboard_free)
