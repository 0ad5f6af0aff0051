/* fusion.h: the spaces of screens and of pictures. The built-in ones need no model.
 *
 * Design: each part is a unit vector, scaled by the root of its weight and set beside the others.
 * So the whole is a unit vector, and the cosine of two is the weighted mean of their parts'. A part
 * that has nothing to show, such as an unread title, has all its values equal, as no other has.
 * Whatever changes these numbers must raise the space's version, in fusion.c.
 * With CLIP, the image part is its vector, and the space is named after its weights. */
#pragma once

#include "models/local/local.h"
#include "vision/embedding.h"
#include "vision/state.h"

typedef enum { RV_PART_IMAGE, RV_PART_TEXT, RV_PART_TITLE, RV_PART_LAYOUT, RV_PART_COUNT } RvPart;

typedef struct {
    guint start, size; /* among the vector's values */
    double weight;
} RvPartPlace;

RvPartPlace rv_part_place(RvPart part);

/* Lets screens use CLIP, if it is installed. It comes before the first of them is embedded. */
void rv_screen_space_allow_clip(void);

/* The same for the whole life of the process. */
const RvSpace *rv_screen_space(void);

/* Lent by the state. It reads the whole screen. */
const RvEmbedding *rv_state_get_embedding(RvScreenState *state);

/* The image part alone, in a space of its own. It reads no text. `clip` may be NULL. */
RvEmbedding *rv_embed_image(RvLocal *clip, RvFrame *picture, GError **error);
RvSpace rv_image_space(const RvLocal *clip);
