/* witness.h: a second reader of identifiers: PP-OCR, whose errors are not those of Tesseract.
 *
 * Design: it can only contest what the votes have accepted, so that no fault of its own ever makes
 * a look-alike pass. One thread calls it. */
#pragma once

#include "vision/vote.h"

/* The model is looked for at the first question. Without one, nothing is contested. */
RvWitness *rv_witness_new(void);
void rv_witness_free(RvWitness *witness);

/* Whether it is sure that `mark` has other digits than the wanted text. */
gboolean rv_witness_contests(RvWitness *witness, const RvEdges *edges, const RvMark *mark,
                             RvWanted wanted);

/* The same for what was read: a GArray of RvLetter. */
gboolean rv_letters_contest(const GArray *letters, RvWanted wanted);
