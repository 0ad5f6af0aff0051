#include "sheet/contents.h"

#include "sheet/cell.h"
#include "sheet/converter.h"
#include "sheet/sheet.h"

#include <string.h>

enum { LAST_POSITION = 1 << 24 }; /* of Gnumeric's rows */

typedef struct {
    GPtrArray *tabs;
    guint begun; /* sheets */
    RvBox region, cell;
    gboolean is_formula;
    GRegex *unformatted;
} Reading;

static void free_tab(gpointer data)
{
    RvTab *tab = data;
    g_free(tab->name);
    g_array_unref(tab->hidden_rows);
    g_array_unref(tab->merged_away);
    g_array_unref(tab->restless);
    g_array_unref(tab->unformatted);
    g_free(tab);
}

typedef struct {
    const char **names, **values;
} Attributes;

static const char *text_of(Attributes attributes, const char *name)
{
    for (int i = 0; attributes.names[i]; i++)
        if (g_str_equal(attributes.names[i], name))
            return attributes.values[i];
    return "";
}

static int number_of(Attributes attributes, const char *name)
{
    return (int)MIN(g_ascii_strtoull(text_of(attributes, name), NULL, 10), LAST_POSITION);
}

static void read_part_of_sheet(Reading *reading, const char *element, Attributes its)
{
    RvTab *tab = reading->tabs->pdata[reading->begun - 1];
    if (g_str_equal(element, "gnm:Cell")) {
        RvBox cell = { number_of(its, "Col"), number_of(its, "Row"), 1, 1 };
        tab->filled = rv_box_is_empty(tab->filled) ? cell : rv_box_union(tab->filled, cell);
        reading->cell = cell;
        reading->is_formula = !*text_of(its, "ValueType");
    } else if (g_str_equal(element, "gnm:Sheet")) {
        tab->is_visible = g_str_has_suffix(text_of(its, "Visibility"), "_VISIBLE");
    } else if (g_str_equal(element, "gnm:StyleRegion")) {
        RvBox *region = &reading->region;
        *region = (RvBox){ number_of(its, "startCol"), number_of(its, "startRow") };
        region->width = number_of(its, "endCol") + 1 - region->x;
        region->height = number_of(its, "endRow") + 1 - region->y;
    } else if (g_str_equal(element, "gnm:Style") &&
               g_regex_match(reading->unformatted, text_of(its, "Format"), 0, NULL)) {
        g_array_append_val(tab->unformatted, reading->region);
    } else if (g_str_equal(element, "gnm:RowInfo") && number_of(its, "Hidden")) {
        RvBox rows = { 0, number_of(its, "No"), LAST_POSITION, MAX(1, number_of(its, "Count")) };
        g_array_append_val(tab->hidden_rows, rows);
    }
}

static void on_element(GMarkupParseContext *context G_GNUC_UNUSED, const char *element,
                       const char **names, const char **values, gpointer data,
                       GError **error G_GNUC_UNUSED)
{
    Reading *reading = data;
    reading->begun += g_str_equal(element, "gnm:Sheet");
    if (reading->begun > 0 && reading->begun <= reading->tabs->len)
        read_part_of_sheet(reading, element, (Attributes){ names, values });
}

static GArray *new_boxes(void)
{
    return g_array_new(FALSE, FALSE, sizeof(RvBox));
}

/* From such as "D2:D3". Only its rows count. */
static void add_merge(RvTab *tab, const char *range)
{
    const char *end = strchrnul(range, ':');
    int first = (int)g_ascii_strtoull(range + strcspn(range, "0123456789"), NULL, 10);
    int last = (int)g_ascii_strtoull(end + strcspn(end, "0123456789"), NULL, 10);
    g_array_append_vals(tab->merged_away, (&(RvBox){ 0, first, 1, MAX(0, last - first) }), 1);
}

