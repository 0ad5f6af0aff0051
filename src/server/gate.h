/* gate.h: who may ask, and how they are turned away. */
#pragma once

#include <libsoup/soup.h>

/* For every answer. */
void rv_gate_add_headers(SoupServerMessage *message);

/* Each refuses the request if it returns FALSE. */
gboolean rv_gate_check_origin(SoupServerMessage *message);
gboolean rv_gate_check_token(SoupServerMessage *message, const char *token);

/* {"success": false, "error": words} */
void rv_gate_set_failure(SoupServerMessage *message, guint status, const char *words);

/* The same, before the body has come: it is neither waited for nor kept. */
void rv_gate_turn_away(SoupServerMessage *message, guint status, const char *words);
