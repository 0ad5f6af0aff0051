/* models.h: asks models, which are all optional, about a picture or a text. See docs/models.md.
 *
 * Design: an answer is only a proposal, which the caller judges. Nothing leaves before the audit
 * log has heard of it, and none goes to a cloud unless the owner allows that. */
#pragma once

#include "store/store.h"

/* settings.c: a JSON object of every setting that has a value, by name. The environment comes
 * first, then the data folder, then the defaults. Keys are left out. */
json_t *rv_models_read_settings(RvStore *store, GError **error);
/* A JSON array of those that can be changed, unchecked: each one's `name`, the `value` that the
 * owner gave, its `usual` one, and whether it `is_fixed` by the environment. */
json_t *rv_models_list_settings(RvStore *store, GError **error);
/* A NULL `value` goes back to the default. */
gboolean rv_models_change_setting(RvStore *store, const char *name, const char *value,
                                  GError **error);

/* providers.c */
typedef struct RvModels RvModels;

/* It borrows both. Unless it `is_asked_for`, it shows pictures to no model until the owner has
 * named one. */
RvModels *rv_models_open(RvStore *store, RvClock *clock, gboolean is_asked_for, GError **error);
void rv_models_free(RvModels *models);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvModels, rv_models_free)

/* Of those for pictures. */
guint rv_models_count(const RvModels *models);
/* Lent. */
const char *rv_models_get_name(const RvModels *models, guint index);

/* riddles.c: where on this screen is that control? */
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

/* Each of the following fails with RV_ERROR_NO_MODEL if no answer came, with RV_ERROR_NOT_FOUND if
 * none was of use, or with the audit log's error. The message says what became of each model. */
static inline gboolean rv_error_is_a_models_miss(const GError *error)
{
    return error->code == RV_ERROR_NO_MODEL || error->code == RV_ERROR_NOT_FOUND;
}

/* Whether that model's point is accepted. */
gboolean rv_models_ask(RvModels *models, guint index, const RvRiddle *riddle, GError **error);

/* Asks each in turn, and returns the name of the first whose point is accepted; lent. */
const char *rv_models_solve(RvModels *models, const RvRiddle *riddle, GError **error);

/* A few words for the picture of a control. */
char *rv_models_describe(RvModels *models, const RvFrame *picture, GError **error);

/* inquiries.c. The instructions and the data go in separate messages. */
typedef struct {
    const char *purpose; /* for the audit log */
    const char *instructions;
    const json_t *data;
    const json_t *schema;
} RvInquiry;

/* Bytes, which with the answer fit a context of 8,192 tokens. */
enum { RV_LONGEST_INQUIRY = 18000 };

/* The first answer that fits the schema. *model is lent. */
json_t *rv_models_inquire(RvModels *models, const RvInquiry *inquiry, const char **model,
                          GError **error);

/* Takes `properties`. All are required, and no other is allowed. */
json_t *rv_schema_of_object(json_t *properties);

/* For such objects, and for arrays, strings, integers and their `enum`. `value` may be NULL. */
gboolean rv_json_fits(const json_t *value, const json_t *schema);
