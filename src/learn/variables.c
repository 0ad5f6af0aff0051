/* variables.c: lists the variables that a workflow needs, each with its type, and says what is odd
 * about the columns. */
#include "learn/pupil.h"

#include <string.h>

static gboolean all_are_written_as(const RvPupil *pupil, const char *name, const char *notation)
{
    for (guint d = 0; d < pupil->count; d++) {
        g_auto(GStrv) fitting = rv_notations_of(rv_pupil_value(pupil, d, name));
        if (*rv_pupil_value(pupil, d, name) &&
            !g_strv_contains((const char *const *)fitting, notation))
            return FALSE;
    }
    return TRUE;
}

/* A whole number may be anything, so it takes decimals to tell an amount. */
static void learn_notation(const RvPupil *pupil, RvVariable *variable)
{
    for (guint d = 0; d < pupil->count; d++) {
        const char *value = rv_pupil_value(pupil, d, variable->name);
        g_auto(GStrv) fitting = rv_notations_of(value);
        for (char **notation = fitting; *notation && strpbrk(value, ",./-"); notation++) {
            gboolean is_date = rv_notation_is_of_dates(*notation);
            if (!all_are_written_as(pupil, variable->name, *notation) ||
                (!is_date && !strpbrk(value, ",.")))
                continue;
            if (!variable->notation)
                variable->notation = g_strdup(*notation);
            variable->may_be_month_first |= is_date && !g_str_equal(variable->notation, *notation);
        }
    }
}

static void learn_conversion(const RvStep *step, RvVariable *variable)
{
    g_auto(GStrv) patterns = rv_step_patterns(step);
    for (char **pattern = patterns; *pattern && !variable->is_converted; pattern++) {
        variable->notation = rv_pattern_notation_of(*pattern, variable->name);
        variable->is_converted = variable->notation != NULL;
    }
}

/* One word, with a digit in it; but a short number is more likely a count, or whole euros. */
static gboolean are_codes(const RvPupil *pupil, const char *name)
{
    enum { LONGEST_COUNT = 4 };
    gboolean any = FALSE;
    for (guint d = 0; d < pupil->count; d++) {
        const char *value = rv_pupil_value(pupil, d, name);
        if (*value && (strchr(value, ' ') || !strpbrk(value, "0123456789")))
            return FALSE;
        any |= strlen(value) > LONGEST_COUNT || value[strspn(value, "0123456789")] != '\0';
    }
    return any;
}

static void learn_choices(const RvPupil *pupil, RvVariable *variable)
{
    g_autoptr(GPtrArray) choices = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (guint d = 0; d < pupil->count; d++)
        if (!rv_choice_is_among(rv_pupil_value(pupil, d, variable->name), (GStrv)choices->pdata))
            g_ptr_array_add(choices, g_strdup(rv_pupil_value(pupil, d, variable->name)));
    rv_texts_replace(&variable->choices, (GStrv)g_ptr_array_steal(choices, NULL));
}

static void learn_type(const RvPupil *pupil, RvVariable *variable)
{
    gboolean is_hidden = FALSE;
    gboolean is_typed = FALSE;
    gboolean is_clicked = FALSE;
    for (guint i = 0; i < pupil->workflow->steps->len; i++) {
        const RvStep *step = rv_workflow_get_step(pupil->workflow, i);
        g_auto(GStrv) names = rv_step_variables(step);
        gboolean uses = g_strv_contains((const char *const *)names, variable->name);
        is_typed |= uses && !step->target;
        is_hidden |= uses && !step->target && step->typing.shown == RV_SHOWN_HIDDEN;
        is_clicked |= uses && step->target;
        learn_conversion(step, variable);
        GStrv values = step->guard.values;
        if (g_strcmp0(step->guard.column, variable->name) == 0 && values[0] &&
            (*values[0] || values[1]))
            learn_choices(pupil, variable);
    }
    if (!is_hidden)
        learn_notation(pupil, variable);
    if (variable->notation)
        variable->type =
            rv_notation_is_of_dates(variable->notation) ? RV_TYPE_DATE : RV_TYPE_AMOUNT;
    else if (is_hidden)
        variable->type = RV_TYPE_SECRET;
    else if (!variable->choices[0] && are_codes(pupil, variable->name))
        variable->type = RV_TYPE_IDENTIFIER;
    else if (variable->choices[0] || (is_clicked && !is_typed))
        variable->type = RV_TYPE_CHOICE;
}

