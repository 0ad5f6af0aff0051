/* lessons.h: rows of real work that become demonstrations. */
#pragma once

#include "cli/cli.h"
#include "record/session.h"

/* A row that had something to teach. */
typedef struct {
    gint64 began_ms, ended_ms;
    guint row, last_row; /* from 1, among the file's; 0 if it has none */
} RvLessonRow;

/* Removes the workflow's recordings of work, even one that a kill left. */
gboolean rv_lessons_drop_work(RvStore *store, const char *name, GError **error);
RvRawSession *rv_lessons_load_work(RvStore *store, const char *name, GError **error);

/* For a row that a person has entered, or may have, so that no run does it again. */
gboolean rv_lessons_note_row(RvJournal *journal, const char *identity, RvRowStatus status,
                             const char *reason, GError **error);

/* Keeps those parts of the work (RvLessonRow) as corrections, and builds a version with them. What
 * cannot be learned is told on standard error, and is no error. `sheet` may be NULL. */
gboolean rv_lessons_learn(RvTrust *trust, const RvRawSession *work, const GArray *rows,
                          const RvSheet *sheet, GError **error);

/* For a build: adds the corrections to `sessions` (RvRawSession), and sets *joined to `rows` with
 * theirs. Both are NULL for a build without rows. */
gboolean rv_lessons_add_corrections(RvStore *store, const char *name, const RvSheet *rows,
                                    GPtrArray *sessions, RvSheet **joined, GError **error);

/* So that a later build needs no file. `rows` may be NULL. */
gboolean rv_lessons_keep_shown_rows(RvStore *store, const char *name, const RvSheet *rows,
                                    GError **error);
/* Leaves *rows NULL if that build had none. */
gboolean rv_lessons_recall_shown_rows(const char *name, RvSheet **rows, GError **error);
