/* gate.h: where a request comes from, and how it is turned away. */
#pragma once

#include <libsoup/soup.h>

/* For every answer. */
void rv_gate_add_headers(SoupServerMessage *message, gboolean has_tls);

/* FALSE if another site's page may have sent it. */
gboolean rv_gate_is_own_origin(SoupServerMessage *message, gboolean has_tls);

/* From "Authorization: Bearer"; or NULL. */
char *rv_gate_read_token(SoupServerMessage *message);
/* The peer's; for IPv6, that of its network, where it could take any. */
char *rv_gate_read_address(SoupServerMessage *message);

/* {"success": false, "error": words} */
void rv_gate_set_failure(SoupServerMessage *message, guint status, const char *words);

/* The same, before the body has come: it is neither waited for nor kept. The message may be
 * "disconnected" when this returns. */
void rv_gate_turn_away(SoupServerMessage *message, guint status, const char *words);
