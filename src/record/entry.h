/* entry.h: the stored form of a recording, a list of JSON entries (see docs/recording.md).
 *
 * Design: an event is stored before its result is known, so the result is an entry of its own.
 * session.c both writes and reads them. */
#pragma once

#include "screen/screen.h"

/* `before` is a picture's id, or NULL. */
json_t *rv_session_entry_for_event(const RvEvent *event, const char *before);
/* The result of the latest event. It replaces any earlier one. */
json_t *rv_session_entry_for_after(const char *picture_id);
