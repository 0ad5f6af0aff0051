/* words.h: all that the clerk reads, in French if Windows is in French, else in English. */
#pragma once

#include <windows.h>

#define RV_NAME L"Léa"

typedef enum {
    RV_SAY_UNPAIRED,
    RV_SAY_CONNECTING,
    RV_SAY_READY,
    RV_SAY_RECORDING,
    RV_SAY_RUNNING,
    RV_SAY_FROZEN,
    RV_SAY_REVOKED,
    RV_SAY_OTHER_SERVER,
    RV_SAY_OTHER_VERSION,
    RV_SAY_FROZE,
    RV_SAY_DEAF,
    RV_SAY_ALREADY_RUNS,

    RV_SAY_RECORD,
    RV_SAY_STOP,
    RV_SAY_PAUSE,
    RV_SAY_GO_ON,
    RV_SAY_NO,
    RV_SAY_PAIR,
    RV_SAY_QUIT,

    RV_SAY_CANCEL,
    RV_SAY_TASK_PROMPT,
    RV_SAY_TASK_BUTTON,
    RV_SAY_ADDRESS_PROMPT,
    RV_SAY_CODE_PROMPT,
    RV_SAY_PAIR_BUTTON,
    RV_SAY_PAIR_HINT,

    RV_SAY_PAIRED,
    RV_SAY_BAD_ADDRESS,
    RV_SAY_BAD_CODE,
    RV_SAY_UNREACHABLE,
    RV_SAY_FOREIGN_CODE,
    RV_SAY_SPENT_CODE,
    RV_SAY_UNSAVED,
} RvPhrase;

const wchar_t *rv_say(RvPhrase phrase);
