#include "run/batch.h"
#include "support/suite.h"

/* Chooses the line that holds {ipp}, and types {amount}. */
static RvWorkflow *new_workflow(void)
{
    RvWorkflow *workflow = rv_workflow_new("invoices");
    rv_workflow_add_variable(workflow, "ipp");
    rv_workflow_add_variable(workflow, "amount");
    RvTarget *line = rv_target_new(RV_TARGET_LINE);
    g_array_append_vals(line->keys, &(RvKey){ g_strdup("{ipp}") }, 1);
    rv_workflow_add_step(workflow, RV_ACTION_CLICK)->target = line;
    rv_workflow_add_step(workflow, RV_ACTION_TYPE)->typing.text.pattern = g_strdup("{amount}");
    return workflow;
}

typedef struct {
    const char *path, *rows, *message;
} Refusal;

static const Refusal refusals[] = {
    { "/refuses/missing-column", "ipp;total|48213;12", "Missing column: \"amount\"" },
    { "/refuses/no-sheet", NULL, "Missing column: \"ipp\", \"amount\"" },
    { "/refuses/no-row", "ipp;amount", "no row" },
    { "/refuses/line-break", "ipp;amount|48213;12|51177;1\n2", "Row 2 (line 3): \"amount\"" },
    { "/refuses/tab", "ipp;amount|48213;1\t2", "Row 1 (line 2): \"amount\"" },
    { "/refuses/blank-key", "ipp;amount|48213;12|;12", "Row 2 (line 3): \"ipp\" is blank" },
    { "/refuses/key-of-signs", "ipp;amount|-;12", "\"ipp\" is blank" },
};

static void check_refusal(gconstpointer data)
{
    const Refusal *c = data;
    g_autoptr(RvWorkflow) workflow = new_workflow();
    g_autoptr(RvSheet) sheet = c->rows ? sheet_of(c->rows) : NULL;
    g_autoptr(GError) error = NULL;
    g_assert_null(rv_batch_new(workflow, sheet, &error));
    g_assert_error(error, RV_ERROR, RV_ERROR_BAD_INPUT);
    assert_contains(error->message, c->message);
}

static char *last_identity(const char *rows)
{
    g_autoptr(RvWorkflow) workflow = new_workflow();
    g_autoptr(RvSheet) sheet = sheet_of(rows);
    g_autoptr(RvBatch) batch = rv_batch_new(workflow, sheet, NULL);
    g_assert_nonnull(batch);
    return rv_batch_identity(batch, rv_batch_size(batch) - 1);
}

typedef struct {
    const char *path, *rows;
    gboolean same;
} Identity;

static const Identity identities[] = {
    { "/identity/survives-new-rows", "ipp;amount|51177;|48213;12", TRUE },
    { "/identity/survives-moved-columns", "AMOUNT;IPP|12;48213", TRUE },
    { "/identity/survives-blank-column", "ipp;amount;note|48213;12;", TRUE },
    { "/identity/counts-unused-column", "ipp;amount;invoice|48213;12;F1", FALSE },
    { "/identity/counts-copies", "ipp;amount|48213;12|48213;12", FALSE },
    { "/identity/keeps-cells-apart", "ipp;amount|482131;2", FALSE },
};

static void check_identity(gconstpointer data)
{
    const Identity *c = data;
    g_autofree char *first = last_identity("ipp;amount|48213;12");
    g_autofree char *other = last_identity(c->rows);
    g_assert_cmpint(g_str_equal(first, other), ==, c->same);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(refusals, check_refusal);
    ADD_CASES(identities, check_identity);
    return run_suite();
}
