/* clock.h: time is passed in, so that a test can live through a long wait at once. */
#pragma once

#include <glib.h>

typedef struct RvClock RvClock;
struct RvClock {
    gint64 (*now_ms)(RvClock *clock); /* never goes back */
    void (*sleep_ms)(RvClock *clock, int ms);
};

RvClock *rv_system_clock(void);

static inline gint64 rv_system_ms(void)
{
    return rv_system_clock()->now_ms(rv_system_clock());
}
