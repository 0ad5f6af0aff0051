/* models.h: asks vision models, which are all optional, where a control is. See docs/models.md.
 *
 * Design: an answer is only a proposal, which the caller judges. No picture leaves before the audit
 * log has heard of it, and none goes to a cloud unless the owner allows that. */
#pragma once

#include "store/store.h"

/* settings.c: a JSON object of every setting that has a value, by name. The environment comes
 * first, then the data folder, then the defaults. Keys are left out. */
json_t *rv_models_read_settings(RvStore *store, GError **error);
/* A NULL `value` goes back to the default. */
gboolean rv_models_change_setting(RvStore *store, const char *name, const char *value,
                                  GError **error);

typedef struct RvModels RvModels;

/* It borrows both. Unless it `is_asked_for`, it has no provider until the owner has named one. */
RvModels *rv_models_open(RvStore *store, RvClock *clock, gboolean is_asked_for, GError **error);
void rv_models_free(RvModels *models);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvModels, rv_models_free)

guint rv_models_count(const RvModels *models);
/* Lent. */
const char *rv_models_get_name(const RvModels *models, guint index);

typedef struct {
    const RvFrame *screen;
    const char *words;      /* for the control; they hold no row's values */
    const RvFrame *picture; /* of the control as it was taught; or NULL */
    /* For a model that gives no coordinates: the screen with numbered boxes, which it adds to
     * `boxes` (RvBox) from number 1 on. */
    RvFrame *(*mark)(GArray *boxes, gpointer data);
    gboolean (*accepts)(RvFramePoint point, gpointer data);
    gpointer data;
} RvRiddle;

/* RV_ERROR_NOT_FOUND unless that model's point is accepted; or the audit log's error. */
gboolean rv_models_ask(RvModels *models, guint index, const RvRiddle *riddle, GError **error);

/* Asks each model in turn, and returns the name of the first whose point is accepted; lent. Or
 * else NULL, with RV_ERROR_NOT_FOUND and what became of each; or the audit log's error. */
const char *rv_models_solve(RvModels *models, const RvRiddle *riddle, GError **error);
