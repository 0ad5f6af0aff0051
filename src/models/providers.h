/* providers.h: the models that the settings name, and what comes before and after any question.
 * The errors are those of models.h, and none quotes an answer. */
#pragma once

#include "models/chats.h"
#include "models/dialects.h"
#include "models/models.h"

/* For a cloud whose model is not set. It is never asked, and the error names the setting. */
#define RV_UNNAMED_MODEL "none"

/* One model of one service. */
typedef struct {
    const RvService *service;
    const RvDialect *dialect; /* NULL for one that is given text alone */
    char *url, *model;
    char *key, *command; /* or NULL */
    int failures;
    gint64 paused_until_ms;
    gboolean is_unloaded; /* by this process, and not asked since */
} RvProvider;

struct RvModels {
    RvStore *store;
    RvClock *clock;
    gboolean is_named;    /* by the owner, or for this command; if not, none is shown a picture */
    GPtrArray *providers; /* RvProvider, those for pictures first; NULL until they are needed */
    guint for_pictures;   /* how many of them */
    gboolean allows_cloud, shares_gpu;
    int patience_ms;
};

gboolean rv_models_list_providers(RvModels *models, GError **error);

/* asking.c: whether it may be asked now. It then has the GPU, and its question is audited. */
gboolean rv_provider_get_ready(RvModels *models, RvProvider *provider, const char *purpose,
                               GError **error);

/* The whole answer. *seen, unless NULL, is changed if the server tells at what size the model saw
 * the picture. */
char *rv_provider_chat(RvModels *models, RvProvider *provider, RvChat chat, RvSize *seen,
                       GError **error);

/* Sets RV_ERROR_NOT_FOUND, in a sentence that starts with its name, and returns FALSE. */
gboolean rv_provider_reject(const RvProvider *provider, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* A picture, for a chat. */
char *rv_frame_to_base64(const RvFrame *frame);

typedef gboolean RvAsking(RvModels *models, RvProvider *provider, gpointer data, GError **error);

/* The name of the first that `ask` is content with, among those for pictures or else for text. The
 * error tells what became of each; it is RV_ERROR_NO_MODEL only if none gave any answer. */
const char *rv_models_ask_in_turn(RvModels *models, gboolean of_pictures, RvAsking *ask,
                                  gpointer data, GError **error);
