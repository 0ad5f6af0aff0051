/* Seeded tables, written in seeded dialects. */
#include "reading.h"

#include <string.h>

enum { SEED = 11, ROUNDS = 2000, MAX_COLUMNS = 5, MAX_ROWS = 8 };

#define PICK(dice, choices) ((choices)[g_rand_int_range(dice, 0, G_N_ELEMENTS(choices))])

typedef struct {
    GRand *dice;
    GString *file;
    const char *separator, *line_end;
    gboolean quotes_all, has_empty_rows;
    int empty_columns;
} Writer;

static void write_cell(Writer *writer, const char *cell)
{
    g_autoptr(GString) text = g_string_new(cell);
    gboolean quoted =
        writer->quotes_all || strpbrk(cell, "\"\n") || strstr(cell, writer->separator);
    g_string_replace(text, "\"", "\"\"", 0);
    g_string_replace(text, "\n", writer->line_end, 0);
    g_string_append_printf(writer->file, quoted ? "\"%s\"" : "%s", text->str);
}

static void write_row(Writer *writer, const char *const *cells, int count)
{
    for (int i = 0; i < count + writer->empty_columns; i++) {
        g_string_append(writer->file, i > 0 ? writer->separator : "");
        write_cell(writer, i < count ? cells[i] : "");
    }
    g_string_append(writer->file, writer->line_end);
    if (writer->has_empty_rows && g_rand_boolean(writer->dice))
        g_string_append(writer->file, writer->line_end);
}

static void note_row(GString *wanted, const char *const *cells, int count)
{
    for (int i = 0; i < count; i++)
        g_string_append_printf(wanted, "%s%s", i > 0 ? "|" : wanted->len ? "/" : "", cells[i]);
}

/* No row is wholly empty, and the last is full: with every column but the first empty, a header
 * under a title cannot be told from a faulty row of a single column. */
static void write_table(Writer *writer, GString *wanted)
{
    static const char *const names[MAX_COLUMNS] = { "ipp", "Prénom", "prix, TTC", "N° 2", "note" };
    static const char *const values[] = { "007",         "12,50", "Roy, Luc", "a;b",
                                          "dit \"oui\"", "\"",    "1\n2",     "Œuvré €",
                                          "03/04/26",    "-3.5",  "x,y;z",    "" };
    int columns = g_rand_int_range(writer->dice, 2, MAX_COLUMNS + 1);
    if (g_rand_boolean(writer->dice)) {
        const char *title[MAX_COLUMNS] = { "Séjours, mars 2026", "", "", "", "" };
        write_row(writer, title, g_rand_boolean(writer->dice) ? columns : 1);
    }
    write_row(writer, names, columns);
    note_row(wanted, names, columns);
    for (int rows = g_rand_int_range(writer->dice, 1, MAX_ROWS); rows > 0; rows--) {
        const char *cells[MAX_COLUMNS] = { NULL };
        for (int i = 0; i < columns; i++)
            do
                cells[i] = PICK(writer->dice, values);
            while (!*cells[i] && (i == 0 || rows == 1));
        write_row(writer, cells, columns);
        note_row(wanted, cells, columns);
    }
}

static void any_table_reads_back(void)
{
    static const char *const separators[] = { ",", ";", "\t" };
    static const char *const line_ends[] = { "\n", "\r\n", "\r" };
    static const char *const encodings[] = { "UTF-8", "windows-1252", "UTF-16" };
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(GString) file = g_string_new(NULL);
        g_autoptr(GString) wanted = g_string_new(NULL);
        Writer writer = { dice, file };
        writer.separator = PICK(dice, separators);
        writer.line_end = PICK(dice, line_ends);
        writer.quotes_all = g_rand_boolean(dice);
        writer.has_empty_rows = g_rand_boolean(dice);
        writer.empty_columns = g_rand_int_range(dice, 0, 3);
        const char *encoding = PICK(dice, encodings);
        if (g_str_equal(encoding, "UTF-8") && g_rand_boolean(dice))
            g_string_append(file, "\xEF\xBB\xBF");
        if (g_rand_int_range(dice, 0, 4) == 0)
            g_string_append_printf(file, "sep=%s%s", writer.separator, writer.line_end);
        write_table(&writer, wanted);

        gsize size = 0;
        g_autofree char *bytes = g_convert(file->str, -1, encoding, "UTF-8", NULL, &size, NULL);
        g_autoptr(GError) error = NULL;
        g_autoptr(RvSheet) sheet = read_bytes(bytes, (gssize)size, encoding, &error);
        g_autofree char *found = sheet ? describe(sheet) : g_strdup(error->message);
        if (!g_str_equal(found, wanted->str))
            g_test_message("%s", file->str);
        g_assert_cmpstr(found, ==, wanted->str);
    }
}

static void any_text_gives_a_table_or_a_message(void)
{
    static const char *const pieces[] = { ",", ";", "\t", "\"", "\n", "\n",   "\r",   " ",
                                          "a", "é", "1",  "=",  "b",  "sep=", "Total" };
    enum { MAX_PIECES = 30 };
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(GString) file = g_string_new(NULL);
        for (int n = g_rand_int_range(dice, 0, MAX_PIECES); n > 0; n--) {
            const char *piece = PICK(dice, pieces);
            g_string_append(file, piece);
        }
        g_autoptr(GError) error = NULL;
        g_autoptr(RvSheet) sheet = read_bytes(file->str, -1, NULL, &error);
        g_assert_true(!sheet != !error);
        for (guint i = 0; sheet && i < sheet->rows->len; i++)
            g_assert_cmpuint(g_strv_length(((RvRow *)sheet->rows->pdata[i])->cells), ==,
                             g_strv_length(sheet->columns));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/dialects/any-table-reads-back", any_table_reads_back);
    g_test_add_func("/dialects/any-text-gives-a-table-or-a-message",
                    any_text_gives_a_table_or_a_message);
    return g_test_run();
}
