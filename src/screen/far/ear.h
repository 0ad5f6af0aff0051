/* ear.h: a thread that passes a hub's events on to a listener. */
#pragma once

#include "screen/far/hosting.h"

typedef struct RvEar RvEar;

/* It is deaf until it is opened. */
RvEar *rv_ear_new(const char *hot_keys, RvListener listener, gpointer data, GError **error);
gboolean rv_ear_reopen(RvEar *ear, RvFarAddress *address, guint32 turn, GError **error);
gboolean rv_ear_is_deaf(const RvEar *ear);
/* Passes on first what the hub has sent. */
void rv_ear_free(RvEar *ear);

/* Calls the listener, on this thread. */
void rv_ear_tell(const RvEar *ear, const RvEvent *event);
