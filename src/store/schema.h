/* schema.h: the database's tables, and the steps from an older schema to today's. */
#pragma once

#include "store/database.h"

enum { RV_SCHEMA_WITH_AUDIT = 8, RV_SCHEMA_NEWEST = 10 };

/* A change of key lifts it for a moment. */
#define RV_VERSIONS_NEVER_CHANGE                                                                   \
    "CREATE TRIGGER versions_never_change BEFORE UPDATE ON versions"                               \
    "  BEGIN SELECT raise(ABORT, 'a version never changes'); END;"

/* Makes the tables of `version` in an empty database. */
gboolean rv_schema_create(RvDatabase *database, int version, GError **error);

/* Returns 0, with an error, unless the database is this program's and no newer than it. */
int rv_schema_read_version(RvDatabase *database, GError **error);

/* All the steps, or none. */
gboolean rv_schema_upgrade(RvDatabase *database, GError **error);
