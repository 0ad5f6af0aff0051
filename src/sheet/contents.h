/* contents.h: a workbook's sheets, and what ssconvert's text leaves unsaid about their cells. */
#pragma once

#include "base/base.h"

typedef struct {
    char *name;
    gboolean is_visible;
    RvBox filled;        /* columns and rows, from 0; empty for an empty sheet */
    GArray *hidden_rows; /* RvBox */
    GArray *merged_away; /* RvBox: the cells under the first row of a merged one */
    GArray *restless;    /* RvBox: formulas that give another result each day */
    /* RvBox: cells whose format does not say how they show. General depends on a column's width,
     * and Excel's own short date is stored month first, but shows day first in France. */
    GArray *unformatted;
} RvTab;

/* RvTab, in order. */
GPtrArray *rv_contents_read(const GString *workbook, GError **error);

/* The one that is named or, if `name` is NULL, the only one with a table. */
const RvTab *rv_contents_choose(const GPtrArray *tabs, const char *name, GError **error);
