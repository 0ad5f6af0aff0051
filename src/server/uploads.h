/* uploads.h: the latest spreadsheets that were dropped on a page. They stay in memory. */
#pragma once

#include "server/exchange.h"

RvUploads *rv_uploads_new(void);
void rv_uploads_free(RvUploads *uploads);

/* A descriptor, for the caller to close; or -1. */
int rv_uploads_open(RvUploads *uploads, const char *id, GError **error);

/* Its rows, in the encoding that the workflow remembers, unless `workflow` is NULL. */
RvSheet *rv_uploads_read(const RvExchange *exchange, const char *id, const char *workflow,
                         RvSheetOptions options, GError **error);

/* The path by which a process reads one of its descriptors from the start. */
#define RV_DESCRIPTOR_PATH "/proc/self/fd/%d"

/* Takes that path out of a message. */
char *rv_without_descriptor(const char *message);
