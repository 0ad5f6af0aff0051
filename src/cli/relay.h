/* relay.h: a run that `rpav serve` has started. It tells each event as a JSON line on standard
 * output, and hears the answers to its questions on standard input: "yes 7" or "no 7", then
 * the name of the account that answers, if there is one. */
#pragma once

#include "run/run.h"

/* Until then, the other functions do nothing. */
void rv_relay_open(void);
gboolean rv_relay_is_open(void);

/* Takes `details`, an object or NULL. */
void rv_relay_tell(const char *event, json_t *details);

/* Takes `question`, and gives it a number, so that a late answer is not taken for the next's. */
void rv_relay_ask(json_t *question);
RvReply rv_relay_hear(void);
