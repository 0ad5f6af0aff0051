/* layout.h: which character separates the cells, and which line is the header. */
#pragma once

#include "base/base.h"

typedef struct {
    const char *text; /* what is left below a "sep=" line */
    int first_line;   /* the number of that text's first line */
    char separator;
    int header_line; /* what lies above it is a title */
} RvLayout;

/* `separator` is 0 if it is not known. Fails only where two readings are equally likely. The rows
 * are not checked. */
gboolean rv_layout_find(const char *text, char separator, RvLayout *layout, GError **error);