static void on_text(GMarkupParseContext *context, const char *bytes, gsize size, gpointer data,
                    GError **error G_GNUC_UNUSED)
{
    const Reading *reading = data;
    const char *element = g_markup_parse_context_get_element(context);
    g_autofree char *text = g_strndup(bytes, size);
    if (reading->begun == 0 && g_strcmp0(element, "gnm:SheetName") == 0) {
        RvTab *tab = g_new(RvTab, 1);
        *tab = (RvTab){ g_steal_pointer(&text), .hidden_rows = new_boxes(), new_boxes(),
                        new_boxes(), new_boxes() };
        g_ptr_array_add(reading->tabs, tab);
    }
    if (reading->begun == 0 || reading->begun > reading->tabs->len)
        return;
    RvTab *tab = reading->tabs->pdata[reading->begun - 1];
    if (g_strcmp0(element, "gnm:Merge") == 0)
        add_merge(tab, text);
    else if (g_strcmp0(element, "gnm:Cell") == 0 && reading->is_formula &&
             (strstr(text, "today()") || strstr(text, "now()") || strstr(text, "rand()") ||
              strstr(text, "randbetween(")))
        g_array_append_val(tab->restless, reading->cell);
}

/* The parser's own message would quote a cell. */
static gboolean parse(const char *bytes, gsize size, gpointer context, GError **error)
{
    if (g_markup_parse_context_parse(context, bytes, (gssize)size, NULL))
        return TRUE;
    g_set_error_literal(
        error, RV_ERROR, RV_ERROR_BAD_INPUT,
        "this workbook holds a text that cannot be read. Save it as \"CSV UTF-8\".");
    return FALSE;
}

GPtrArray *rv_contents_read(const GString *workbook, GError **error)
{
    if (workbook->len > (gsize)RV_WORKBOOK_MAX_MEGABYTES * RV_MEGABYTE) {
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                    "the workbook is over the limit of %d MB. Split it.",
                    RV_WORKBOOK_MAX_MEGABYTES);
        return NULL;
    }
    static const GMarkupParser parser = { .start_element = on_element, .text = on_text };
    g_autoptr(GPtrArray) tabs = g_ptr_array_new_with_free_func(free_tab);
    g_autoptr(GRegex) unformatted =
        g_regex_new("^(\\[\\$-\\w+\\])?(General$|@$|mm?\\W+dd?\\W+yy)", G_REGEX_CASELESS, 0, NULL);
    Reading reading = { tabs, .unformatted = unformatted };
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, &reading, NULL);
    g_autoptr(GSubprocess) converter = rv_converter_start(
        workbook, (const char *[]){ "--export-type=Gnumeric_XmlIO:sax:0", NULL }, error);
    return converter && rv_converter_drain(converter, parse, context, error)
               ? g_steal_pointer(&tabs)
               : NULL;
}

static const RvTab *find_named(const GPtrArray *tabs, const char *name)
{
    g_autofree char *wanted = rv_cell_column_key(name);
    const RvTab *found = NULL;
    for (guint i = 0; i < tabs->len; i++) {
        const RvTab *tab = tabs->pdata[i];
        g_autofree char *key = rv_cell_column_key(tab->name);
        if (g_str_equal(tab->name, name) || (!found && g_str_equal(key, wanted)))
            found = tab;
    }
    return found;
}

/* Returns how many could be the one, and sets *first. After a table, a sheet of one column is one
 * of notes; before it, it may as well be a list of patients. */
static guint count_tables(const GPtrArray *tabs, const RvTab **first)
{
    guint count = 0;
    for (guint i = 0; i < tabs->len; i++) {
        const RvTab *tab = tabs->pdata[i];
        int fewest_columns = *first && (*first)->filled.width > 1 ? 2 : 1;
        if (tab->is_visible && tab->filled.width >= fewest_columns && count++ == 0)
            *first = tab;
    }
    return count;
}

const RvTab *rv_contents_choose(const GPtrArray *tabs, const char *name, GError **error)
{
    const RvTab *chosen = name ? find_named(tabs, name) : NULL;
    guint count = name ? chosen != NULL : count_tables(tabs, &chosen);
    if (count == 1 || (!name && count == 0 && tabs->len == 1))
        return chosen ? chosen : tabs->pdata[0];
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < tabs->len; i++)
        g_string_append_printf(names, "%s\"%s\"", i > 0 ? ", " : "",
                               ((const RvTab *)tabs->pdata[i])->name);
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT, "%s. Choose one with --sheet: %s.",
                name        ? "the workbook has no sheet of that name"
                : count > 1 ? "several sheets could hold the rows"
                            : "every visible sheet is empty",
                names->str);
    return NULL;
}
