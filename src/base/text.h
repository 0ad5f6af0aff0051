/* text.h: comparing UTF-8 text as a person would. */
#pragma once

#include <glib.h>

/* Lower-case letters and digits alone, without accents: "Prénom :" and "PRENOM" fold alike. */
char *rv_text_fold(const char *text);

/* Each run of spaces, line breaks and other control characters is one space, or none at an end. */
char *rv_text_in_one_line(const char *text);

/* How many characters must be added, removed or replaced to turn `a` into `b`. */
int rv_text_distance(const char *a, const char *b);

/* A list of texts that ends with NULL. */
#define RV_NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })
