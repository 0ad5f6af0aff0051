/* sight.h: whether a screen is the task's at all. */
#pragma once

#include "workflow/workflow.h"

/* Whether some screen of the workflow shows, or of one that it calls after its steps. */
gboolean rv_task_shows(const RvWorkflow *workflow, RvScreenState *state);

typedef enum { RV_HERE, RV_LOCKED, RV_GONE } RvPresence;

/* A login, a message or a page that can be left count as here. */
RvPresence rv_task_find(const RvWorkflow *workflow, RvScreenState *state);

/* Whether a window with that title, which may be NULL, showed in the demonstrations. */
gboolean rv_task_has_title(const RvWorkflow *workflow, const char *title);
