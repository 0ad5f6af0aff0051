/* dialogs.h: the two questions that the tray asks. Each returns false if it was cancelled. */
#pragma once

#include <stdbool.h>

enum { RV_LONGEST_ANSWER = 260 };

bool rv_dialog_pair(void);
/* As UTF-8, which takes up to three bytes for a unit. */
bool rv_dialog_name_task(char name[3 * RV_LONGEST_ANSWER]);
