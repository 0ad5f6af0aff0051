#include "cli/lessons.h"

#include <stdio.h>

/* Each adds some seconds to every later build. */
enum { MOST_AT_ONCE = 3, MOST_CORRECTIONS = 20 };

gboolean rv_lessons_drop_work(RvStore *store, const char *name, GError **error)
{
    g_auto(GStrv) ids = rv_store_list_recordings_of(store, name, RV_SHOWS_WORK, error);
    for (char **id = ids; id && *id; id++)
        if (!rv_store_remove_recording(store, *id, error))
            return FALSE;
    return ids != NULL;
}

RvRawSession *rv_lessons_load_work(RvStore *store, const char *name, GError **error)
{
    g_auto(GStrv) ids = rv_store_list_recordings_of(store, name, RV_SHOWS_WORK, error);
    if (ids && !ids[0])
        g_set_error_literal(error, RV_ERROR, RV_ERROR_NOT_FOUND,
                            "The recording was removed meanwhile, by another command.");
    return ids && ids[0] ? rv_raw_session_load(store, ids[g_strv_length(ids) - 1], error) : NULL;
}

gboolean rv_lessons_note_row(RvJournal *journal, const char *identity, RvRowStatus status,
                             const char *reason, GError **error)
{
    RvTake past = journal->ops->take(journal, identity, FALSE, error);
    if (past != RV_TAKE_GRANTED)
        return past != RV_TAKE_ERROR;
    return journal->ops->announce_write(journal, "", NULL, error) &&
           journal->ops->settle(journal, status, reason, NULL, NULL, error);
}

/* The rows that a recording shows are kept as a table of JSON: the header, then the lines.
 * This gives those from `first` to just before `end`; nothing, for a NULL sheet. */
static json_t *write_rows(const RvSheet *sheet, guint first, guint end)
{
    json_t *lines = sheet
                        ? json_pack("[o]", rv_json_from_texts((const char *const *)sheet->columns))
                        : json_array();
    for (guint i = first; sheet && i < end; i++)
        json_array_append_new(
            lines,
            rv_json_from_texts((const char *const *)((const RvRow *)sheet->rows->pdata[i])->cells));
    return lines;
}

static const char *cell_of(const json_t *lines, gsize line, const char *column)
{
    g_autofree char *wanted = rv_text_fold(column);
    const json_t *header = json_array_get(lines, 0);
    for (gsize i = 0; i < json_array_size(header); i++) {
        g_autofree char *name = rv_text_fold(json_string_value(json_array_get(header, i)));
        if (g_str_equal(name, wanted))
            return json_string_value(json_array_get(json_array_get(lines, line), i));
    }
    return NULL;
}

/* Every column of any of the `tables`; it is blank in those that lack it. */
static RvSheet *join_rows(const json_t *tables)
{
    g_autoptr(json_t) header = json_pack("[[]]");
    json_t *columns = json_array_get(header, 0);
    for (gsize t = 0; t < json_array_size(tables); t++) {
        json_t *names = json_array_get(json_array_get(tables, t), 0);
        for (gsize i = 0; i < json_array_size(names); i++)
            if (!cell_of(header, 0, json_string_value(json_array_get(names, i))))
                json_array_append(columns, json_array_get(names, i));
    }
    gsize count = json_array_size(columns);
    RvSheet *sheet = rv_sheet_new(count);
    for (gsize i = 0; i < count; i++)
        sheet->columns[i] = g_strdup(json_string_value(json_array_get(columns, i)));
    for (gsize t = 0; t < json_array_size(tables); t++) {
        for (gsize line = 1; line < json_array_size(json_array_get(tables, t)); line++) {
            RvRow *row = rv_sheet_append_row(sheet, count, (int)sheet->rows->len + 2);
            for (gsize i = 0; i < count; i++) {
                const char *cell = cell_of(json_array_get(tables, t), line, sheet->columns[i]);
                row->cells[i] = g_strdup(cell ? cell : "");
            }
        }
    }
    return sheet;
}

gboolean rv_lessons_add_corrections(RvStore *store, const char *name, const RvSheet *rows,
                                    GPtrArray *sessions, RvSheet **joined, GError **error)
{
    g_auto(GStrv) ids = rv_store_list_recordings_of(store, name, RV_SHOWS_CORRECTION, error);
    g_autoptr(json_t) tables = json_pack("[o]", write_rows(rows, 0, rows ? rows->rows->len : 0));
    for (char **id = ids; id && *id; id++) {
        g_autoptr(json_t) lines = rv_store_read_shown_rows(store, *id, error);
        if (lines && rows && json_array_size(lines) == 0)
            continue;
        RvRawSession *session = lines ? rv_raw_session_load(store, *id, error) : NULL;
        if (!session)
            return FALSE;
        g_ptr_array_add(sessions, session);
        json_array_append(tables, lines);
    }
    *joined = rows && json_array_size(tables) > 1 ? join_rows(tables) : NULL;
    return ids != NULL;
}

/* They go with the last demonstration: one more makes them too few. */
static char *find_last_demonstration(RvStore *store, const char *name, GError **error)
{
    g_auto(GStrv) ids = rv_store_list_recordings(store, name, error);
    return ids ? g_strdup(ids[0] ? ids[g_strv_length(ids) - 1] : "") : NULL;
}

