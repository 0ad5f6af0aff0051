/* hash.h: a perceptual hash, which a codec, a caret or a clock barely moves. */
#pragma once

#include "vision/state.h"

enum { RV_HASH_SIDE = 16 };

typedef struct {
    guint16 rows[RV_HASH_SIDE]; /* a bit for each cell that is unlike the next in brightness */
} RvHash;

RvHash rv_hash_of(RvScreenState *state);

/* Whether they may be of the same screen. It is too coarse to see a typed word. */
gboolean rv_hashes_are_alike(RvHash a, RvHash b);

/* In hexadecimal. */
char *rv_hash_to_text(RvHash hash);
