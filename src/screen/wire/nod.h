/* nod.h: tells Ctrl alone, twice, from any other input. Plain C, as the Windows agent shares it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int halves;        /* presses and releases of Ctrl, with nothing else between */
    uint32_t began_ms; /* on a clock that may wrap around */
} RvNod;

/* For each press or release of a key or a button. Returns whether it ends a nod. */
static inline bool rv_nod_follow(RvNod *nod, bool is_ctrl, bool is_down, uint32_t ms)
{
    enum { HALVES = 4, LONGEST_MS = 800 }; /* a slow double click */
    if (nod->halves == 0 || ms - nod->began_ms > LONGEST_MS)
        *nod = (RvNod){ 0, ms };
    bool is_due = is_ctrl && is_down == (nod->halves % 2 == 0);
    nod->halves = is_due ? (nod->halves + 1) % HALVES : 0;
    return is_due && nod->halves == 0;
}
