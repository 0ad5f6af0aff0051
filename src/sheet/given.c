/* given.c: rows that come in no file: as "name=value", or as JSON objects. */
#include "sheet/cell.h"
#include "sheet/sheet.h"

#include <string.h>

static gboolean assign(RvSheet *sheet, guint column, const char *assignment, GError **error)
{
    const char *sign = g_utf8_validate(assignment, -1, NULL) ? strchr(assignment, '=') : NULL;
    g_autofree char *name = sign ? rv_cell_clean(assignment, sign - assignment) : NULL;
    if (!name || !*name) {
        g_set_error(error, RV_ERROR, RV_ERROR_USAGE,
                    "Write each --set as name=value, in UTF-8; number %u is not.", column + 1);
        return FALSE;
    }
    if (rv_sheet_find_column(sheet, name) >= 0) {
        g_set_error(error, RV_ERROR, RV_ERROR_USAGE, "\"%s\" is set twice. Keep one value for it.",
                    name);
        return FALSE;
    }
    RvRow *row = sheet->rows->pdata[0];
    sheet->columns[column] = g_steal_pointer(&name);
    row->cells[column] = rv_cell_clean(sign + 1, strlen(sign + 1));
    return TRUE;
}

RvSheet *rv_sheet_from_assignments(const char *const *assignments, GError **error)
{
    guint count = g_strv_length((GStrv)assignments);
    g_autoptr(RvSheet) sheet = rv_sheet_new(count);
    rv_sheet_append_row(sheet, count, 1);
    for (guint i = 0; i < count; i++)
        if (!assign(sheet, i, assignments[i], error))
            return NULL;
    return g_steal_pointer(&sheet);
}

/* A number would have lost an identifier's zeros already. */
static RvSheet *read_row(json_t *row, const json_t *names, GError **error)
{
    g_autoptr(GPtrArray) assignments = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)names, name, value) {
        const char *cell = rv_json_text(row, name);
        if (cell && !strchr(name, '='))
            g_ptr_array_add(assignments, g_strjoin("=", name, cell, NULL));
    }
    if (assignments->len > 0 && assignments->len == json_object_size(names) &&
        assignments->len == json_object_size(row))
        return rv_sheet_from_assignments((const char *const *)assignments->pdata, error);
    g_set_error_literal(
        error, RV_ERROR, RV_ERROR_BAD_INPUT,
        "Each row is an object with the same members, which are texts, and whose names have no "
        "\"=\".");
    return NULL;
}

RvSheet *rv_sheet_from_json(const json_t *rows, GError **error)
{
    json_t *first = json_array_get(rows, 0);
    if (json_array_size(rows) > RV_SHEET_MAX_ROWS ||
        json_object_size(first) > RV_SHEET_MAX_COLUMNS) {
        g_set_error_literal(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                            "There are more rows or columns than a sheet may have.");
        return NULL;
    }
    g_autoptr(RvSheet) sheet = read_row(first, first, error);
    for (gsize i = 1; sheet && i < json_array_size(rows); i++) {
        g_autoptr(RvSheet) next = read_row(json_array_get(rows, i), first, error);
        if (!next)
            return NULL;
        ((RvRow *)next->rows->pdata[0])->line = (int)i + 1;
        g_ptr_array_add(sheet->rows, g_ptr_array_steal_index(next->rows, 0));
    }
    return g_steal_pointer(&sheet);
}
