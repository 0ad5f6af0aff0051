/* layout.c: reads the top of the file with each separator, and keeps the one that makes a table.
 *
 * Design: the costly mistake is to take the header for a title, and so a row for the header. A
 * line is therefore a title only on evidence; without it the first line is the header, and rows
 * that do not fit it are refused by name. */
#include "sheet/layout.h"

#include "sheet/cell.h"
#include "sheet/file.h"
#include "sheet/records.h"

#include <string.h>

/* Room for any title and for enough rows to outvote it, at a cost that ignores the file's size. */
enum { SAMPLE_RECORDS = 200, SAMPLE_BYTES = 1024 * 1024 };

/* A letterhead has a few lines. More lone cells than this are a column of data. */
enum { MAX_TITLE_RECORDS = 20 };

/* In a tie the first wins, as commas are common inside French text and amounts. */
static const char separators[] = { ';', '\t', ',' };

static void free_record(gpointer record)
{
    rv_record_free(record);
}

/* Broken records are left out, so that one of them cannot hand the vote to a wrong separator. */
static GPtrArray *sample_records(const char *sample, int line, char separator)
{
    GPtrArray *records = g_ptr_array_new_with_free_func(free_record);
    g_autoptr(RvRecordReader) reader = rv_record_reader_new(sample, line, separator);
    for (int i = 0; i < SAMPLE_RECORDS; i++) {
        RvRecord *record = NULL;
        if (rv_record_reader_next(reader, &record, NULL) && record)
            g_ptr_array_add(records, record);
    }
    return records;
}

static const RvRecord *record_at(const GPtrArray *records, guint index)
{
    return records->pdata[index];
}

/* From the first record that the separator splits: a vote for each line of those it splits, and
 * one against for each other. Lines, as a wrong separator cuts a cell of two lines in two. */
static int count_votes(const GPtrArray *records)
{
    int votes = 0;
    gboolean begun = FALSE;
    for (guint i = 0; i < records->len; i++) {
        begun |= record_at(records, i)->split;
        if (begun)
            votes += record_at(records, i)->split ? record_at(records, i)->line_count : -1;
    }
    return begun ? votes : G_MININT;
}

/* The comma of a title such as "Stays, March" is no evidence. */
static gboolean opens_with_a_sentence(const char *sample)
{
    return g_regex_match_simple("\\A\\s*[^,\"\\n]+(, [^,\"\\n]+)+\\n", sample, 0, 0);
}

static gboolean elect_separator(const char *sample, RvLayout *layout, GError **error)
{
    int best = G_MININT;
    gboolean tied = FALSE;
    /* Without a vote the file has one column, or its records are all empty or broken. */
    const char *first_seen = strpbrk(sample, ";\t,");
    layout->separator = RV_NO_SEPARATOR;
    if (first_seen)
        layout->separator = *first_seen;
    for (gsize i = 0; i < G_N_ELEMENTS(separators); i++) {
        g_autoptr(GPtrArray) records = sample_records(sample, layout->first_line, separators[i]);
        int votes = count_votes(records);
        if (separators[i] == ',' && votes > 0 && opens_with_a_sentence(sample))
            votes--;
        if (votes > best) {
            best = votes;
            layout->separator = separators[i];
            tied = FALSE;
        } else if (votes == best && votes > 0 && separators[i] == '\t') {
            tied = TRUE;
        }
    }
    return !tied ||
           rv_sheet_refuse(error, layout->first_line,
                           "both semicolons and tabs could separate the cells. Add a first "
                           "line that says which, such as sep=;");
}

static guint count_wider_below(const GPtrArray *records, guint index, guint width)
{
    guint wider = 0;
    for (guint i = index + 1; i < records->len; i++)
        wider += record_at(records, i)->cells->len > width;
    return wider;
}

static gboolean has_figure(const RvRecord *record)
{
    for (guint i = 0; i < record->cells->len; i++)
        if (rv_cell_is_figure(record->cells->pdata[i]))
            return TRUE;
    return FALSE;
}

/* Whether the records above `index`, which have at most `width` cells, are a title. */
static gboolean has_title_above(const GPtrArray *records, guint index, guint width)
{
    const RvRecord *record = record_at(records, index);
    guint wider = count_wider_below(records, index, width);
    /* Lone cells: set apart, or no more in number than the rows that bear this header out. */
    if (width == 1)
        return record->after_gap || wider >= index ||
               (wider > 0 && index + 1 + wider == records->len);
    /* Several cells ("Exported on;12/03") look like a header, so every sign is needed. */
    return record->after_gap && !has_figure(record) && 2 * wider > records->len - index - 1;
}

