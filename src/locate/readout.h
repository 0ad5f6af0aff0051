/* readout.h: text that is read off the screen, and that no row gives.
 *
 * Design: with no wanted text to test, a reading counts only if most ways give the very same one,
 * and its strokes then pass as an identifier's would. Anything less is no reading. */
#pragma once

#include "vision/vision.h"

/* Where a value stands. Texts that it lacks are NULL. */
typedef struct {
    char *before, *after; /* fixed words of its own phrase */
    char *label;          /* that names its phrase, if it has no such words */
    int words;            /* how many it has, if other words follow and none is fixed; or 0 */
} RvReadout;

void rv_readout_clear(RvReadout *readout);

/* NULL unless it shows in one place, or the same in all, and is read for sure. */
char *rv_readout_read(const RvReadout *readout, RvScreenState *state);

typedef struct {
    RvScreenState *state;
    RvFramePoint point; /* on the value */
    const char *value;  /* or NULL, for whatever is there */
    RvValues *row;
} RvReadExample;

/* FALSE unless it then reads a value in every example, and the given one if there is one. */
gboolean rv_readout_teach(const RvReadExample *examples, guint count, RvReadout *readout);

/* table.c */
/* The headings on the line of `point`, from left to right; NULL if there are not two. */
GStrv rv_table_headings(RvScreenState *state, RvFramePoint point);

typedef enum { RV_TABLE_ABSENT, RV_TABLE_UNSURE, RV_TABLE_READ } RvTableVerdict;

typedef struct {
    RvTableVerdict verdict;
    GPtrArray *lines; /* GStrv, a cell for each heading: the whole lines that show */
    RvBox middle;     /* a text where the wheel scrolls it; empty if it has no line */
} RvTableView;

typedef enum { RV_TABLE_TOP = 1, RV_TABLE_BOTTOM = 2 } RvTableEnd;

/* `ends` are those known to be the table's own. At another, the edge of the view may cut a line,
 * which is left out if it is too low or cannot be read. */
RvTableView rv_table_read(GStrv headings, RvScreenState *state, guint ends);
void rv_table_view_clear(RvTableView *view);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RvTableView, rv_table_view_clear)

/* Adds to `lines` those of the next view down. FALSE unless the two overlap in just one way. */
gboolean rv_table_extend(GPtrArray *lines, const GPtrArray *view);
