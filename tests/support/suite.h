/* suite.h: what the tests of seeing, learning and running have in common. */
#pragma once

#include "sheet/sheet.h"
#include "support/painter.h"
#include "vision/vision.h"

/* One test for each row of `table`, named by its `path`. */
#define ADD_CASES(table, check)                                                                    \
    for (gsize i = 0; i < G_N_ELEMENTS(table); i++)                                                \
    g_test_add_data_func((table)[i].path, &(table)[i], check)

/* Shows the text when it fails. */
#define assert_contains(text, part) g_assert_cmpstr(strstr(text, part) ? (part) : (text), ==, part)

/* g_test_run, which then lets go of the reader. */
int run_suite(void);

/* The real engine. There is one in a process, since it remembers what it has read. */
RvReader *shared_reader(void);

/* Ends the painting. */
RvScreenState *see(Painter *painter);

/* From "ipp;amount|0048213;79,1|0051177;8": the header, then the rows. */
RvSheet *sheet_of(const char *table);
RvValues *values_of(const RvSheet *sheet, guint row);
