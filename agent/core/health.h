/* health.h: whether the session answers, and when to tell the clerk that it does not. */
#pragma once

#include "core/basics.h"

enum {
    RV_FROZEN_AFTER_MS = 5000,       /* as long as Windows waits to call a window hung */
    RV_BUBBLE_AGAIN_MS = 10 * 60000, /* any sooner would nag */
};

typedef struct {
    bool is_locked, is_hung; /* as Windows last said */
    bool is_blind;           /* both ways to capture failed, or the frame was refused */
    bool is_unheeded;        /* nothing has changed since the click or key of `poked_ms` */
    bool is_stuck;           /* and that has been watched for too long */
    bool run_froze, has_told;
    uint32_t poked_ms, told_ms;
} RvHealth;

void rv_health_poke(RvHealth *health, uint32_t now_ms);
void rv_health_see(RvHealth *health, bool has_changed, uint32_t now_ms);
RvSessionStatus rv_health_status(const RvHealth *health);

/* A bubble is in the picture, where a run could take it for an effect. So it is due only once a
 * run has ended in a freeze; until then the badge tells of it. */
bool rv_health_take_bubble(RvHealth *health, bool is_running, uint32_t now_ms);
