/* driver.h: a program that does one job with the product's own code, and times it.
 *
 * Design: it answers each line of JSON on its input with one on its output, as the peers do, so
 * that bench/speed can make the two take turns. Any failure ends it. */
#pragma once

#include "base/base.h"

/* Each driver defines this. */
json_t *answer(const json_t *request);

/* Ends the program with `error`, which may be NULL. */
G_NORETURN void fail(const GError *error);

static inline void check(gboolean is_well, const GError *error)
{
    if (!is_well)
        fail(error);
}

RvFrame *load_picture(const char *path);

double now_ms(void);
