/* questions.h: what questions.c and rulings.c share. RV_ERROR_REFUSED is an answer that stops the
 * row, and that asking again would not mend. */
#pragma once

#include "run/entry.h"

/* For the current step. *model is lent. */
json_t *rv_entry_ask_model(RvEntry *entry, const json_t *data, const char **model, GError **error);

/* rulings.c: the choice of a step that decides or validates, once it may be acted on. */
char *rv_entry_rule(RvEntry *entry, const json_t *data, GError **error);
