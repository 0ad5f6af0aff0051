/* lettering.h: the colour and the weight of a text. */
#pragma once

#include "vision/colour.h"
#include "vision/state.h"

typedef struct {
    double ink[RV_COLOUR_PARTS];
    double stroke; /* the mean width of its strokes, in pixels */
} RvLettering;

/* FALSE if the box shows no paper, or nothing else. */
gboolean rv_lettering_measure(RvScreenState *state, RvBox box, RvLettering *lettering);

gboolean rv_lettering_is_underlined(RvScreenState *state, RvBox box);

gboolean rv_lettering_has_hue(const RvLettering *lettering);
gboolean rv_letterings_share_ink(const RvLettering *a, const RvLettering *b);
gboolean rv_letterings_share_weight(const RvLettering *a, const RvLettering *b);
