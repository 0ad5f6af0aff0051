/* train.h: fits the weights of the network of `rpav see` to screens whose answers are known. */
#pragma once

#include "vision/elements/network.h"

#include <gio/gio.h>
#include <glob.h>

/* Pieces of screens, side by side as windows are. Its height is an even number of the network's
 * coarsest cells. */
enum { BOARD_WIDTH = 1024, BOARD_HEIGHT = 640 };
enum {
    LESSON_WEIGHT = RV_SAYS_COUNT, /* 0 outside every core, negative where nothing is known */
    LESSON_NEIGHBOURS,             /* the elements that a cell lies in or touches */
    LESSON_CHANNELS,
};

typedef struct {
    RvGrid shown;
    RvGrid wanted; /* probabilities where the network gives logits, then the lesson's own */
} Board;

Board board_new(void);

/* `screens` are the paths of answers, each with a PNG file beside it. */
void board_fill(Board *board, const glob_t *screens, GRand *random);

/* NULL if it cannot be read. */
GBytes *load_file(const char *path);

/* Sets those channels of `blame` that count. */
float loss_of_cell(const float *said, const float *wanted, float *blame);

typedef struct Study Study;
Study *study_new(void);

/* Returns the mean loss of a cell, and adds the loss's gradient to `slopes`. */
double study_board(Study *study, const Board *board, const RvWeights *weights, RvWeights *slopes);

typedef struct {
    RvWeights weights, momentum, spread;
} Descent;

Descent descent_new(GRand *random);
/* Down the sum of `count` gradients. */
void descent_step(Descent *descent, RvWeights *slopes, int count, float rate);
GBytes *weights_pack(const RvWeights *weights);
