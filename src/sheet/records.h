/* records.h: CSV text as a sequence of records, each with its line. Empty ones are passed over. */
#pragma once

#include "base/base.h"

/* The separator of a file that has a single column. Text never holds it. */
#define RV_NO_SEPARATOR '\0'

typedef struct {
    GPtrArray *cells;   /* cleaned text, up to the last cell that is not empty */
    guint filled;       /* cells that are not empty: at least 1 */
    gboolean split;     /* it has a separator, even if only before empty cells */
    gboolean after_gap; /* an empty record comes just before it */
    int line, line_count;
} RvRecord;

/* "" past the last one. */
const char *rv_record_get_cell(const RvRecord *record, guint position);
void rv_record_free(RvRecord *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvRecord, rv_record_free)

typedef struct RvRecordReader RvRecordReader;

/* Borrows `text`, whose first line has the number `line`. */
RvRecordReader *rv_record_reader_new(const char *text, int line, char separator);
void rv_record_reader_free(RvRecordReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvRecordReader, rv_record_reader_free)

/* At the end, returns TRUE with *record NULL. After an error it can go on, from the line below the
 * one where the broken record began. */
gboolean rv_record_reader_next(RvRecordReader *reader, RvRecord **record, GError **error);
