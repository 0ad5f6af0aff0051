/* A workflow's JSON. What is taken can be stored, and comes back the same. */
#include "fuzz.h"
#include "workflow/workflow.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(json_t) document = as_json(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(RvWorkflow) workflow = rv_workflow_from_json(document, &error);
    if (!check_outcome(workflow != NULL, error))
        return 0;
    g_autoptr(json_t) written = rv_workflow_to_json(workflow);
    g_autoptr(RvWorkflow) again = rv_workflow_from_json(written, &error);
    g_assert_no_error(error);
    g_autoptr(json_t) rewritten = rv_workflow_to_json(again);
    g_assert_true(json_equal(written, rewritten));
    return 0;
}
