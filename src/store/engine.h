/* engine.h: what sqlite.c and postgres.c each give to database.c. */
#pragma once

#include "store/database.h"

/* Writers hold a lock for milliseconds, but a deep check of a large folder reads for seconds. */
#define RV_LOCK_PATIENCE_MS 30000

typedef enum {
    RV_BEGIN_IN_TURN,
    RV_BEGIN_ON_ROWS,
    RV_BEGIN_READING,
    RV_TAKE_TURN,
    RV_EXCLUDE_OTHERS,
    RV_COMMIT,
    RV_ROLL_BACK,
    RV_NOTIFY,
    RV_ORDERS,
} RvOrder;

typedef struct {
    RvEngine engine;
    RvResult *(*query)(RvDatabase *database, const RvQuery *query, GError **error);
    gboolean (*run_script)(RvDatabase *database, const char *script, GError **error);
    gboolean (*obey)(RvDatabase *database, RvOrder order, GError **error);
    void (*await_news)(RvDatabase *database, int patience_ms);
    void (*close)(RvDatabase *database);
} RvDatabaseOps;

/* The first member of each engine's own struct. */
struct RvDatabase {
    const RvDatabaseOps *ops;
    char *name;
    gboolean is_in_transaction, has_turn;
    RvAdmission *admit;
    gpointer admit_data;
};

RvResult *rv_result_new(guint width);
/* Row after row. An integer is given in decimal digits. */
void rv_result_add(RvResult *result, RvSqlType type, const void *bytes, gsize size);