static RvVariable *list_variable(RvPupil *pupil, const char *name)
{
    RvVariable *variable = rv_workflow_find_variable(pupil->workflow, name);
    if (variable)
        return variable;
    variable = rv_workflow_add_variable(pupil->workflow, name);
    learn_type(pupil, variable);
    variable->is_read = rv_pupil_is_cell(pupil, name);
    if (pupil->count == 1 && !pupil->rows)
        variable->as_shown = g_strdup(rv_pupil_value(pupil, 0, name));
    return variable;
}

static void list_variables_of(RvPupil *pupil, const RvStep *step, guint number)
{
    const RvSheet *rows = pupil->rows;
    g_auto(GStrv) names = rv_step_variables(step);
    for (char **name = names; *name; name++) {
        if (rows && !rv_workflow_find_variable(pupil->workflow, *name) &&
            !g_strv_contains((const char *const *)rows->columns, *name))
            rv_pupil_note(pupil,
                          "What step %u types differs between demonstrations, and no column holds "
                          "it. A run will need a column \"%s\".",
                          number, *name);
        list_variable(pupil, *name);
    }
    if (step->action == RV_ACTION_TYPE && step->typing.shown == RV_SHOWN_HIDDEN && names[0])
        rv_pupil_note(pupil, "What step %u types does not show as text, so it cannot be read back.",
                      number);
    g_auto(GStrv) checked = rv_step_checked(step);
    for (char **name = checked; *name; name++)
        list_variable(pupil, *name);
    if (step->guard.column)
        list_variable(pupil, step->guard.column);
    if (!step->reading.name || rv_workflow_find_variable(pupil->workflow, step->reading.name))
        return;
    RvVariable *variable = list_variable(pupil, step->reading.name);
    variable->is_read = TRUE;
    variable->type = step->reading.headings[0] ? RV_TYPE_TABLE : variable->type;
    g_clear_pointer(&variable->as_shown, g_free);
}

static gboolean hold_the_same(const RvPupil *pupil, const char *a, const char *b)
{
    for (guint d = 0; d < pupil->count; d++)
        if (!g_str_equal(rv_pupil_value(pupil, d, a), rv_pupil_value(pupil, d, b)))
            return FALSE;
    return TRUE;
}

static void note_columns(RvPupil *pupil, GStrv columns)
{
    const RvWorkflow *workflow = pupil->workflow;
    gboolean uses_any = FALSE;
    for (char **column = columns; *column; column++) {
        if (!rv_workflow_find_variable(workflow, *column)) {
            if (g_strcmp0(*column, workflow->row_key) != 0 && !rv_pupil_is_cell(pupil, *column))
                rv_pupil_note(pupil,
                              "The column \"%s\" is not used: its values were not typed, clicked "
                              "or shown in each demonstration.",
                              *column);
            continue;
        }
        uses_any = TRUE;
        for (char **other = columns; *other; other++)
            if (other != column &&
                (other > column || !rv_workflow_find_variable(workflow, *other)) &&
                hold_the_same(pupil, *column, *other))
                rv_pupil_note(pupil,
                              "The columns \"%s\" and \"%s\" hold the same values, and may have "
                              "been mixed up. Record a demonstration where they differ.",
                              *column, *other);
    }
    if (!uses_any)
        rv_pupil_fail(pupil,
                      "The rows match no demonstration: from step 1 to step %u, demonstration 1 "
                      "types and clicks no value of row 1. Give the rows that were entered.",
                      workflow->steps->len);
}

void rv_learn_variable_list(RvPupil *pupil)
{
    for (guint i = 0; i < pupil->workflow->steps->len; i++)
        list_variables_of(pupil, rv_workflow_get_step(pupil->workflow, i), i + 1);
    if (pupil->rows)
        note_columns(pupil, pupil->rows->columns);
}
