/* formats.h: the ways in which a field rewrites what was typed without changing its meaning. */
#pragma once

#include <glib.h>

/* Such as "+79,10 €", and not the number of a page. */
gboolean rv_is_an_amount_with_cents(const char *text);

/* "79,1" as "79,10 €": grouped, given its cents, given its unit. */
gboolean rv_is_amount_padded(const char *typed, const char *seen);

/* Also with fewer zeros, or with the minus sign that marks an expense. */
gboolean rv_is_same_amount(const char *typed, const char *seen);

/* Both are amounts, of another size or with the minus sign lost: "45,10" as "4 510,00". */
gboolean rv_is_other_amount(const char *typed, const char *seen);

/* "1/3/26" as "01.03.2026". */
gboolean rv_is_same_date(const char *typed, const char *seen);
