/* server.h: the builder's pages and their API. See docs/builder.md.
 *
 * Design: the loop only checks requests and passes bytes. Each route runs on a thread of a pool,
 * with a store of its own; each recording, build and run is a process of this same program. */
#pragma once

#include "base/base.h"

/* Texts and lists may be NULL. */
typedef struct {
    int port; /* 0 for any that is free */
    char *address;
    char *certificate, *key; /* files, for TLS */
    GStrv screens;           /* specs, as --screen takes them */
    char *viewer;            /* the command that restarts a remote desktop's viewer */
    char *agents;            /* [ADDRESS:]PORT, where they connect */
    gboolean opens_browser;
    gboolean is_demo;
    char *demo_folder; /* kept; or else a temporary one serves */
} RvServeOptions;

/* Until SIGINT, SIGTERM or SIGHUP, which stop its runs too. */
gboolean rv_serve(const RvServeOptions *options, GError **error);
