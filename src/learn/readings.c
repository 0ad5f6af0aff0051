/* readings.c: the values that a task gets from the screen, or only checks there. */
#include "learn/pupil.h"

#include <string.h>

/* Letters and digits: a shorter value shows by chance too often. */
enum { SHORTEST_VALUE = 3 };

/* Where a column's values first show, before any step has used them. */
typedef struct {
    const char *column;
    guint index; /* of the step that they show before */
    RvReadout readout;
    gboolean is_readable;
    gboolean is_typed; /* it shows in a field that was filled from another column */
} Sighting;

static void clear_sighting(gpointer sighting)
{
    rv_readout_clear(&((Sighting *)sighting)->readout);
}

static const char *column_holding(const RvPupil *pupil, const GArray *showings, char **texts)
{
    const RvSheet *rows = pupil->rows;
    for (char **column = rows ? rows->columns : NULL; column && *column; column++) {
        gboolean holds = TRUE;
        for (guint i = 0; i < showings->len; i++)
            holds &= g_str_equal(
                texts[i],
                g_hash_table_lookup(g_array_index(showings, RvShowing, i).demonstration->values,
                                    *column));
        if (holds)
            return *column;
    }
    return NULL;
}

static gboolean learn_value(RvPupil *pupil, const GArray *showings, RvReadingOut *reading)
{
    g_autofree RvReadExample *examples = g_new0(RvReadExample, showings->len);
    for (guint i = 0; i < showings->len; i++) {
        const RvShowing *showing = &g_array_index(showings, RvShowing, i);
        examples[i] = (RvReadExample){ showing->before, showing->point, NULL,
                                       showing->demonstration->values };
    }
    RvReadout *value = &reading->value;
    if (!rv_readout_teach(examples, showings->len, value))
        return FALSE;
    g_auto(GStrv) texts = g_new0(char *, showings->len + 1);
    reading->is_fresh = TRUE;
    for (guint i = 0; i < showings->len; i++) {
        texts[i] = rv_readout_read(value, examples[i].state);
        reading->is_fresh &= i == 0 || !g_str_equal(texts[i], texts[0]);
    }
    const char *column = column_holding(pupil, showings, texts);
    reading->name = column ? g_strdup(column)
                           : rv_learn_variable(pupil, showings, (const char *const *)texts,
                                               value->before ? value->before : value->label);
    return TRUE;
}

static gboolean learn_table(RvPupil *pupil, const GArray *showings, RvReadingOut *reading)
{
    const RvShowing *first = &g_array_index(showings, RvShowing, 0);
    g_auto(GStrv) headings = rv_table_headings(first->before, first->point);
    for (guint i = 0; i < showings->len; i++) {
        if (!headings)
            return FALSE;
        g_auto(RvTableView) view =
            rv_table_read(headings, g_array_index(showings, RvShowing, i).before, 0);
        if (view.verdict == RV_TABLE_ABSENT)
            return FALSE;
    }
    rv_texts_replace(&reading->headings, g_steal_pointer(&headings));
    g_autoptr(GArray) none = g_array_new(FALSE, FALSE, sizeof(RvShowing));
    reading->name = rv_learn_variable(pupil, none, NULL, "table");
    reading->gives_sub_rows = first->gesture->gives_sub_rows;
    if (reading->gives_sub_rows)
        rv_pupil_lend_cells(pupil, TRUE);
    else
        rv_pupil_note(pupil,
                      "The table of step %u goes only into the report: no gestures were seen to "
                      "repeat for each of its lines, so no step enters its cells.",
                      pupil->workflow->steps->len);
    return TRUE;
}

void rv_learn_reading(RvPupil *pupil, const GArray *showings, RvStep *step)
{
    const RvGesture *gesture = g_array_index(showings, RvShowing, 0).gesture;
    gboolean is_table = g_str_equal(gesture->text->str, RV_TABLE_HOT_KEY);
    if (!(is_table ? learn_table : learn_value)(pupil, showings, &step->reading))
        rv_pupil_fail(pupil,
                      "Step %u (gesture %d.%d) is to read something out, and %s. Point at it, then "
                      "press the hot key.",
                      pupil->workflow->steps->len, gesture->demonstration, gesture->number,
                      is_table ? "no line of headings is under the pointer in each demonstration"
                               : "no value that a label or fixed words tell apart is under the "
                                 "pointer in each demonstration");
}

static gboolean is_telling(const RvPupil *pupil, const char *column)
{
    const char *first = rv_pupil_value(pupil, 0, column);
    gboolean varies = pupil->demonstrations[pupil->count - 1].row == 0;
    for (guint d = 0; d < pupil->count; d++) {
        const char *value = rv_pupil_value(pupil, d, column);
        g_autofree char *folded = rv_text_fold(value);
        if (strlen(folded) < SHORTEST_VALUE)
            return FALSE;
        varies |= !g_str_equal(value, first);
    }
    return varies;
}

