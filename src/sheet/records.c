#include "sheet/records.h"

#include "sheet/cell.h"
#include "sheet/file.h"
#include "sheet/sheet.h"

#include <csv.h>
#include <string.h>

enum { STRICT = CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL };

/* libcsv's buffer grows by steps, of 128 bytes unless told: too slow under an unclosed quote. */
enum { BUFFER_STEP_BYTES = 256 * 1024 };

typedef enum { FAULT_NONE, FAULT_QUOTE, FAULT_TOO_WIDE, FAULT_LONG_CELL, FAULT_CONTROL_CODE } Fault;

struct RvRecordReader {
    struct csv_parser parser;
    char separator;
    const char *next; /* the start of a line */
    int line;
    /* The record being read: */
    RvRecord *record;
    guint cell_count;
    gboolean ended;
    Fault fault;
};

const char *rv_record_get_cell(const RvRecord *record, guint position)
{
    return position < record->cells->len ? record->cells->pdata[position] : "";
}

void rv_record_free(RvRecord *record)
{
    g_ptr_array_unref(record->cells);
    g_free(record);
}

static void start_parser(RvRecordReader *reader)
{
    csv_init(&reader->parser, STRICT);
    csv_set_delim(&reader->parser, reader->separator);
    csv_set_blk_size(&reader->parser, BUFFER_STEP_BYTES);
}

RvRecordReader *rv_record_reader_new(const char *text, int line, char separator)
{
    RvRecordReader *reader = g_new(RvRecordReader, 1);
    *reader = (RvRecordReader){ .separator = separator, .next = text, .line = line };
    start_parser(reader);
    return reader;
}

void rv_record_reader_free(RvRecordReader *reader)
{
    csv_free(&reader->parser);
    g_free(reader);
}

/* Exports write ="00123" so that Excel shows 00123 with its zeros. */
static char *clean_csv_cell(const char *text, gsize size)
{
    gsize opening = strlen("=\"");
    if (size > opening && memcmp(text, "=\"", opening) == 0 &&
        memchr(text + opening, '"', size - opening) == text + size - 1)
        return rv_cell_clean(text + opening, size - opening - 1);
    return rv_cell_clean(text, size);
}

static void on_cell(void *text, size_t size, void *data)
{
    RvRecordReader *reader = data;
    guint position = reader->cell_count++;
    if (size > RV_SHEET_MAX_CELL_BYTES)
        reader->fault = FAULT_LONG_CELL;
    if (size == 0 || reader->fault)
        return;
    g_autofree char *cell = clean_csv_cell(text, size);
    if (!*cell)
        return;
    g_strdelimit(cell, "\r", '\n'); /* a workbook's, which must not count as a line */
    if (position >= RV_SHEET_MAX_COLUMNS)
        reader->fault = FAULT_TOO_WIDE;
    else if (rv_cell_has_control_code(cell))
        reader->fault = FAULT_CONTROL_CODE;
    if (reader->fault)
        return;
    while (reader->record->cells->len < position)
        g_ptr_array_add(reader->record->cells, g_strdup(""));
    g_ptr_array_add(reader->record->cells, g_steal_pointer(&cell));
    reader->record->filled++;
}

static void on_record_end(int terminator G_GNUC_UNUSED, void *data)
{
    ((RvRecordReader *)data)->ended = TRUE;
}

static const char *line_below(const char *text)
{
    const char *end = strchrnul(text, '\n');
    return *end ? end + 1 : end;
}

static void feed_line(RvRecordReader *reader)
{
    struct csv_parser *parser = &reader->parser;
    const char *at = reader->next;
    reader->next = line_below(at);
    reader->line++;
    while (at < reader->next && !reader->fault) {
        at += csv_parse(parser, at, reader->next - at, on_cell, on_record_end, reader);
        if (at == reader->next)
            return;
        if (parser->quoted) {
            reader->fault = FAULT_QUOTE;
            return;
        }
        /* A quote inside a plain cell (5" gauze) is text. Inside a quoted cell the same leniency
         * would swallow the rows below. */
        csv_set_opts(parser, STRICT & ~CSV_STRICT);
        csv_parse(parser, at++, 1, on_cell, on_record_end, reader);
        csv_set_opts(parser, STRICT);
    }
}

static void read_record(RvRecordReader *reader, RvRecord *record)
{
    reader->record = record;
    reader->cell_count = 0;
    reader->ended = FALSE;
    reader->fault = FAULT_NONE;
    record->line = reader->line;
    while (*reader->next && !reader->ended && !reader->fault)
        feed_line(reader);
    if (!reader->ended && !reader->fault &&
        csv_fini(&reader->parser, on_cell, on_record_end, reader) != 0)
        reader->fault = FAULT_QUOTE;
    record->line_count = reader->line - record->line;
    record->split = reader->cell_count > 1;
    reader->record = NULL;
}

static gboolean explain(Fault fault, int line, GError **error)
{
    if (fault == FAULT_TOO_WIDE)
        return rv_sheet_refuse(
            error, line,
            "the row is over the limit of %d columns. Remove those that the task does not use.",
            RV_SHEET_MAX_COLUMNS);
    if (fault == FAULT_CONTROL_CODE)
        return rv_sheet_refuse(error, line,
                               "a cell holds an invisible control code, which cannot be typed. "
                               "Type the cell again, or check --encoding.");
    if (fault == FAULT_LONG_CELL)
        return rv_sheet_refuse(
            error, line,
            "a cell is over the limit of %d bytes. Shorten it, or look for a stray quote (\").",
            RV_SHEET_MAX_CELL_BYTES);
    return rv_sheet_refuse(error, line,
                           "a cell opens with a quote (\") that is not closed at the cell's end. "
                           "Close it, and double any quote inside the cell.");
}

static void restart_below(RvRecordReader *reader, const char *start, int line)
{
    csv_free(&reader->parser);
    start_parser(reader);
    reader->next = line_below(start);
    reader->line = line + 1;
}

gboolean rv_record_reader_next(RvRecordReader *reader, RvRecord **record, GError **error)
{
    *record = NULL;
    for (gboolean after_gap = FALSE; *reader->next; after_gap = TRUE) {
        const char *start = reader->next;
        int line = reader->line;
        RvRecord *next = g_new(RvRecord, 1);
        *next =
            (RvRecord){ .cells = g_ptr_array_new_with_free_func(g_free), .after_gap = after_gap };
        read_record(reader, next);
        if (!reader->fault && next->filled > 0) {
            *record = next;
            break;
        }
        rv_record_free(next);
        if (reader->fault) {
            restart_below(reader, start, line);
            return explain(reader->fault, line, error);
        }
    }
    return TRUE;
}
