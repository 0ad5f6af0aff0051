/* text.h: UTF-8 text, compared as a person would, and lists of texts. */
#pragma once

#include <glib.h>

/* Lower-case letters and digits alone, without accents: "Prénom :" and "PRENOM" fold alike. */
char *rv_text_fold(const char *text);

/* Each run of spaces, line breaks and other control characters is one space, or none at an end. */
char *rv_text_in_one_line(const char *text);

/* How many characters must be added, removed or replaced to turn `a` into `b`. */
int rv_text_distance(const char *a, const char *b);

/* An HMAC-SHA256, in hexadecimal. It is fast, so it is not for passwords. */
char *rv_text_digest(const char *salt, const char *text);

/* A list of texts that ends with NULL. */
#define RV_NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* For lists that own their texts. The first two take what they are given. */
void rv_texts_replace(GStrv *texts, GStrv others);
void rv_texts_append(GStrv *texts, char *text);
void rv_texts_remove(GStrv texts, guint index);
