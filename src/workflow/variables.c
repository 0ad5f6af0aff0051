/* variables.c: a row's value, brought into the notation that the demonstrations' rows had. */
#include "workflow/workflow.h"

RvVariable *rv_workflow_find_variable(const RvWorkflow *workflow, const char *name)
{
    for (guint i = 0; i < workflow->variables->len; i++) {
        RvVariable *variable = g_ptr_array_index(workflow->variables, i);
        if (g_strcmp0(variable->name, name) == 0)
            return variable;
    }
    return NULL;
}

static char *adapt_date(const RvVariable *variable, const char *value, char **fault)
{
    const char *notation = variable->notation;
    g_auto(GStrv) fitting = rv_notations_of(value);
    if (g_strv_contains((const char *const *)fitting, notation))
        return g_strdup(value);
    char *converted = rv_notation_convert(value, RV_ISO_DATE, notation);
    if (converted && !variable->may_be_month_first)
        return converted;
    if (converted)
        *fault = g_strdup_printf(
            "is not written as in the demonstrations, whose dates did not tell the day from the "
            "month. Write it as they did (%s, or the month first)",
            notation);
    else if (variable->is_converted ||
             (fitting[0] && rv_notation_is_of_dates(fitting[0]) && !variable->may_be_month_first))
        *fault = g_strdup_printf("is not a date written as %s, so its day and its month cannot be "
                                 "told for sure",
                                 notation);
    g_free(converted);
    return *fault ? NULL : g_strdup(value);
}

static char *adapt_amount(const RvVariable *variable, const char *value, char **fault)
{
    const char *notation = variable->notation;
    g_auto(GStrv) fitting = rv_notations_of(value);
    if (g_strv_contains((const char *const *)fitting, notation))
        return g_strdup(value);
    char *converted = rv_notation_convert(value, notation, notation);
    if (converted)
        return converted;
    if (fitting[0] && !rv_notation_is_of_dates(fitting[0]))
        *fault = g_strdup_printf("has three digits after a \"%c\", which may be thousands or "
                                 "decimals. Write its decimals after a \"%c\"",
                                 fitting[0][1], notation[1]);
    else if (variable->is_converted)
        *fault = g_strdup("is not an amount");
    return *fault ? NULL : g_strdup(value);
}

const char *rv_variable_find_misfit(const RvVariable *variable, const char *value)
{
    if (variable->type == RV_TYPE_SECRET || !*value)
        return NULL;
    if (rv_is_a_sheets_error(value))
        return "holds a spreadsheet's error, or a number whose last digits it has lost";
    if (variable->type != RV_TYPE_DATE && variable->type != RV_TYPE_AMOUNT)
        return NULL;
    g_auto(GStrv) fitting = rv_notations_of(value);
    gboolean is_a_date = fitting[0] && rv_notation_is_of_dates(fitting[0]);
    if (variable->type == RV_TYPE_AMOUNT)
        return (fitting[0] && !is_a_date) ||
                       g_regex_match_simple("^[-+]?\\d*[.,]?\\d+$", value, 0, 0)
                   ? NULL
                   : "is not an amount, with one mark before its decimals";
    return rv_is_a_day_that_never_was(value) ? "gives a day that does not exist"
           : !is_a_date                      ? "is not a date with its whole year"
                                             : NULL;
}

const char *rv_choice_find(const char *value, GStrv choices)
{
    g_autofree char *wanted = g_utf8_casefold(value, -1);
    for (char **choice = choices; *choice; choice++) {
        g_autofree char *known = g_utf8_casefold(*choice, -1);
        if (g_str_equal(wanted, known))
            return *choice;
    }
    return NULL;
}

char *rv_variable_adapt(const RvVariable *variable, const char *value, char **fault)
{
    *fault = NULL;
    if (variable->choices[0] && !rv_choice_is_among(value, variable->choices)) {
        *fault = g_strdup("decides which steps are taken, and no demonstration had this value");
        return NULL;
    }
    if (!variable->notation || !*value)
        return g_strdup(value);
    return (variable->type == RV_TYPE_DATE ? adapt_date : adapt_amount)(variable, value, fault);
}
