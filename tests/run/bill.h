/* bill.h: a task with an amount and a note, and two rows for it, as given and as saved. */
#pragma once

#include "support/clerk.h"

#define HEADER "ipp;amount;note|"
#define ROW "0048218;79,1;Relance"
#define NEXT_ROW "0048231;64;Solde"
#define SAVED "0048218;79,1;;Relance"
#define NEXT_SAVED "0048231;64;;Solde"
#define BILL "click Patients|open {ipp}|fill Montant {amount}|fill Note {note}|click Enregistrer"

/* The clicks of a first row. */
enum { TAB = 1, OPENING, AMOUNT, NOTE, SAVING, CLICKS_A_ROW = SAVING };

static inline RvWorkflow *teach_bill(void)
{
    return clerk_teach_and_store(
        (Lesson){ BILL, HEADER "0048213;45,10;Urgent|0051177;312;Rappel" });
}