static guint find_header(const GPtrArray *records)
{
    guint header = 0;
    guint widest = 1;
    for (guint i = 0; i < records->len && i <= MAX_TITLE_RECORDS; i++) {
        const RvRecord *record = record_at(records, i);
        if (record->filled <= 1 || record->cells->len <= widest)
            continue;
        if (has_title_above(records, i, widest))
            header = i;
        widest = record->cells->len;
    }
    return header;
}

/* Whether every comma reads as French punctuation: before a space, or in a lone amount. */
static gboolean commas_are_punctuation(const char *sample)
{
    return !g_regex_match_simple("^(?![-+]?[\\d\\h]+,\\d+\\h*[€%]?\\h*$).*,(?! )", sample,
                                 G_REGEX_MULTILINE, 0);
}

/* A French spreadsheet saves a single column with no separator, and its commas unquoted. */
static gboolean reconsider_commas(const char *sample, RvLayout *layout, GError **error)
{
    g_autoptr(GPtrArray) records = sample_records(sample, layout->first_line, ',');
    if (records->len == 0 || record_at(records, 0)->split || !commas_are_punctuation(sample))
        return TRUE;
    guint index = find_header(records);
    const RvRecord *header = record_at(records, index);
    gboolean all_split = count_wider_below(records, index, 1) == records->len - index - 1;
    if (index == 0 || has_figure(header) || !all_split)
        layout->separator = RV_NO_SEPARATOR;
    else if (!header->after_gap)
        return rv_sheet_refuse(error, header->line,
                               "this could be a header under a title, or a value with a comma in a "
                               "single column. Remove the title; or, for a single column, add a "
                               "first line that reads sep=;");
    return TRUE;
}

static gboolean is_one_column(const GPtrArray *records)
{
    for (guint i = 0; i < records->len; i++)
        if (record_at(records, i)->filled > 1)
            return FALSE;
    return TRUE;
}

/* How many records come before a column that is all figures; 0 if it is not one. */
static guint count_words_above_figures(const GPtrArray *records)
{
    guint words = 0;
    while (words < records->len && !has_figure(record_at(records, words)))
        words++;
    for (guint i = words; i < records->len; i++)
        if (!has_figure(record_at(records, i)))
            return 0;
    return words < records->len && words <= MAX_TITLE_RECORDS ? words : 0;
}

/* In a single column a title, the header and a value all have one cell. There are two hints of a
 * title: an empty line, and figures that start late. One alone leaves a doubt. */
static gboolean find_lone_header(const GPtrArray *records, guint *header, GError **error)
{
    guint words = count_words_above_figures(records);
    if (words > 1 && record_at(records, words - 1)->after_gap) {
        *header = words - 1;
        return TRUE;
    }
    gboolean set_apart = records->len > 2 && record_at(records, 1)->after_gap &&
                         !record_at(records, 2)->after_gap && !has_figure(record_at(records, 1));
    return (words <= 1 && !set_apart) ||
           rv_sheet_refuse(error, record_at(records, 0)->line,
                           "this could be a title or the name of the single column. If it is a "
                           "title, remove it. If not, remove any empty line below it, or move "
                           "the first value further down.");
}

/* Excel's own way to state the separator. */
static gboolean take_separator_line(const char *sample, RvLayout *layout)
{
    g_autoptr(GRegex) pattern =
        g_regex_new("^\"?sep=([;,|:\\t])\"?[;,\\t ]*(\\n|$)", G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, sample, 0, &match))
        return FALSE;
    int separator_at = 0;
    int line_size = 0;
    g_match_info_fetch_pos(match, 1, &separator_at, NULL);
    g_match_info_fetch_pos(match, 0, NULL, &line_size);
    layout->separator = sample[separator_at];
    layout->text += line_size;
    layout->first_line++;
    return TRUE;
}

static char *copy_top(const char *text)
{
    gsize size = strnlen(text, SAMPLE_BYTES);
    const char *last_line_end = text[size] ? memrchr(text, '\n', size) : NULL;
    return g_utf8_make_valid(text, last_line_end ? last_line_end - text : (gssize)size);
}

gboolean rv_layout_find(const char *text, char separator, RvLayout *layout, GError **error)
{
    *layout = (RvLayout){ .text = text, .first_line = 1, .separator = separator };
    g_autofree char *top = copy_top(text);
    gboolean stated = separator || take_separator_line(top, layout);
    const char *sample = top + (layout->text - text);
    if (!stated && (!elect_separator(sample, layout, error) ||
                    (layout->separator == ',' && !reconsider_commas(sample, layout, error))))
        return FALSE;

    g_autoptr(GPtrArray) records = sample_records(sample, layout->first_line, layout->separator);
    guint header = find_header(records);
    if (is_one_column(records) && !find_lone_header(records, &header, error))
        return FALSE;
    layout->header_line = header > 0 ? record_at(records, header)->line : layout->first_line;
    return TRUE;
}
