#include "core/outbox.h"

#include <stdlib.h>

void rv_outbox_add(RvOutbox *outbox, RvWireMessage message)
{
    size_t size = rv_wire_size(&message);
    RvLetter *letter = malloc(sizeof *letter + size);
    if (letter) {
        letter->next = NULL;
        letter->size = size;
        rv_wire_write(&message, letter->bytes);
    }
    rv_outbox_join(outbox, &(RvOutbox){ letter, letter, .has_lost = !letter });
}

void rv_outbox_join(RvOutbox *outbox, RvOutbox *more)
{
    if (more->first) {
        *(outbox->first ? &outbox->last->next : &outbox->first) = more->first;
        outbox->last = more->last;
    }
    outbox->has_lost |= more->has_lost;
    *more = (RvOutbox){ 0 };
}

RvLetter *rv_outbox_take(RvOutbox *outbox)
{
    RvLetter *letter = outbox->first;
    if (letter)
        outbox->first = letter->next;
    return letter;
}

void rv_outbox_clear(RvOutbox *outbox)
{
    while (outbox->first)
        free(rv_outbox_take(outbox));
    *outbox = (RvOutbox){ 0 };
}
