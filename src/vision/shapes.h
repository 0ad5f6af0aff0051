/* shapes.h: tells apart, by their strokes, the characters that the engine cannot.
 *
 * Design: among digits the engine reads "O" as "0" and "l" as "1", at any size and in every way,
 * and it overlooks a small comma or minus sign. No vote can mend that, so the strokes are measured.
 * No font is known in advance. */
#pragma once

#include "vision/marks.h"

typedef enum {
    RV_SHAPE_UNMEASURED,
    RV_SHAPE_UNCLEAR, /* between it and a look-alike: the engine decides */
    RV_SHAPE_SAME,    /* it is this character, and none of its look-alikes */
    RV_SHAPE_OTHER,   /* it may well be a look-alike, or has something unwanted beside it */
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

/* Whether a digit is not what it should be, whatever the engine reads. `shapes` may be NULL. */
gboolean rv_shapes_refute(const RvShape *shapes);

/* Whether the engine may read `wanted` as `seen`, which is 0 for nothing, and its shape tells. */
gboolean rv_shapes_tell_apart(gunichar wanted, gunichar seen);
