/* coach.h: puts a run's questions on the screen, and hears the answers. */
#pragma once

#include "run/run.h"

typedef struct {
    RvScreen *screen;
    GString *text; /* of the latest deed */
} RvCoach;

/* With `may_do_it`, a person's input is their way of correcting it; otherwise it pauses the run. */
RvReply rv_coach_ask(RvCoach *coach, const RvProposal *proposal, gboolean may_do_it);

/* After RV_REPLY_BY_HAND. Its text is lent until the next. */
RvDeed rv_coach_await_deed(RvCoach *coach);
