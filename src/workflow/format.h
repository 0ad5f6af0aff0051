/* format.h: the words of the stored form, shared by its writer and its reader. */
#pragma once

#include "workflow/workflow.h"

enum { RV_WORKFLOW_FORMAT = 1 };

/* Each list is in its enum's order. */
#define RV_ACTION_NAMES                                                                            \
    "click", "drag", "scroll", "hover", "key", "type", "read", "extract", "ask", "validate",       \
        "decide"
#define RV_BUTTON_NAMES "left", "middle", "right"
#define RV_MODIFIER_NAMES "ctrl", "alt", "shift", "super"
#define RV_TARGET_NAMES "control", "spot", "line"
#define RV_SHOWN_NAMES "as_typed", "any_case", "masked", "hidden"
#define RV_CHANGE_NAMES "none", "at_target", "elsewhere", "text"
#define RV_OCCASION_NAMES "always", "if_needed", "if_shown", "with_previous"
#define RV_REPEAT_NAMES "once", "each", "between"
#define RV_TYPE_NAMES "text", "identifier", "amount", "date", "choice", "secret", "table"
#define RV_NOISE_NAMES "stray", "typo", "detour", "idle", "dropped", "kept"
#define RV_CLASS_NAMES "system", "business"

/* soundness.c: the first thing that does not fit the rest, or NULL. */
const char *rv_workflow_find_fault(const RvWorkflow *workflow);
/* influence.c: the same for what models' answers may do, in the workflows that it is linked to too.
 */
const char *rv_workflow_find_undue_influence(const RvWorkflow *workflow);

/* question_json.c: the members of a step that has a question. */
json_t *rv_question_to_json(const RvStep *step);
