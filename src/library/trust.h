/* trust.h: a workflow's standing, as the data folder keeps it. */
#pragma once

#include "store/store.h"
#include "workflow/practice.h"

typedef struct {
    RvStore *store;
    const RvWorkflow *workflow;
    char behaviour[RV_FINGERPRINT_SIZE];
    RvStanding standing; /* as last read */
} RvTrust;

/* For the deployed version, linked, which it borrows. */
gboolean rv_trust_open(RvTrust *trust, RvStore *store, const RvWorkflow *workflow, GError **error);
/* The same with nothing written, for a page that polls. */
gboolean rv_trust_peek(RvTrust *trust, RvStore *store, const RvWorkflow *workflow, GError **error);

/* Returns why the state moved, or NULL. */
typedef const char *(*RvTrustChange)(RvStanding *standing, gconstpointer data);

/* A move is logged, and told on standard error. Nothing changes if the workflow has meanwhile. */
gboolean rv_trust_change(RvTrust *trust, RvTrustChange change, gconstpointer data, GError **error);

/* An RvTrustChange, for an RvScore. */
const char *rv_trust_add_predictions(RvStanding *standing, gconstpointer score);

/* That the demonstrations give this very workflow. */
gboolean rv_trust_note_built(RvStore *store, const RvWorkflow *workflow, GError **error);

/* RV_ERROR_CONFLICT if it has not earned that yet. */
gboolean rv_trust_approve(RvTrust *trust, GError **error);

/* RV_ERROR_CONFLICT unless it may run with nobody to ask. */
gboolean rv_trust_check_alone(const RvTrust *trust, GError **error);

/* As `rpav status --json` prints it. */
json_t *rv_trust_to_json(const RvTrust *trust, int version);

/* Adds a line to its history. `words` hold no row's values. */
gboolean rv_trust_log(RvStore *store, const char *name, const char *event, int version,
                      const char *words, GError **error);
