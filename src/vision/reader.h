/* reader.h: reads marks on every core, and never the same pixels twice.
 *
 * Design: reading is the cost of seeing, so readings are cached by the crop's pixels. One crop can
 * be read in several ways, whose errors differ: the first serves for labels, and all of them vote
 * when a row's data is at stake. One thread calls a reader. */
#pragma once

#include "vision/marks.h"
#include "vision/ocr.h"

enum { RV_READING_WAYS = 5, RV_MAJORITY = RV_READING_WAYS / 2 + 1 };

/* Counted, and never changed. */
typedef struct {
    GArray *words;  /* RvWord, with columns counted from the mark's left side */
    char *text;     /* the words, with one space between them */
    char *folded;   /* by rv_text_fold */
    int confidence; /* the words' mean, 0 to 100 */
} RvReading;

void rv_reading_unref(RvReading *reading);

/* Every way of reading the same pixels. */
typedef struct {
    const char *ways[RV_READING_WAYS];
} RvReadings;

typedef struct {
    const RvMark *mark;
    int way;
    RvReading *reading; /* the answer: a reference for the caller */
} RvReadRequest;

typedef struct RvReader RvReader;

/* Takes `ocr` over. */
RvReader *rv_reader_new(RvOcr *ocr);
void rv_reader_free(RvReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvReader, rv_reader_free)

/* witness.h. The reader takes it over; it has none at first. */
typedef struct RvWitness RvWitness;
void rv_reader_set_witness(RvReader *reader, RvWitness *witness);
RvWitness *rv_reader_get_witness(const RvReader *reader);

void rv_reader_read(RvReader *reader, const RvEdges *edges, RvReadRequest *requests, guint count);
