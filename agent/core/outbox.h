/* outbox.h: messages that wait for the link, in order. A zeroed outbox is empty. */
#pragma once

#include "core/basics.h"

typedef struct RvLetter {
    struct RvLetter *next;
    size_t size;
    uint8_t bytes[];
} RvLetter;

typedef struct {
    RvLetter *first, *last;
    bool has_lost; /* a message, for want of memory: the link must not go on without it */
} RvOutbox;

void rv_outbox_add(RvOutbox *outbox, RvWireMessage message);
/* Empties `more` onto the end. */
void rv_outbox_join(RvOutbox *outbox, RvOutbox *more);
/* NULL if there is none. The caller frees it. */
RvLetter *rv_outbox_take(RvOutbox *outbox);
void rv_outbox_clear(RvOutbox *outbox);
