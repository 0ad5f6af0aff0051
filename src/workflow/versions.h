/* versions.h: what a workflow does, apart from its ids, notes and timings; and what may leave. */
#pragma once

#include "workflow/workflow.h"

/* The same for two workflows that act and check alike. With `of_callees`, those count too, and it
 * must be linked. */
char *rv_workflow_fingerprint(const RvWorkflow *workflow, gboolean of_callees);

/* A JSON array of the changes, each with its `change` ("added", "removed" or "changed") and what
 * it `says`. A step's also has its number in `was` and `is`, and the `parts` that differ. */
json_t *rv_workflow_diff(const RvWorkflow *older, const RvWorkflow *newer);

/* Takes out what was typed unseen, and the values of the demonstrations. A step that typed a fixed
 * secret then takes it from the vault. Returns how many do. */
int rv_workflow_strip_secrets(RvWorkflow *workflow);

/* Gives the step at `index` the gesture of `lesson`, a workflow of one step, which it spoils. */
gboolean rv_workflow_reteach(RvWorkflow *workflow, guint index, RvWorkflow *lesson, GError **error);
