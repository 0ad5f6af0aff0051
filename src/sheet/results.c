#include "sheet/results.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xlsxwriter.h>

enum { NARROWEST = 8, WIDEST = 80, PADDING = 2 }; /* a column, in characters */

static gboolean has_suffix(const char *path, const char *suffix)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, suffix) == 0;
}

static gboolean refuse(const char *path, const char *cause, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT, "The results cannot be written to %s: %s.",
                name, cause);
    return FALSE;
}

gboolean rv_results_check_path(const char *path, GError **error)
{
    if (!has_suffix(path, ".xlsx") && !has_suffix(path, ".csv"))
        return refuse(path, "the name must end in .xlsx or .csv", error);
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return refuse(path, g_strerror(EISDIR), error);
    g_autofree char *trial = g_strconcat(path, ".XXXXXX", NULL);
    int file = g_mkstemp(trial);
    if (file < 0)
        return refuse(path, g_strerror(errno), error);
    close(file);
    g_unlink(trial);
    return TRUE;
}

/* The header is line 0. */
static GStrv line_of(const RvSheet *sheet, guint line)
{
    return line == 0 ? sheet->columns : rv_sheet_get_cells(sheet, line - 1);
}

/* Whether a spreadsheet would compute it. So that a mark can be taken off again, one that was
 * there already counts for nothing. */
static gboolean looks_like_a_formula(const char *cell)
{
    cell += strspn(cell, "'");
    gboolean is_negative = *cell == '-' && cell[1 + strspn(cell + 1, "0123456789,. ")] == '\0';
    return *cell && strchr("=+-@", *cell) && !is_negative;
}

/* Reading takes such a mark off. */
static gboolean is_marked(const char *cell)
{
    return *cell == '\'' && looks_like_a_formula(cell);
}

/* As French Excel opens it. */
static GBytes *write_csv(const RvSheet *sheet)
{
    GString *text = g_string_new("\xEF\xBB\xBF");
    for (guint line = 0; line <= sheet->rows->len; line++) {
        for (GStrv cell = line_of(sheet, line); *cell; cell++) {
            g_autoptr(GString) quoted = g_string_new(*cell);
            g_string_replace(quoted, "\"", "\"\"", 0);
            g_string_append_printf(text, "\"%s%s\"%s", looks_like_a_formula(*cell) ? "'" : "",
                                   quoted->str, cell[1] ? ";" : "\r\n");
        }
    }
    return g_string_free_to_bytes(text);
}

static lxw_error fill_worksheet(lxw_workbook *book, const RvSheet *sheet)
{
    lxw_worksheet *page = workbook_add_worksheet(book, NULL);
    lxw_format *heading = workbook_add_format(book);
    lxw_format *text = workbook_add_format(book);
    format_set_bold(heading);
    format_set_num_format(text, "@"); /* a cell that is mended keeps its zeros */
    worksheet_freeze_panes(page, 1, 0);
    for (lxw_col_t column = 0; sheet->columns[column]; column++) {
        glong width = NARROWEST;
        for (guint line = 0; line <= sheet->rows->len; line++)
            width = MAX(width, g_utf8_strlen(line_of(sheet, line)[column], -1));
        worksheet_set_column(page, column, column, (double)(MIN(width, WIDEST) + PADDING), text);
    }
    lxw_error failure = LXW_NO_ERROR;
    for (guint line = 0; line <= sheet->rows->len; line++)
        for (lxw_col_t column = 0; sheet->columns[column] && !failure; column++) {
            const char *cell = line_of(sheet, line)[column];
            g_autofree char *kept = g_strconcat(is_marked(cell) ? "'" : "", cell, NULL);
            failure = worksheet_write_string(page, line, column, kept, line == 0 ? heading : text);
        }
    return failure;
}

/* The library wants a path, and would make a file that others can read. */
static GBytes *write_xlsx(const RvSheet *sheet, const char *path, GError **error)
{
    int memory = memfd_create("results", MFD_CLOEXEC);
    g_autofree char *draft = g_strdup_printf("/proc/self/fd/%d", memory);
    g_autofree char *folder = g_path_get_dirname(path);
    lxw_workbook *book = workbook_new_opt(draft, &(lxw_workbook_options){ .tmpdir = folder });
    lxw_error failure = fill_worksheet(book, sheet);
    lxw_error closing = workbook_close(book);
    char *bytes = NULL;
    gsize size = 0;
    gboolean is_made = failure || closing
                           ? refuse(path, lxw_strerror(failure ? failure : closing), error)
                           : g_file_get_contents(draft, &bytes, &size, error);
    if (memory >= 0)
        close(memory);
    return is_made ? g_bytes_new_take(bytes, size) : NULL;
}

gboolean rv_results_write(const RvSheet *sheet, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes =
        has_suffix(path, ".xlsx") ? write_xlsx(sheet, path, error) : write_csv(sheet);
    return bytes && rv_write_privately(path, bytes, error);
}

static void take_out_of(GStrv cells, GStrv columns)
{
    GStrv kept = cells;
    for (int i = 0; cells[i]; i++) {
        char *cell = cells[i];
        if (g_str_has_prefix(columns[i], RV_ADDED_PREFIX)) {
            g_free(cell);
            continue;
        }
        if (is_marked(cell))
            memmove(cell, cell + 1, strlen(cell));
        *kept++ = cell;
    }
    *kept = NULL;
}

void rv_results_take_out(RvSheet *sheet)
{
    if (!g_strv_contains((const char *const *)sheet->columns, RV_STATUS_COLUMN))
        return;
    int status = rv_sheet_find_column(sheet, RV_STATUS_COLUMN);
    for (guint i = 0; i < sheet->rows->len; i++) {
        RvRow *row = sheet->rows->pdata[i];
        row->status = g_ascii_strdown(row->cells[status], -1);
    }
    g_auto(GStrv) columns = g_strdupv(sheet->columns);
    for (guint line = 0; line <= sheet->rows->len; line++)
        take_out_of(line_of(sheet, line), columns);
}
