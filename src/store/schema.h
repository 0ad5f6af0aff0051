/* schema.h: the database's tables, and the steps from an older schema to today's. */
#pragma once

#include "store/database.h"

enum { RV_SCHEMA_WITH_AUDIT = 8, RV_SCHEMA_NEWEST = 11 };

/* Makes the tables of `version` in an empty file. */
gboolean rv_schema_create(RvDatabase *database, int version, GError **error);

/* For PostgreSQL, in the caller's transaction. Refuses a database that is neither empty and fit for
 * use, nor this program's. */
gboolean rv_schema_survey(RvDatabase *database, gboolean *is_empty, GError **error);
gboolean rv_schema_fill(RvDatabase *database, GError **error);

/* Versions never change, but for a moment during a change of key. */
gboolean rv_schema_let_versions_change(RvDatabase *database, gboolean may_change, GError **error);

/* Returns 0, with an error, unless the database is this program's and no newer than it. */
int rv_schema_read_version(RvDatabase *database, GError **error);

/* All the steps, or none. */
gboolean rv_schema_upgrade(RvDatabase *database, GError **error);