static void watch_column(RvPupil *pupil, guint index, const char *column)
{
    for (guint i = 0; i < pupil->sightings->len; i++)
        if (g_array_index(pupil->sightings, Sighting, i).column == column)
            return;
    g_autofree RvReadExample *examples = g_new0(RvReadExample, pupil->count);
    Sighting sighting = { column, index };
    for (guint d = 0; d < pupil->count; d++) {
        RvValues *row = pupil->demonstrations[d].values;
        const char *value = g_hash_table_lookup(row, column);
        RvScreenState *state = rv_pupil_see_from(pupil, index, d);
        g_autoptr(GArray) found = rv_value_find_elsewhere(state, value, NULL);
        if (found->len == 0)
            return;
        examples[d] =
            (RvReadExample){ state, rv_box_centre(g_array_index(found, RvBox, 0)), value, row };
        sighting.is_typed |=
            rv_typed_is_in(state, g_array_index(found, RvBox, 0), pupil->demonstrations[d].fields);
    }
    sighting.is_readable = rv_readout_teach(examples, pupil->count, &sighting.readout);
    g_array_append_val(pupil->sightings, sighting);
}

void rv_learn_watch_columns(RvPupil *pupil, guint index)
{
    if (!pupil->sightings) {
        pupil->sightings = g_array_new(FALSE, FALSE, sizeof(Sighting));
        g_array_set_clear_func(pupil->sightings, clear_sighting);
    }
    const RvSlot *slot = rv_pupil_get_slot(pupil, index);
    if (!pupil->rows || (slot && !rv_slot_is_in_all(pupil, slot)))
        return;
    for (char **column = pupil->rows->columns; *column; column++)
        if (!rv_learn_first_use(pupil->workflow, *column) && !rv_pupil_is_cell(pupil, *column) &&
            is_telling(pupil, *column))
            watch_column(pupil, index, *column);
}

/* Whether the task's last write, or one after a value was typed, comes before that step. */
static gboolean is_after_saving(const RvWorkflow *workflow, guint index)
{
    gboolean has_typed = FALSE;
    gboolean has_written = FALSE;
    for (guint i = 0; i < workflow->steps->len; i++) {
        const RvStep *step = rv_workflow_get_step(workflow, i);
        has_typed |= step->action == RV_ACTION_TYPE;
        if (step->possible_write && (has_typed || i >= index))
            return i < index;
        has_written |= step->possible_write;
    }
    return has_written;
}

static gboolean has_write_from(const RvWorkflow *workflow, guint index)
{
    for (; index < workflow->steps->len; index++)
        if (rv_workflow_get_step(workflow, index)->possible_write)
            return TRUE;
    return FALSE;
}

/* On the step that brings the value up or, if that has no effect in every row, on the next. */
static void add_check(const RvWorkflow *workflow, const Sighting *sighting)
{
    RvStep *cause = rv_workflow_get_step(workflow, sighting->index - 1);
    RvStep *next = rv_workflow_get_step(workflow, sighting->index);
    gboolean has_effect = !cause->guard.column && !cause->guard.occasion &&
                          (cause->action == RV_ACTION_CLICK || cause->action == RV_ACTION_KEY);
    /* What scrolling brings into view is there by chance. */
    if (sighting->is_typed || cause->action == RV_ACTION_SCROLL || (!has_effect && !next))
        return;
    rv_texts_append(has_effect ? &cause->effect.shows : &next->checks,
                    rv_pattern_for(sighting->column, NULL, NULL));
}

static void insert_reading(RvWorkflow *workflow, Sighting *sighting)
{
    const RvStep *previous = rv_workflow_get_step(workflow, sighting->index - 1);
    const RvStep *next = rv_workflow_get_step(workflow, sighting->index);
    RvStep *step = rv_workflow_add_step(workflow, RV_ACTION_READ);
    step->from = g_strdup(next ? next->from : previous->to);
    step->to = g_strdup(step->from);
    step->repeat = previous->repeat && next && next->repeat ? RV_EACH_SUB_ROW : RV_ONCE;
    step->reading.name = g_strdup(sighting->column);
    step->reading.value = sighting->readout;
    step->reading.is_fresh = TRUE;
    sighting->readout = (RvReadout){ 0 };
    g_ptr_array_steal_index(workflow->steps, workflow->steps->len - 1);
    g_ptr_array_insert(workflow->steps, (int)sighting->index, step);
}

void rv_learn_sighted_columns(RvPupil *pupil)
{
    RvWorkflow *workflow = pupil->workflow;
    for (guint i = 0; i < workflow->steps->len; i++)
        rv_workflow_get_step(workflow, i)->reading.is_fresh &= is_after_saving(workflow, i);
    for (guint i = pupil->sightings->len; i-- > 0;) {
        Sighting *sighting = &g_array_index(pupil->sightings, Sighting, i);
        const RvStep *use = rv_learn_first_use(workflow, sighting->column);
        gboolean is_result = is_after_saving(workflow, sighting->index);
        if (is_result && sighting->is_readable &&
            (!use || (use->action == RV_ACTION_TYPE && !use->guard.column)))
            insert_reading(workflow, sighting);
        else if (!use && sighting->index > 0 &&
                 (!is_result || has_write_from(workflow, sighting->index)))
            add_check(workflow, sighting);
    }
}
