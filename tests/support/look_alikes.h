/* look_alikes.h: seeded pairs of identifiers that differ by little, and screens that show one. */
#pragma once

#include "vision/vision.h"

typedef enum { CODEC_NONE, CODEC_JPEG, CODEC_256_COLOURS, CODEC_COUNT } Codec;
typedef enum { SHADE_LIGHT, SHADE_DARK, SHADE_SELECTED, SHADE_COUNT } Shade;

enum { LONGEST_IDENTIFIER = 16, LEAST_POINTS = 8, MOST_POINTS = 14, PAIR_JPEG_QUALITY = 40 };

typedef struct {
    char shown[LONGEST_IDENTIFIER], look_alike[LONGEST_IDENTIFIER];
    const char *kind, *font;
    int points;
    Shade shade;
    Codec codec;
    int quality;         /* of JPEG */
    RvFramePoint offset; /* moves the text over JPEG's blocks */
} Pair;

/* The same for the same seed and number, whichever others are drawn. Light or dark; those with an
 * odd number go through JPEG. `fonts` ends with NULL. */
Pair pair_draw(guint32 seed, guint32 number, const char *const *fonts);

/* If not, Pango draws with another, which would falsify a measure. */
gboolean font_is_installed(const char *name);

RvScreenState *pair_show(const Pair *pair, RvReader *reader);

typedef struct {
    gboolean refused;  /* the shown text was not found */
    gboolean mistaken; /* its look-alike was */
} PairVerdict;

PairVerdict pair_judge(const Pair *pair, RvReader *reader);
