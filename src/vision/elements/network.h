/* network.h: a small convolutional network that says, for each cell of a frame, what lies there.
 *
 * Design: it halves the grid four times to see far, then doubles it back, adding what it saw at
 * each size. Its weights are built into the program; docs/elements.md says how they are made. */
#pragma once

#include "vision/elements/elements.h"
#include "vision/elements/grid.h"

/* The channels of its answer. All are logits, but for the edges. */
enum {
    RV_SAYS_ROLE = 0, /* one for each RvRole; those of tables, lines and dialogs are unused */
    RV_SAYS_CORE = RV_ROLE_COUNT, /* well inside an element, so that neighbours stay apart */
    RV_SAYS_TABLE,
    RV_SAYS_DISABLED,
    RV_SAYS_CHECKED,
    RV_SAYS_SELECTED,
    RV_SAYS_FOCUSED,
    RV_SAYS_LEFT, /* from the cell's centre to the element's edge, in cells, up to RV_FAR_EDGE */
    RV_SAYS_TOP,
    RV_SAYS_RIGHT,
    RV_SAYS_BOTTOM,
    RV_SAYS_COUNT,
};
enum { RV_FAR_EDGE = 4 };

typedef enum {
    RV_LAYER_PLAIN,
    RV_LAYER_REFINE, /* adds its answer to what it was given */
    RV_LAYER_HALVE,  /* is given the greatest of each four cells */
    RV_LAYER_DOUBLE, /* is given the last answer enlarged, plus that of layer `joins` */
    RV_LAYER_LAST,   /* looks at one cell, and keeps negative values */
} RvLayerKind;

typedef struct {
    RvLayerKind kind;
    int in, out, joins;
} RvLayer;

enum { RV_LAYERS = 24, RV_WIDEST_LAYER = 144 };
extern const RvLayer RV_NETWORK[RV_LAYERS];

static inline int rv_layer_reach(const RvLayer *layer)
{
    return layer->kind != RV_LAYER_LAST;
}

/* Its weights are so many rows of `out` numbers. A row of biases follows them. */
static inline int rv_layer_depth(const RvLayer *layer)
{
    return layer->in * (rv_layer_reach(layer) ? 9 : 1);
}

/* Its weights and biases. */
static inline int rv_layer_size(const RvLayer *layer)
{
    return (rv_layer_depth(layer) + 1) * layer->out;
}

typedef struct {
    float *layers[RV_LAYERS];
} RvWeights;

/* All zeros. */
RvWeights rv_weights_new(void);
void rv_weights_clear(RvWeights *weights);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RvWeights, rv_weights_clear)

/* Each column of each layer is a scale and a bias, as little-endian floats, then signed bytes. */
RvWeights rv_weights_unpack(GBytes *packed);

RvGrid rv_network_look(const RvFrame *frame);
