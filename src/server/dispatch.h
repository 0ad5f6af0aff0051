/* dispatch.h: takes a request from libsoup to its route's thread, and the answer back. */
#pragma once

#include "server/exchange.h"

#include <libsoup/soup.h>

typedef struct RvDispatcher RvDispatcher;

RvDispatcher *rv_dispatcher_new(SoupServer *soup, RvServer *server);
/* Waits for the routes that are at work. */
void rv_dispatcher_free(RvDispatcher *dispatcher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvDispatcher, rv_dispatcher_free)
