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

typedef struct {
    const char *path;
    const char *notation;
    RvType type;
    gboolean may_be_month_first;
    const char *value, *typed; /* or, after a "!", part of the refusal */
} Notation;

static const Notation notations[] = {
    { "/date/as-shown", "DD/MM/YYYY", RV_TYPE_DATE, FALSE, "03/04/2026", "03/04/2026" },
    { "/date/from-iso", "DD/MM/YYYY", RV_TYPE_DATE, FALSE, "2026-04-03", "03/04/2026" },
    { "/date/order-unknown", "DD/MM/YYYY", RV_TYPE_DATE, TRUE, "2026-04-03",
      "!did not tell the day from the month" },
    { "/date/month-first", "DD/MM/YYYY", RV_TYPE_DATE, FALSE, "04/25/2026", "!DD/MM/YYYY" },
    { "/date/not-iso", "YYYY-MM-DD", RV_TYPE_DATE, FALSE, "03/04/2026", "!cannot be told" },
    { "/amount/point", "0,#", RV_TYPE_AMOUNT, FALSE, "87.5", "87,5" },
    { "/amount/thousands", "0,#", RV_TYPE_AMOUNT, FALSE, "1.250", "!thousands or decimals" },
    { "/amount/words", "0,#", RV_TYPE_AMOUNT, FALSE, "gratuit", "gratuit" },
};

static void check_notation(gconstpointer data)
{
    const Notation *c = data;
    g_autoptr(RvWorkflow) workflow = new_workflow();
    RvVariable *variable = rv_workflow_find_variable(workflow, "amount");
    variable->type = c->type;
    variable->notation = g_strdup(c->notation);
    variable->may_be_month_first = c->may_be_month_first;
    g_autofree char *rows = g_strconcat("ipp;amount|48213;", c->value, NULL);
    g_autoptr(RvSheet) sheet = sheet_of(rows);
    g_autoptr(GError) error = NULL;
    g_autoptr(RvBatch) batch = rv_batch_new(workflow, sheet, &error);
    g_autofree char *typed = batch ? rv_batch_text(batch, 0) : NULL;
    if (*c->typed != '!') {
        g_assert_cmpstr(typed, ==, c->typed);
        return;
    }
    g_assert_error(error, RV_ERROR, RV_ERROR_BAD_INPUT);
    assert_contains(error->message, c->typed + 1);
    g_assert_null(strstr(error->message, c->value));
}

/* The amount is typed for each line of a stay. */
static RvWorkflow *new_loop(void)
{
    RvWorkflow *workflow = new_workflow();
    workflow->row_key = g_strdup("stay");
    rv_workflow_get_step(workflow, 1)->repeat = RV_EACH_SUB_ROW;
    return workflow;
}

static const Refusal loop_refusals[] = {
    { "/sub-rows/no-key", "ipp;amount|48213;12", "Missing column: \"stay\"" },
    { "/sub-rows/two-patients", "stay;ipp;amount|A;48213;12|A;51177;3", "but another \"ipp\"" },
    { "/sub-rows/apart", "stay;ipp;amount|A;48213;1|B;51177;2|A;48213;3", "Row 3 (line 4)" },
    { "/sub-rows/blank-key", "stay;ipp;amount|A;48213;1|;48213;2", "Row 2 (line 3)" },
};

static void check_loop_refusal(gconstpointer data)
{
    const Refusal *c = data;
    g_autoptr(RvWorkflow) workflow = new_loop();
    g_autoptr(RvSheet) sheet = sheet_of(c->rows);
    g_autoptr(GError) error = NULL;
    g_assert_null(rv_batch_new(workflow, sheet, &error));
    assert_contains(error->message, c->message);
}

