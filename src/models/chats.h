/* chats.h: each service's way of taking a question with pictures, and of giving its answer. */
#pragma once

#include "base/base.h"

enum { RV_MOST_PICTURES = 2 };

typedef struct {
    const char *model, *key;              /* the latter may be NULL */
    const char *system, *prompt;          /* the former may be NULL */
    char *pictures[RV_MOST_PICTURES + 1]; /* PNG, in base64; then NULL */
    const json_t *schema;                 /* that the answer must fit; or NULL */
} RvChat;

typedef enum { RV_ANSWER_WHOLE, RV_ANSWER_CUT, RV_ANSWER_REFUSED } RvAnswerEnd;

typedef struct {
    const char *name;
    const char *prefix; /* of its settings */
    const char *path;   /* MODEL stands for the model's name */
    json_t *(*write)(const RvChat *chat, json_t *headers);
    RvAnswerEnd (*read)(json_t *body, GString *text);
    json_t *(*write_unloading)(const char *model); /* NULL if it cannot be told to */
    gboolean only_points, is_cloud;
} RvService;

/* NULL for an unknown name. */
const RvService *rv_service_named(const char *name);

static inline gboolean rv_service_is_ollama(const RvService *service)
{
    return service == rv_service_named("ollama");
}
