/* learn.c: the stages of learning, in their order. */
#include "learn/pupil.h"

static void take_list(GStrv *list, GStrv from)
{
    if (from)
        rv_texts_replace(list, g_strdupv(from));
}

static RvStep *add_step(RvPupil *pupil, const RvSlot *slot)
{
    const RvGesture *gesture = rv_slot_get_gesture(slot);
    RvStep *step = rv_workflow_add_step(pupil->workflow, gesture->action);
    step->guard.column = g_strdup(slot->guard.column);
    step->guard.occasion = slot->guard.occasion;
    take_list(&step->guard.values, slot->guard.values);
    take_list(&step->guard.screen, slot->guard.screen);
    step->repeat = slot->repeat;
    step->button = gesture->button;
    step->times = MAX(1, gesture->times);
    step->modifiers = gesture->modifiers;
    step->notches_x = gesture->notches_x;
    step->notches_y = gesture->notches_y;
    step->chord = step->action == RV_ACTION_KEY ? g_strdup(gesture->text->str) : NULL;
    for (guint d = 0; d < pupil->count; d++)
        g_array_set_size(pupil->demonstrations[d].typed, pupil->workflow->steps->len);
    return step;
}

static void learn_step(RvPupil *pupil, guint index, RvAtlas *atlas, GHashTable *openers)
{
    const RvSlot *slot = rv_pupil_get_slot(pupil, index);
    g_autoptr(GArray) showings = rv_pupil_showings(pupil, slot);
    RvStep *step = add_step(pupil, slot);
    step->ticking = rv_learn_ticking(showings);
    RvTargetUse use = step->ticking ? RV_USE_TICK : rv_learn_use(pupil, index);
    if (step->action == RV_ACTION_TYPE)
        rv_learn_typing(pupil, slot, showings, step);
    else if (step->action == RV_ACTION_READ)
        rv_learn_reading(pupil, showings, step);
    else if (step->action != RV_ACTION_KEY)
        rv_learn_target(pupil, showings, use, step);
    if (pupil->error)
        return;
    g_autoptr(GArray) direct = rv_learn_direct_showings(pupil, index, showings);
    rv_learn_effect(pupil, direct, step);
    rv_learn_rejoining(pupil, index, step);
    rv_learn_durations(pupil, showings, step);
    rv_atlas_place(atlas, direct, step);
    if (use == RV_USE_FIELD || rv_learn_opens_menu(showings, step))
        g_hash_table_add(openers, step);
}

static void see_home(RvPupil *pupil)
{
    for (guint end = 0; end < 2; end++) {
        for (guint d = 0; d < pupil->count; d++) {
            const GArray *gestures = pupil->demonstrations[d].gestures;
            const char *picture = end ? g_array_index(gestures, RvGesture, gestures->len - 1).late
                                      : g_array_index(gestures, RvGesture, 0).calm;
            g_ptr_array_add(pupil->home, rv_state_ref(rv_pupil_see(pupil, picture)));
        }
    }
}

static void learn_steps(RvPupil *pupil)
{
    if (pupil->slots->len == 0) {
        rv_pupil_fail(pupil, "The demonstrations hold no click and no key. Record the task again.");
        return;
    }
    g_autoptr(RvAtlas) atlas = rv_atlas_new(pupil);
    rv_pupil_lend_cells(pupil, FALSE);
    g_autoptr(GHashTable) openers = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < pupil->slots->len && !pupil->error; i++) {
        rv_learn_watch_columns(pupil, i);
        learn_step(pupil, i, atlas, openers);
        rv_pupil_turn_page(pupil);
    }
    if (pupil->error)
        return;
    rv_learn_watch_columns(pupil, pupil->slots->len);
    rv_atlas_merge(atlas);
    rv_learn_writes(pupil->workflow, openers);
    rv_learn_sighted_columns(pupil);
    rv_learn_variable_list(pupil);
    rv_learn_lists(pupil->workflow);
    guint stray = rv_workflow_find_stray_cell(pupil->workflow);
    if (stray)
        rv_pupil_fail(pupil,
                      "Step %u uses a cell of the table, but is not repeated for each of its "
                      "lines. Give that value as a column of --data, or read it out on its own.",
                      stray);
    const RvStep *last = rv_workflow_get_step(pupil->workflow, pupil->workflow->steps->len - 1);
    if (last->action != RV_ACTION_TYPE && last->possible_write &&
        last->effect.change == RV_CHANGE_NONE)
        rv_pupil_note(
            pupil,
            "The last step changed nothing on the screen, so a run cannot see that it worked.");
}

static void clear_slot(gpointer data)
{
    RvSlot *slot = data;
    g_free(slot->gestures);
    g_free(slot->guard.column);
    g_strfreev(slot->guard.values);
    g_strfreev(slot->guard.screen);
}

static void clear_pupil(RvPupil *pupil)
{
    g_clear_pointer(&pupil->joined, rv_sheet_free);
    g_ptr_array_unref(pupil->home);
    g_clear_pointer(&pupil->parts, g_ptr_array_unref);
    g_array_unref(pupil->slots);
    g_clear_pointer(&pupil->sightings, g_array_unref);
    g_ptr_array_unref(pupil->furniture);
    g_hash_table_unref(pupil->states);
    g_hash_table_unref(pupil->old);
    for (guint d = 0; d < pupil->count; d++) {
        g_array_unref(pupil->demonstrations[d].gestures);
        g_hash_table_unref(pupil->demonstrations[d].values);
        g_array_unref(pupil->demonstrations[d].typed);
        g_array_unref(pupil->demonstrations[d].fields);
        g_array_unref(pupil->demonstrations[d].chosen);
    }
    g_free(pupil->demonstrations);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RvPupil, clear_pupil)

static GHashTable *new_states(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)rv_state_unref);
}

RvWorkflow *rv_learn(const RvLearnInput *input, GError **error)
{
    guint count = input->sessions->len;
    if (count == 0) {
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                    "\"%s\" has no demonstration. Show the task with \"rpav record\" first.",
                    input->name);
        return NULL;
    }
    g_autoptr(RvWorkflow) workflow = rv_workflow_new(input->name);
    workflow->demonstrations = (int)count;
    g_auto(RvPupil) pupil = { .input = input,
                              .rows = input->rows,
                              .workflow = workflow,
                              .home =
                                  g_ptr_array_new_with_free_func((GDestroyNotify)rv_state_unref),
                              .slots = g_array_new(FALSE, FALSE, sizeof(RvSlot)),
                              .furniture = g_ptr_array_new_with_free_func(g_free),
                              .states = new_states(),
                              .old = new_states() };
    g_array_set_clear_func(pupil.slots, clear_slot);
    void (*const stages[])(RvPupil *) = { rv_learn_casting,   see_home,
                                          rv_learn_alignment, rv_learn_repeated_slots,
                                          rv_learn_detours,   rv_learn_commands,
                                          learn_steps,        rv_learn_errors };
    for (gsize i = 0; i < G_N_ELEMENTS(stages) && !pupil.error; i++)
        stages[i](&pupil);
    if (!pupil.error)
        return g_steal_pointer(&workflow);
    g_propagate_error(error, pupil.error);
    return NULL;
}
