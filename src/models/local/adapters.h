/* adapters.h: the parts of the adapters that need no runtime. */
#pragma once

#include "models/local/local.h"

/* tokenizer.c: CLIP's byte-level BPE, from a tokenizer.json. NULL if it is not one. */
json_t *rv_tokenizer_new(GBytes *file);
/* A GArray of gint64, with the marks of the start and the end. `text` is UTF-8, and short. */
GArray *rv_tokenizer_encode(const json_t *tokenizer, const char *text);

/* owl.c: each of `count` places has a logit for each phrase, and a box: its centre, width and
 * height, as fractions of the square that `picture` was padded to. */
GArray *rv_owl_decode(const float *logits, const float *boxes, gsize count, guint phrases,
                      RvBox picture);

/* ppocr.c: a JSON array of each class's character, as a number: the blank's 0, those of an
 * inference.yml, then the space. NULL if the file lists none. */
json_t *rv_ppocr_read_alphabet(GBytes *file);
/* A GArray of RvLetter, from a chance for each class at each of `steps`. */
GArray *rv_ppocr_decode(const float *chances, gsize steps, const json_t *alphabet);
