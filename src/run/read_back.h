/* read_back.h: types a text until it reads back right, by other means if the plain one fails. */
#pragma once

#include "run/entry.h"

typedef struct {
    RvRobot *robot;
    RvTypedQuestion question;
    RvScreenState *before; /* the text is sought among what has changed since */
    RvTypedVerdict enough;
    RvTypedAnswer answer; /* of the last look */
    const RvEntry *entry;
} RvReadBack;

gboolean rv_read_back_type(RvReadBack *check);

/* For keys that were sent already. */
gboolean rv_read_back_await(RvReadBack *check, RvTypedVerdict enough, int patience_ms);

/* What was typed, and what the last look found. */
void rv_read_back_erase(RvReadBack *check);

/* Not once a message has come up, as it may have the focus. */
gboolean rv_read_back_may_send_keys(const RvReadBack *check);
