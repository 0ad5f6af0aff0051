/* resources.h: the numbers of the dialogs in agent.rc, and of their controls. */
#pragma once

#define RV_PAIR_DIALOG 1
#define RV_TASK_DIALOG 2

#define RV_PROMPT 10
#define RV_ANSWER 11
#define RV_CODE_PROMPT 12
#define RV_CODE 13
#define RV_REMARK 14
