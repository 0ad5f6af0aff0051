/* postgres_text.h: addresses and queries, as PostgreSQL takes them. */
#pragma once

#include "store/database.h"

/* What messages call the database at `url`. Neither it nor the error holds the password. */
char *rv_postgres_name(const char *url, GError **error);

/* Sets *count to the number of its values. One that is null is written into the text, where it
 * needs no type. */
char *rv_postgres_translate(const RvQuery *query, int *count);