static void test_sub_rows_are_one_row_in_any_order(void)
{
    g_autoptr(RvWorkflow) workflow = new_loop();
    g_autoptr(RvSheet) first = sheet_of("stay;ipp;amount|A;48213;1|A;48213;2|B;51177;3");
    g_autoptr(RvSheet) second = sheet_of("stay;ipp;amount|B;51177;3|A;48213;2|A;48213;1");
    g_autoptr(RvBatch) a = rv_batch_new(workflow, first, NULL);
    g_autoptr(RvBatch) b = rv_batch_new(workflow, second, NULL);
    g_assert_cmpuint(rv_batch_size(a), ==, 2);
    g_assert_cmpuint(rv_batch_number(a, 1), ==, 3);
    g_autofree char *in_first = rv_batch_identity(a, 0);
    g_autofree char *in_second = rv_batch_identity(b, 1);
    g_assert_cmpstr(in_first, ==, in_second);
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

static const Refusal key_refusals[] = {
    { "/key/missing", "ipp;amount|48213;12", "Missing column: \"invoice\"" },
    { "/key/blank", "invoice;ipp;amount|F1;48213;12|;51177;3", "Row 2 (line 3): its key" },
    { "/key/twice", "INVOICE;ipp;amount|F1;48213;12|F2;48213;12|F1;51177;3", "as row 1" },
};

static void check_key_refusal(gconstpointer data)
{
    const Refusal *c = data;
    g_autoptr(RvWorkflow) workflow = new_workflow();
    g_strfreev(workflow->business_key);
    workflow->business_key = g_strsplit("invoice", " ", -1);
    g_autoptr(RvSheet) sheet = sheet_of(c->rows);
    g_autoptr(GError) error = NULL;
    g_assert_null(rv_batch_new(workflow, sheet, &error));
    assert_contains(error->message, c->message);
}

static void test_equal_rows_are_named(void)
{
    g_autoptr(RvWorkflow) workflow = new_workflow();
    g_autoptr(RvSheet) sheet = sheet_of("ipp;amount|48213;12|51177;3|48213;12|48213;12");
    g_autoptr(RvBatch) batch = rv_batch_new(workflow, sheet, NULL);
    static const guint equals[] = { 0, 0, 1, 3 };
    for (guint i = 0; i < G_N_ELEMENTS(equals); i++)
        g_assert_cmpuint(rv_batch_find_equal(batch, i), ==, equals[i]);
}

/* A retry enters what the ledger keeps, so that must be the very same row. */
static void test_identity_gives_its_row_back(void)
{
    static const char *const pieces[] = { "{", "}", "\"", "\\", "#0", "é", "a b", "7", "+" };
    g_autoptr(RvWorkflow) workflow = new_loop();
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (int round = 0; round < 200; round++) {
        g_autoptr(GString) table = g_string_new("Stay;IPP;amount;Réf. interne");
        for (int lines = g_rand_int_range(dice, 1, 5); lines > 0; lines--) {
            g_string_append_printf(table, "|A;48213;%d;", g_rand_int_range(dice, 1, 3));
            for (int count = g_rand_int_range(dice, 0, 4); count > 0; count--)
                g_string_append(table, pieces[g_rand_int_range(dice, 0, G_N_ELEMENTS(pieces))]);
        }
        g_autoptr(RvSheet) sheet = sheet_of(table->str);
        g_autoptr(RvBatch) batch = rv_batch_new(workflow, sheet, NULL);
        g_autofree char *identity = rv_batch_identity(batch, 0);
        g_autoptr(RvSheet) kept = rv_identity_to_sheet(identity, workflow);
        g_autoptr(RvBatch) again = rv_batch_new(workflow, kept, NULL);
        g_autofree char *same = rv_batch_identity(again, 0);
        g_assert_cmpstr(same, ==, identity);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(refusals, check_refusal);
    ADD_CASES(notations, check_notation);
    ADD_CASES(loop_refusals, check_loop_refusal);
    g_test_add_func("/sub-rows/one-row-in-any-order", test_sub_rows_are_one_row_in_any_order);
    ADD_CASES(identities, check_identity);
    ADD_CASES(key_refusals, check_key_refusal);
    g_test_add_func("/equal-rows-are-named", test_equal_rows_are_named);
    g_test_add_func("/identity/gives-its-row-back", test_identity_gives_its_row_back);
    return run_suite();
}
