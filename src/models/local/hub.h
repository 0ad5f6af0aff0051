/* hub.h: files from the model hub, or from the mirror that HF_ENDPOINT names. */
#pragma once

#include "base/base.h"

#include <libsoup/soup.h>

/* One file of a model, on the hub or in a folder. */
typedef struct {
    char *place;  /* a URL or a path */
    char *digest; /* a SHA-256, Git's SHA-1 for a small file of the hub, or NULL */
    gint64 size;
} RvSource;

/* It goes through the system's proxy, and gives up after a minute of silence. */
SoupSession *rv_download_connect(void);

gboolean rv_download_describe(SoupSession *hub, const char *repository, const char *file,
                              RvSource *source, GCancellable *cancellable, GError **error);

/* The file from *offset on. That becomes 0 if the hub can only send it whole. */
GInputStream *rv_download_open(SoupSession *hub, const RvSource *source, gint64 *offset,
                               GCancellable *cancellable, GError **error);
