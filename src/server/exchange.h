/* exchange.h: one request and its answer, as a route sees them. */
#pragma once

#include "library/library.h"
#include "server/server.h"

typedef struct RvScreens RvScreens;
typedef struct RvUploads RvUploads;
typedef struct RvJobs RvJobs;
typedef struct RvPulls RvPulls;
typedef struct RvDemo RvDemo;
typedef struct RvMonitor RvMonitor;
typedef struct RvRowTotals RvRowTotals;

/* Each part has its own lock. */
typedef struct {
    const RvServeOptions *options;
    char *token;             /* its owner's; or NULL */
    gboolean is_token_given; /* by RPAV_TOKEN, so it stays good once there are accounts */
    gboolean has_tls;
    int has_accounts; /* as last seen; atomic */
    char *scratch;    /* a private folder, which goes with the server */
    RvScreens *screens;
    RvUploads *uploads;
    RvJobs *jobs;
    RvPulls *pulls;
    RvMonitor *monitor;
    RvRowTotals *row_totals;
    RvDemo *demo; /* or NULL */
} RvServer;

typedef struct {
    RvServer *server;
    GStrv holes;       /* what stood for each "*" of the route's path */
    GHashTable *query; /* or NULL */
    char *request_key; /* its Idempotency-Key; or NULL */
    char *token;       /* or NULL */
    char *address;
    RvCaller caller; /* with no name for the server's owner, and no role for a stranger */
    GBytes *body;
    json_t *json; /* the body, for a route that takes JSON; or NULL */
    RvStore *store;
    const char *type; /* of the answer */
    GBytes *answer;
    guint status;      /* of a failure, where its error's code does not tell; or 0 */
    int retry_seconds; /* or 0 */
} RvExchange;

enum { RV_STATUS_TOO_MANY_REQUESTS = 429 }; /* which libsoup does not name */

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