gboolean rv_lessons_keep_shown_rows(RvStore *store, const char *name, const RvSheet *rows,
                                    GError **error)
{
    g_autofree char *id = find_last_demonstration(store, name, error);
    g_autoptr(json_t) lines = write_rows(rows, 0, rows ? rows->rows->len : 0);
    return id && rv_store_keep_shown_rows(store, id, lines, error);
}

static RvSheet *sheet_of(const json_t *lines)
{
    g_autoptr(json_t) tables = json_pack("[O]", lines);
    return json_array_size(lines) > 0 ? join_rows(tables) : NULL;
}

gboolean rv_lessons_recall_shown_rows(const char *name, RvSheet **rows, GError **error)
{
    g_autoptr(RvStore) store = rv_store_open_default(error);
    g_autofree char *id = store ? find_last_demonstration(store, name, error) : NULL;
    g_autoptr(json_t) lines = id ? rv_store_read_shown_rows(store, id, error) : NULL;
    if (json_is_null(lines))
        g_set_error_literal(
            error, RV_ERROR, RV_ERROR_NOT_FOUND,
            "The demonstrations have changed since the last build. Give their rows.");
    *rows = sheet_of(lines);
    return json_is_array(lines);
}

/* It counts as work until it is whole, so that a kill leaves no half of a demonstration. */
static char *keep_correction(const RvTrust *trust, const RvRawSession *work, RvLessonRow row,
                             const RvSheet *sheet, GError **error)
{
    RvStore *store = trust->store;
    g_autofree char *id = rv_store_add_recording(store, trust->workflow->name, error);
    g_autoptr(json_t) lines = write_rows(row.row > 0 ? sheet : NULL, row.row - 1, row.last_row);
    return id && rv_store_set_recording_kind(store, id, RV_SHOWS_WORK, error) &&
                   rv_raw_session_copy_part(store, work, row.began_ms, row.ended_ms, id, error) &&
                   rv_store_keep_shown_rows(store, id, lines, error) &&
                   rv_store_set_recording_kind(store, id, RV_SHOWS_CORRECTION, error)
               ? g_steal_pointer(&id)
               : NULL;
}

/* A build would undo a step that was taught again, an accepted heal or a rollback. */
static gboolean is_as_built(const RvTrust *trust)
{
    g_autofree char *own = rv_workflow_fingerprint(trust->workflow, FALSE);
    return g_str_equal(own, trust->standing.built);
}

static gboolean build_with(const RvTrust *trust, const json_t *shown, const GPtrArray *kept,
                           GError **error)
{
    g_autoptr(RvSheet) rows = sheet_of(shown);
    g_autoptr(GError) refusal = NULL;
    fprintf(stderr, "rpav: learning from %u row(s).\n", kept->len);
    if (rv_cli_build(trust->workflow->name, rows, &(RvBuildOptions){ .is_from_work = TRUE },
                     &refusal))
        return TRUE;
    fprintf(stderr,
            "rpav: that does not fit the demonstrations, and was not kept. If the application has "
            "changed, use \"rpav teach\". %s\n",
            refusal->message);
    for (guint i = 0; i < kept->len; i++)
        if (!rv_store_remove_recording(trust->store, kept->pdata[i], error))
            return FALSE;
    return TRUE;
}

gboolean rv_lessons_learn(RvTrust *trust, const RvRawSession *work, const GArray *rows,
                          const RvSheet *sheet, GError **error)
{
    RvStore *store = trust->store;
    const char *name = trust->workflow->name;
    g_auto(GStrv) former = rv_store_list_recordings_of(store, name, RV_SHOWS_CORRECTION, error);
    g_autofree char *last = former ? find_last_demonstration(store, name, error) : NULL;
    g_autoptr(json_t) shown = last ? rv_store_read_shown_rows(store, last, error) : NULL;
    if (!shown)
        return FALSE;
    guint room = MIN(MOST_AT_ONCE, MOST_CORRECTIONS - MIN(MOST_CORRECTIONS, g_strv_length(former)));
    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < rows->len && kept->len < room; i++) {
        RvLessonRow row = g_array_index(rows, RvLessonRow, i);
        if (json_array_size(shown) > 0 && row.row == 0)
            continue;
        g_ptr_array_add(kept, keep_correction(trust, work, row, sheet, error));
        if (!kept->pdata[kept->len - 1])
            return FALSE;
    }
    if (kept->len < rows->len)
        fprintf(stderr,
                "rpav: %u row(s) that differed were not kept: each needs its row in --data, and "
                "at most %d are kept at a time, and %d in all.\n",
                rows->len - kept->len, MOST_AT_ONCE, MOST_CORRECTIONS);
    if (kept->len > 0 && json_is_array(shown) && is_as_built(trust))
        return build_with(trust, shown, kept, error);
    if (kept->len > 0)
        fputs("rpav: what you did differently is kept for the next \"rpav build\", as this "
              "version is not the one that the demonstrations gave.\n",
              stderr);
    return TRUE;
}
