/* format.h: the words of the stored form, shared by its writer and its reader. */
#pragma once

#include "workflow/workflow.h"

enum { RV_WORKFLOW_FORMAT = 1 };

/* Each list is in its enum's order. */
#define RV_ACTION_NAMES "click", "drag", "scroll", "hover", "key", "type"
#define RV_BUTTON_NAMES "left", "middle", "right"
#define RV_MODIFIER_NAMES "ctrl", "alt", "shift", "super"
#define RV_TARGET_NAMES "control", "spot", "line"
#define RV_SHOWN_NAMES "as_typed", "any_case", "masked", "hidden"
#define RV_CHANGE_NAMES "none", "at_target", "elsewhere", "text"

#define RV_NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })
