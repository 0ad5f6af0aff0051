#include "core/ledger.h"

RvAsked rv_ledger_ask(RvLedger *ledger, uint32_t number, uint32_t stale_ms, RvActOutcome *outcome)
{
    if (number > ledger->number) {
        ledger->number = number;
        ledger->stale_ms = stale_ms;
        ledger->is_waiting = true;
        ledger->is_answered = false;
        return RV_ASKED_NEW;
    }
    bool is_latest = number == ledger->number && number != 0;
    if (is_latest && !ledger->is_answered)
        return RV_ASKED_UNDER_WAY;
    *outcome = is_latest ? ledger->outcome : RV_ACT_UNKNOWN;
    return RV_ASKED_ANSWERED;
}

RvActOutcome rv_ledger_begin(RvLedger *ledger, uint32_t now_ms, bool is_barred)
{
    ledger->is_waiting = false;
    if (ledger->is_halted)
        return RV_ACT_HALTED;
    return is_barred || rv_has_come(ledger->stale_ms, now_ms) ? RV_ACT_DROPPED : RV_ACT_DONE;
}

void rv_ledger_finish(RvLedger *ledger, uint32_t number, RvActOutcome outcome)
{
    if (number != ledger->number)
        return;
    ledger->is_answered = true;
    ledger->outcome = outcome;
}

void rv_ledger_want(RvLedger *ledger, int want)
{
    ledger->is_running = want & RV_WANT_RUNNING;
    ledger->is_halted &= ledger->is_running;
}

void rv_ledger_halt(RvLedger *ledger)
{
    ledger->is_halted = ledger->is_running;
}
