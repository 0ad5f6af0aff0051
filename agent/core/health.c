#include "core/health.h"

void rv_health_poke(RvHealth *health, uint32_t now_ms)
{
    if (!health->is_unheeded)
        health->poked_ms = now_ms;
    health->is_unheeded = true;
}

void rv_health_see(RvHealth *health, bool has_changed, uint32_t now_ms)
{
    health->is_unheeded &= !has_changed;
    health->is_stuck = health->is_unheeded && now_ms - health->poked_ms >= RV_FROZEN_AFTER_MS;
}

RvSessionStatus rv_health_status(const RvHealth *health)
{
    if (health->is_locked || health->is_blind)
        return RV_SESSION_LOCKED;
    return health->is_hung || health->is_stuck ? RV_SESSION_FROZEN_SUSPECTED : RV_SESSION_OK;
}

bool rv_health_take_bubble(RvHealth *health, bool is_running, uint32_t now_ms)
{
    bool is_due = !is_running && health->run_froze &&
                  (!health->has_told || now_ms - health->told_ms >= RV_BUBBLE_AGAIN_MS);
    health->run_froze = is_running && rv_health_status(health) == RV_SESSION_FROZEN_SUSPECTED;
    if (is_due) {
        health->has_told = true;
        health->told_ms = now_ms;
    }
    return is_due;
}
