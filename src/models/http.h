/* http.h: one JSON request, within one time limit. It follows no redirection. */
#pragma once

#include "base/base.h"

typedef struct {
    const char *url;
    const json_t *headers; /* an object of texts; or NULL */
    const json_t *body;
    int patience_ms;
    gboolean may_use_proxy;
} RvPost;

typedef struct {
    json_t *body;       /* NULL unless the status is 200 */
    char *trouble;      /* if there is no body. It quotes nothing of the answer */
    gint64 retry_in_ms; /* for a server that is busy; else -1 */
} RvPosted;

RvPosted rv_post(const RvPost *post);

void rv_posted_clear(RvPosted *posted);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RvPosted, rv_posted_clear)
