#include "sheet/workbook.h"

#include "sheet/contents.h"
#include "sheet/converter.h"
#include "sheet/display.h"
#include "sheet/file.h"
#include "sheet/sheet.h"

#include <csv.h>
#include <string.h>

enum { LETTERS = 26 };
/* What a cell is, beside its text. */
enum { IS_UNFORMATTED = 1, IS_HIDDEN = 2, IS_MERGED_AWAY = 4, IS_RESTLESS = 8 };

gboolean rv_is_workbook(const GString *bytes)
{
    return g_str_has_prefix(bytes->str, "PK\x03\x04") ||
           g_str_has_prefix(bytes->str, "\xD0\xCF\x11\xE0");
}

/* The cells from A1 on, row after row. */
typedef struct {
    struct csv_parser parser;
    GStringChunk *texts;
    GPtrArray *cells;
    gsize bytes;
} Grid;

static void clear_grid(Grid *grid)
{
    csv_free(&grid->parser);
    g_string_chunk_free(grid->texts);
    g_ptr_array_unref(grid->cells);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grid, clear_grid)

static Grid new_grid(void)
{
    Grid grid = { .texts = g_string_chunk_new(RV_MEGABYTE), .cells = g_ptr_array_new() };
    csv_init(&grid.parser, 0);
    csv_set_delim(&grid.parser, RV_WORKBOOK_SEPARATOR);
    return grid;
}

static void on_cell(void *text, size_t size, void *data)
{
    Grid *grid = data;
    grid->bytes += size;
    g_ptr_array_add(grid->cells, size > 0
                                     ? g_string_chunk_insert_len(grid->texts, text, (gssize)size)
                                     : (char *)"");
}

static gboolean parse(const char *bytes, gsize size, gpointer data, GError **error)
{
    Grid *grid = data;
    csv_parse(&grid->parser, bytes, size, on_cell, NULL, grid);
    if (grid->bytes <= (gsize)RV_SHEET_MAX_MEGABYTES * RV_MEGABYTE)
        return TRUE;
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                "the sheet's text is over the limit of %d MB. Split it.", RV_SHEET_MAX_MEGABYTES);
    return FALSE;
}

static GSubprocess *start_export(const GString *bytes, const RvTab *tab, const char *format,
                                 GError **error)
{
    g_autoptr(GString) range = g_string_new(tab->name);
    g_string_replace(range, "\\", "\\\\", 0);
    g_string_replace(range, "'", "\\'", 0);
    g_string_prepend(range, "--export-range='");
    g_string_append(range, "'!A1:");
    gssize letters_at = (gssize)range->len;
    for (int rest = rv_box_right(tab->filled); rest > 0; rest = (rest - 1) / LETTERS)
        g_string_insert_c(range, letters_at, (char)('A' + (rest - 1) % LETTERS));
    g_string_append_printf(range, "%d", rv_box_bottom(tab->filled));
    g_autofree char *options = g_strdup_printf(
        "--export-options=format=%s separator=%c quoting-mode=always eol=unix charset=UTF-8",
        format, RV_WORKBOOK_SEPARATOR);
    return rv_converter_start(
        bytes,
        (const char *[]){ "--export-type=Gnumeric_stf:stf_assistant", range->str, options, NULL },
        error);
}

static gboolean export_twice(const GString *bytes, const RvTab *tab, Grid *shown, Grid *stored,
                             GError **error)
{
    g_autoptr(GSubprocess) first = start_export(bytes, tab, "preserve", error);
    g_autoptr(GSubprocess) second = first ? start_export(bytes, tab, "automatic", error) : NULL;
    gboolean has_first = first && rv_converter_drain(first, second ? parse : NULL, shown, error);
    if (!second || !rv_converter_drain(second, has_first ? parse : NULL, stored, error))
        return FALSE;
    guint count = rv_box_right(tab->filled) * rv_box_bottom(tab->filled);
    if (shown->cells->len == count && stored->cells->len == count)
        return TRUE;
    g_set_error_literal(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                        "the sheet did not convert whole. Save it as \"CSV UTF-8\".");
    return FALSE;
}

static void mark(guint8 *traits, RvBox sheet, const GArray *regions, guint8 trait)
{
    for (guint i = 0; i < regions->len; i++) {
        RvBox region = rv_box_intersect(g_array_index(regions, RvBox, i), sheet);
        for (int y = region.y; y < rv_box_bottom(region); y++)
            for (int x = region.x; x < rv_box_right(region); x++)
                traits[(gsize)y * sheet.width + x] |= trait;
    }
}

