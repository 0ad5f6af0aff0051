/* http.h: one JSON request, within one time limit. HTTP follows no redirection. */
#pragma once

#include "base/base.h"

#define RV_UNIX_SCHEME "unix:"
enum { RV_LONGEST_ANSWER = 4 << 20 }; /* bytes: Ollama describes a model at length */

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

/* grounding.c: these two take only the body and the time. */
RvPosted rv_post_to_socket(const char *path, const RvPost *post);
RvPosted rv_post_to_command(const char *command, const RvPost *post);

/* `answer` is NULL if none came. */
RvPosted rv_posted_from(GBytes *answer, gboolean is_late);

void rv_posted_clear(RvPosted *posted);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RvPosted, rv_posted_clear)
