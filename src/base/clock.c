#include "base/clock.h"

static gint64 system_now_ms(RvClock *clock G_GNUC_UNUSED)
{
    return g_get_monotonic_time() / G_TIME_SPAN_MILLISECOND;
}

static void system_sleep_ms(RvClock *clock G_GNUC_UNUSED, int ms)
{
    g_usleep((gulong)ms * G_TIME_SPAN_MILLISECOND);
}

RvClock *rv_system_clock(void)
{
    static RvClock system_clock = { system_now_ms, system_sleep_ms };
    return &system_clock;
}