static void add_quoted(GString *text, const char *cell)
{
    g_autoptr(GString) inside = g_string_new(cell);
    g_string_replace(inside, "\r\n", "\r", 0);
    g_string_replace(inside, "\"", "\"\"", 0);
    g_string_append_printf(text, "\"%s\"", g_strdelimit(inside->str, "\n", '\r'));
}

/* A title may be merged, or give today's date, and fills few of the columns. */
static const char *find_fault_in_row(char *const *cells, const guint8 *traits, int width)
{
    int filled = 0;
    guint8 all = 0;
    for (int i = 0; i < width; i++) {
        filled += *cells[i] != '\0';
        all |= traits[i];
    }
    if (filled > 0 && (all & IS_HIDDEN))
        return "this row is hidden or filtered out, so it may be meant or not. Show all the rows, "
               "and remove those that must not be entered";
    if (2 * filled >= width && (all & IS_MERGED_AWAY))
        return "a cell is merged with the one above it. Unmerge it, and give each row its value";
    if (2 * filled > width && (all & IS_RESTLESS))
        return "a formula uses today's date or a random number, so tomorrow this would be a new "
               "row, and be entered again. Paste its values in its place";
    return NULL;
}

static char *write_text(const RvTab *tab, const Grid *shown, const Grid *stored, GError **error)
{
    RvBox sheet = { 0, 0, rv_box_right(tab->filled), rv_box_bottom(tab->filled) };
    g_autofree guint8 *traits = g_malloc0(shown->cells->len);
    mark(traits, sheet, tab->unformatted, IS_UNFORMATTED);
    mark(traits, sheet, tab->hidden_rows, IS_HIDDEN);
    mark(traits, sheet, tab->merged_away, IS_MERGED_AWAY);
    mark(traits, sheet, tab->restless, IS_RESTLESS);
    char *const *cells = (char *const *)shown->cells->pdata;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < shown->cells->len; i++) {
        const char *fault =
            i % sheet.width == 0 ? find_fault_in_row(cells + i, traits + i, sheet.width) : NULL;
        g_autofree char *cell = fault ? NULL
                                      : rv_display_cell(cells[i], stored->cells->pdata[i],
                                                        traits[i] & IS_UNFORMATTED, &fault);
        if (!cell) {
            rv_sheet_refuse(error, (int)i / sheet.width + 1, "%s.", fault);
            return NULL;
        }
        if (*cell)
            add_quoted(text, cell);
        g_string_append_c(text, (i + 1) % sheet.width == 0 ? '\n' : RV_WORKBOOK_SEPARATOR);
    }
    return g_utf8_make_valid(text->str, (gssize)text->len);
}

static gboolean check_extent(const RvTab *tab, GError **error)
{
    enum { ROOM_FOR_A_TITLE = 100 }; /* rows; those of data are counted later */
    gint64 rows = rv_box_bottom(tab->filled) - ROOM_FOR_A_TITLE;
    int columns = rv_box_right(tab->filled);
    if (rows <= RV_SHEET_MAX_ROWS && columns <= RV_SHEET_MAX_COLUMNS &&
        rows * columns <= RV_SHEET_MAX_CELLS)
        return TRUE;
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                "the sheet reaches row %d and column %d, over the limit of %d rows, %d columns or "
                "%d cells. Split it, or remove stray cells.",
                rv_box_bottom(tab->filled), columns, RV_SHEET_MAX_ROWS, RV_SHEET_MAX_COLUMNS,
                RV_SHEET_MAX_CELLS);
    return FALSE;
}

char *rv_workbook_to_text(const GString *bytes, const char *sheet, GError **error)
{
    g_autoptr(GPtrArray) tabs = rv_contents_read(bytes, error);
    const RvTab *tab = tabs ? rv_contents_choose(tabs, sheet, error) : NULL;
    if (!tab || !check_extent(tab, error))
        return NULL;
    if (rv_box_is_empty(tab->filled))
        return g_strdup("");
    g_auto(Grid) shown = new_grid();
    g_auto(Grid) stored = new_grid();
    return export_twice(bytes, tab, &shown, &stored, error)
               ? write_text(tab, &shown, &stored, error)
               : NULL;
}
