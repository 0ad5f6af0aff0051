/* objects.c: rows that a program gives, as JSON objects. */
#include "sheet/sheet.h"

#include <string.h>

static gboolean refuse(const char *words, GError **error)
{
    g_set_error_literal(error, RV_ERROR, RV_ERROR_BAD_INPUT, words);
    return FALSE;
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
    refuse("Each row is an object with the same members, which are texts, and whose names have no "
           "\"=\".",
           error);
    return NULL;
}

RvSheet *rv_sheet_from_json(const json_t *rows, GError **error)
{
    json_t *first = json_array_get(rows, 0);
    if (json_array_size(rows) > RV_SHEET_MAX_ROWS ||
        json_object_size(first) > RV_SHEET_MAX_COLUMNS) {
        refuse("There are more rows or columns than a sheet may have.", error);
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
