/* scratch.h: what the tests of the store share. Each test has a data folder of its own and, if
 * RPAV_TEST_CLUSTER holds the URL of a private cluster, a PostgreSQL database of its own there. */
#pragma once

#include "store/internal.h"

#include <sys/types.h>

/* In every sealed value that `fill` stores. */
#define SECRET "Zq7-MARTIN-0048213"

void init_tests(int *argc, char ***argv);
int run_tests(void);

/* The test's data folder, which does not exist at first; or RPAV_HOME, if the test sets it. */
char *scratch_folder(void);
char *scratch_file(const char *name);
gboolean is_on_postgres(void);
/* The test's PostgreSQL database, which is empty at first; NULL on SQLite. */
char *scratch_url(void);
RvStore *try_store(GError **error);
RvStore *open_store(void);

RvFrame *noise(guint32 seed, int width, int height);

/* A recording with one event, which names one picture. Returns the recording's id. */
char *demonstrate(RvStore *store, const char *workflow);
void build(RvStore *store, const char *workflow);
/* The workflow "w", with a demonstration, a version, the row SECRET done, and signatures. */
void fill(RvStore *store);

/* What the ledger of "w" says of a row, which it takes if it is new. */
RvTake take_row(RvStore *store, const char *identity);
/* The audit log's events, parted by "|"; NULL if it is broken. */
char *audited(RvStore *store);

/* Straight to the database, as another program would. */
gboolean run_sql(const char *sql);
int read_number(const char *sql);

/* The names and bytes of all that the folder and the database hold. */
GBytes *snapshot(void);

void assert_secret_is_sealed(void);
void assert_sound(RvStore *store);
void assert_trouble(const GError *error, const char *words);
void assert_exits_well(pid_t child);
