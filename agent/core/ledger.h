/* ledger.h: which actions may be done, so that none is done twice or late.
 *
 * Only the latest number is remembered: the server asks for no other once it has moved on. */
#pragma once

#include "core/basics.h"

typedef struct {
    uint32_t number, stale_ms; /* of the latest action */
    bool is_waiting, is_answered;
    RvActOutcome outcome;
    bool is_running, is_halted; /* both outlive a link */
} RvLedger;

typedef enum { RV_ASKED_NEW, RV_ASKED_UNDER_WAY, RV_ASKED_ANSWERED } RvAsked;

/* A NEW action waits, in place of any that had not begun. Only ANSWERED sets *outcome. */
RvAsked rv_ledger_ask(RvLedger *ledger, uint32_t number, uint32_t stale_ms, RvActOutcome *outcome);

/* Takes the waiting action: RV_ACT_DONE if it may be done now, else why not. */
RvActOutcome rv_ledger_begin(RvLedger *ledger, uint32_t now_ms, bool is_barred);
void rv_ledger_finish(RvLedger *ledger, uint32_t number, RvActOutcome outcome);

void rv_ledger_want(RvLedger *ledger, int want);
/* Holds until the run lets go of the desktop. With no run, it does nothing. */
void rv_ledger_halt(RvLedger *ledger);
