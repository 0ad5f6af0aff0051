/* exchange.h: one request and its answer, as a route sees them. */
#pragma once

#include "library/library.h"
#include "server/server.h"

typedef struct RvScreens RvScreens;
typedef struct RvUploads RvUploads;
typedef struct RvJobs RvJobs;
typedef struct RvPulls RvPulls;
typedef struct RvDemo RvDemo;

/* Each part has its own lock. */
typedef struct {
    const RvServeOptions *options;
    char *token;
    char *scratch; /* a private folder, which goes with the server */
    RvScreens *screens;
    RvUploads *uploads;
    RvJobs *jobs;
    RvPulls *pulls;
    RvDemo *demo; /* or NULL */
} RvServer;

typedef struct {
    RvServer *server;
    GStrv holes;       /* what stood for each "*" of the route's path */
    GHashTable *query; /* or NULL */
    char *request_key; /* its Idempotency-Key; or NULL */
    GBytes *body;
    json_t *json; /* the body, for a route that takes JSON; or NULL */
    RvStore *store;
    const char *type; /* of the answer */
    GBytes *answer;
} RvExchange;

typedef gboolean RvHandler(RvExchange *exchange, GError **error);

/* A member of the JSON body or, if there is none, of the query. One of the pointers is set, and
 * what it points at is left alone if the member is absent. Texts and JSON values are lent. */
typedef struct {
    const char *name;
    const char **text;
    int *number;
    int least, most;
    int *choice; /* its position among `words` */
    const char *const *words;
    gboolean *flag;
    json_t **object, **list;
    gboolean is_needed;
} RvField;

/* `fields` ends with one that has no name. */
gboolean rv_exchange_read(const RvExchange *exchange, const RvField *fields, GError **error);

/* A canvas's `boundingBox`, to the nearest pixels of the frame. */
gboolean rv_read_canvas_box(json_t *given, const RvFrame *frame, RvBox *box, GError **error);

/* Takes `members`, an object, and adds `success`. FALSE if it is NULL. */
gboolean rv_answer(RvExchange *exchange, json_t *members);
/* Takes `bytes`. FALSE if it is NULL. */
gboolean rv_answer_bytes(RvExchange *exchange, const char *type, GBytes *bytes);

/* Returns FALSE. */
gboolean rv_refuse(GError **error, RvError code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Takes `bytes`. */
json_t *rv_json_base64(GBytes *bytes);

/* A file that was compiled in, by its path in resources.xml; or NULL. */
GBytes *rv_resource(const char *path);
