/* demo.h: a private desktop with Eqonomize and invented patients, for the guided tour. */
#pragma once

#include "server/screens.h"

/* From the main thread, before any other starts: it sets RPAV_HOME, inside `folder`. */
RvDemo *rv_demo_open(const char *folder, GError **error);
void rv_demo_close(RvDemo *demo);

/* A spec, lent. */
const char *rv_demo_get_screen(const RvDemo *demo);

/* demo_clerk.c: a scripted clerk, on the server's first screen. */
gboolean rv_clerk_await_application(RvScreens *screens, GError **error);
gboolean rv_clerk_enter(RvScreens *screens, const RvSheet *sheet, guint row, GError **error);
