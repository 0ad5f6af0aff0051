/* shapes.h: a second opinion on each character of an identifier, from its own ink.
 *
 * Design: the engine's ways of reading err together. Among digits they all take "O" for "0" and
 * "l" for "1", and they all overlook a comma or one of two "1"s. No vote can mend that, so the ink
 * is cut into the wanted characters, and a network that knows no word names each piece. */
#pragma once

#include "vision/marks.h"

typedef enum {
    RV_SHAPE_UNCLEAR,  /* the engine decides */
    RV_SHAPE_UNLIKELY, /* every way of reading must see it */
    RV_SHAPE_SAME,     /* it is this character, and none of its look-alikes */
    RV_SHAPE_OTHER,    /* it may well be a look-alike, or has something unwanted beside it */
} RvShapeVerdict;

typedef struct {
    gunichar character;
    RvShapeVerdict verdict;
} RvShape;

/* `mark` is thought to read `before`, `text` and `after`. Gives one shape for each character of
 * `text` but spaces, then one whose character is 0; or NULL if `text` has no digit or cannot fit.
 * Free with g_free. */
RvShape *rv_shapes_judge(const RvEdges *edges, const RvMark *mark, const char *before,
                         const char *text, const char *after);

/* Whether a character is not what it should be, whatever the engine reads. `shapes` may be NULL. */
gboolean rv_shapes_refute(const RvShape *shapes);

/* The two cases of a letter, and characters that screen fonts draw one pixel apart at most. */
gboolean rv_shapes_count_as_one(gunichar a, gunichar b);

/* Whether one of `groups`, which ends with NULL, has both characters. */
gboolean rv_share_a_group(const char *const *groups, gunichar a, gunichar b);
