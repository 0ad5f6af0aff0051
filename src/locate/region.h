/* region.h: a part of a window whose text is wanted whole, such as a clinical note.
 *
 * Design: it is bounded by labels, not by pixels, so it grows with its window and its font. */
#pragma once

#include "vision/vision.h"

typedef enum { RV_SIDE_TOP, RV_SIDE_BOTTOM, RV_SIDE_LEFT, RV_SIDE_RIGHT, RV_SIDE_COUNT } RvSide;

typedef struct {
    char *labels[RV_SIDE_COUNT]; /* just outside each side; NULL where that is the window's own */
} RvRegion;

void rv_region_free(RvRegion *region);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvRegion, rv_region_free)

/* By the nearest labels around a box. */
RvRegion *rv_region_teach(RvScreenState *state, RvBox box);

/* Each label must show just once, as a phrase of its own. */
gboolean rv_region_find(const RvRegion *region, RvScreenState *state, RvBox *box, GError **error);

/* As first read: a line for each line, and a tab between its columns. */
char *rv_region_read(RvScreenState *state, RvBox box);

/* Whether a passage of that text also passes the vote, as an identifier would. */
gboolean rv_region_confirms(RvScreenState *state, RvBox box, const char *passage);
