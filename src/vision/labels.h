/* labels.h: an application's own words, which may match loosely. A row's data never does: see
 * vote.h. */
#pragma once

#include "vision/meaning.h"
#include "vision/state.h"

enum { RV_LETTERS_PER_MISREAD = 5 }; /* "Valider" must not match "Invalider" */

typedef enum {
    RV_LABEL_PART,  /* some of a longer phrase's words */
    RV_LABEL_CLOSE, /* the phrase, but for a misread letter */
    RV_LABEL_EXACT,
} RvLabelFit;

typedef struct {
    RvBox box;
    RvLabelFit fit;
} RvLabelSighting;

/* A mark's text if it reads as words; NULL for an icon, a number or noise. */
const char *rv_label_of(RvScreenState *state, const RvMark *mark);

/* The text of a mark that has one, with the lines above and below that it wraps onto, and the box
 * around them all. */
char *rv_label_whole(RvScreenState *state, const RvMark *mark, RvBox *box);

/* A GArray of RvLabelSighting. Case, accents and punctuation do not count; digits do. */
GArray *rv_label_find(RvScreenState *state, const char *label);

/* As a phrase of its own or, if it is long, within one. */
gboolean rv_label_shows(RvScreenState *state, const char *label);

/* Whether a text that was read, such as a title, holds the label, misread letters aside. */
gboolean rv_label_is_within(const char *label, const char *text);

/* The share of `labels` that show; 0 when there are none. */
double rv_labels_showing(RvScreenState *state, GStrv labels);

/* Whether some phrase has that meaning. */
gboolean rv_words_show(RvScreenState *state, RvMeaning meaning);
