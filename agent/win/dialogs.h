/* dialogs.h: the two questions that the tray asks. Each returns false if it was cancelled. */
#pragma once

#include <stdbool.h>

enum {
    RV_LONGEST_ANSWER = 260,                 /* units of UTF-16 */
    RV_ANSWER_BYTES = 3 * RV_LONGEST_ANSWER, /* as UTF-8 */
};

bool rv_dialog_pair(void);
bool rv_dialog_name_task(char name[RV_ANSWER_BYTES]);
