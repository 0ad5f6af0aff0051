/* spec.h: one way to a screen, as the user writes it. See docs/remote.md. */
#pragma once

#include "screen/far/hosting.h"

typedef struct {
    char *display; /* of X11, where `far` has no name; NULL for that of DISPLAY */
    RvFarAddress far;
    RvBox region; /* or empty */
} RvSpec;

/* No message repeats the text, which may hold a password. */
gboolean rv_spec_parse(const char *text, RvSpec *spec, GError **error);
void rv_spec_clear(RvSpec *spec);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RvSpec, rv_spec_clear)

/* The name of that agent's hub. */
char *rv_spec_name_agent(const char *name);
