/* fusion.h: the built-in space, which needs no model.
 *
 * Design: each part is a unit vector, scaled by the root of its weight and set beside the others.
 * So the whole is a unit vector, and the cosine of two is the weighted mean of their parts'. A part
 * that has nothing to show, such as an unread title, has all its values equal, as no other has.
 * Whatever changes these numbers must raise the space's version, in fusion.c. */
#pragma once

#include "vision/embedding.h"
#include "vision/state.h"

typedef enum { RV_PART_IMAGE, RV_PART_TEXT, RV_PART_TITLE, RV_PART_LAYOUT, RV_PART_COUNT } RvPart;

typedef struct {
    guint start, size; /* among the vector's values */
    double weight;
} RvPartPlace;

RvPartPlace rv_part_place(RvPart part);

const RvSpace *rv_built_in_space(void);

/* Lent by the state. It reads the whole screen. */
const RvEmbedding *rv_state_get_embedding(RvScreenState *state);

/* The image part alone, of the whole frame, in a space of its own. It reads no text. */
RvEmbedding *rv_state_embed_image(RvScreenState *state);
const RvSpace *rv_image_space(void);
