#include "learn/pupil.h"

/* A task of one row has tens; lining up two demonstrations costs the product of their lengths. */
enum { MOST_GESTURES = 2000 };

static RvFramePoint drop_point(const RvShowing *showing)
{
    return rv_desktop_point_to_frame(showing->gesture->to,
                                     rv_frame_origin(rv_state_get_frame(showing->before)));
}

static RvTarget *teach(const GArray *showings, RvTargetUse use, gboolean where_dropped)
{
    g_autofree RvExample *examples = g_new(RvExample, showings->len);
    for (guint i = 0; i < showings->len; i++) {
        const RvShowing *showing = &g_array_index(showings, RvShowing, i);
        examples[i] =
            (RvExample){ showing->calm, where_dropped ? drop_point(showing) : showing->point,
                         showing->demonstration->values, showing->demonstration->fields,
                         showing->demonstration->chosen };
    }
    return rv_target_teach(examples, showings->len, use);
}

/* Without a spreadsheet, different texts clicked at one step are a variable's values. */
static gboolean name_clicked_texts(RvPupil *pupil, const GArray *showings)
{
    g_autofree const char **texts = g_new(const char *, showings->len);
    for (guint i = 0; i < showings->len; i++) {
        const RvShowing *showing = &g_array_index(showings, RvShowing, i);
        const RvMark *mark = rv_mark_under(showing->calm, showing->point);
        if (!mark || mark->is_icon)
            return FALSE;
        texts[i] = rv_state_read(showing->calm, mark, 0)->text;
    }
    g_free(rv_learn_variable(pupil, showings, texts, "choice"));
    return TRUE;
}

static RvTargetUse use_of(RvPupil *pupil, guint index)
{
    const RvSlot *slots = (const RvSlot *)pupil->slots->data;
    if (rv_slot_get_gesture(&slots[index])->action == RV_ACTION_SCROLL)
        return RV_USE_AREA;
    for (guint i = index + 1; i < pupil->slots->len && i <= index + 2; i++) {
        RvAction action = rv_slot_get_gesture(&slots[i])->action;
        if (action == RV_ACTION_TYPE)
            return rv_learn_is_click_into_field(pupil, &slots[index], &slots[i]) ? RV_USE_FIELD
                                                                                 : RV_USE_EDIT;
        if (action != RV_ACTION_KEY)
            break;
    }
    return RV_USE_PRESS;
}

static void remember_place(const GArray *showings, const RvTarget *target)
{
    for (guint i = 0; i < showings->len; i++) {
        const RvShowing *showing = &g_array_index(showings, RvShowing, i);
        RvDemonstration *demonstration = showing->demonstration;
        RvPlace place;
        if (!rv_showing_locate(showing, target, &place))
            continue;
        if (target->kind == RV_TARGET_LINE)
            rv_line_add_keys(target, showing->calm, demonstration->values, &place,
                             demonstration->chosen);
        else if (!rv_box_is_empty(target->field))
            g_array_append_val(demonstration->fields, place.box);
    }
}

static void refuse_target(RvPupil *pupil)
{
    guint number = pupil->workflow->steps->len;
    const RvStep *previous = rv_workflow_get_step(pupil->workflow, number - 2);
    g_autofree char *words = previous ? rv_step_describe(previous) : NULL;
    rv_pupil_fail(
        pupil,
        "Step %u (%s%s) cannot be learned: nothing on the screen or in the rows tells where "
        "to point in each demonstration. If it chooses a line, give a column with a text of "
        "that line, and one row for each demonstration, in their order.",
        number, words ? "after: " : "the first", words ? words : "");
}

static void learn_target(RvPupil *pupil, const GArray *showings, RvTargetUse use, RvStep *step)
{
    step->target = teach(showings, use, FALSE);
    if (!step->target && !pupil->input->rows && name_clicked_texts(pupil, showings))
        step->target = teach(showings, use, FALSE);
    if (step->action == RV_ACTION_DRAG)
        step->destination = teach(showings, RV_USE_PRESS, TRUE);
    if (!step->target || (step->action == RV_ACTION_DRAG && !step->destination))
        refuse_target(pupil);
    else
        remember_place(showings, step->target);
}

/* Around a list that is scrolled there is mostly its own data: what heads it says where it is. */
static void anchor_scroll_on_list(const RvPupil *pupil, const RvShowing *showing,
                                  const RvTarget *line)
{
    guint index = pupil->workflow->steps->len - 2;
    const RvStep *scroll = rv_workflow_get_step(pupil->workflow, index);
    if (!scroll || scroll->action != RV_ACTION_SCROLL || line->kind != RV_TARGET_LINE ||
        line->anchors->len == 0)
        return;
    const RvGesture *wheel = g_array_index(pupil->slots, RvSlot, index)
                                 .gestures[showing->demonstration - pupil->demonstrations];
    RvDesktopPoint click = showing->gesture->at;
    RvDesktopPoint turned = wheel ? wheel->at : click;
    g_array_set_size(scroll->target->anchors, 0);
    for (guint i = 0; i < line->anchors->len; i++) {
        RvAnchor anchor = g_array_index(line->anchors, RvAnchor, i);
        anchor.text = g_strdup(anchor.text);
        anchor.box = rv_box_shift(anchor.box, click.x - turned.x, click.y - turned.y);
        g_array_append_val(scroll->target->anchors, anchor);
    }
}

static void learn_step(RvPupil *pupil, guint index, RvAtlas *atlas, GHashTable *openers)
{
    const RvSlot *slot = &g_array_index(pupil->slots, RvSlot, index);
    const RvGesture *gesture = rv_slot_get_gesture(slot);
    g_autoptr(GArray) showings = rv_pupil_showings(pupil, slot);
    RvStep *step = rv_workflow_add_step(pupil->workflow, gesture->action);
    step->when = g_strdup(slot->when);
    step->optional = slot->optional;
    step->button = gesture->button;
    step->times = MAX(1, gesture->times);
    step->modifiers = gesture->modifiers;
    step->notches_x = gesture->notches_x;
    step->notches_y = gesture->notches_y;
    for (guint d = 0; d < pupil->count; d++)
        g_array_set_size(pupil->demonstrations[d].typed, index + 1);

    step->ticking = rv_learn_ticking(showings);
    RvTargetUse use = step->ticking ? RV_USE_EDIT : use_of(pupil, index);
    if (step->action == RV_ACTION_KEY)
        step->chord = g_strdup(gesture->text->str);
    else if (step->action == RV_ACTION_TYPE)
        rv_learn_typing(pupil, slot, showings, step);
    else
        learn_target(pupil, showings, use, step);
    if (pupil->error)
        return;
    if (step->target)
        anchor_scroll_on_list(pupil, &g_array_index(showings, RvShowing, 0), step->target);
    rv_learn_effect(pupil, showings, step);
    rv_atlas_place(atlas, showings, step);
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
    g_autoptr(GHashTable) openers = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < pupil->slots->len && !pupil->error; i++) {
        learn_step(pupil, i, atlas, openers);
        rv_pupil_turn_page(pupil);
    }
    if (pupil->error)
        return;
    rv_learn_writes(pupil->workflow, openers);
    rv_learn_variable_list(pupil);
    const RvStep *last = rv_workflow_get_step(pupil->workflow, pupil->workflow->steps->len - 1);
    if (last->action != RV_ACTION_TYPE && last->possible_write &&
        last->effect.change == RV_CHANGE_NONE)
        rv_pupil_note(
            pupil,
            "The last step changed nothing on the screen, so a run cannot see that it worked.");
}

static void open_demonstration(RvPupil *pupil, guint d)
{
    RvDemonstration *demonstration = &pupil->demonstrations[d];
    *demonstration =
        (RvDemonstration){ rv_gestures_from(g_ptr_array_index(pupil->input->sessions, d)),
                           rv_values_new(), rv_typed_texts_new(),
                           g_array_new(FALSE, TRUE, sizeof(RvBox)),
                           g_array_new(FALSE, TRUE, sizeof(RvBox)) };
    const RvSheet *rows = pupil->input->rows;
    for (guint c = 0; rows && rows->columns[c]; c++)
        g_hash_table_insert(demonstration->values, g_strdup(rows->columns[c]),
                            g_strdup(((RvRow *)g_ptr_array_index(rows->rows, d))->cells[c]));
    if (demonstration->gestures->len == 0 || demonstration->gestures->len > MOST_GESTURES)
        rv_pupil_fail(
            pupil,
            "Demonstration %u has %u gestures, and must have from 1 to %d. Remove it with "
            "\"rpav forget\" and record one row of the task.",
            d + 1, demonstration->gestures->len, MOST_GESTURES);
}

static void clear_slot(gpointer data)
{
    RvSlot *slot = data;
    g_free(slot->gestures);
    g_free(slot->when);
}

static void clear_pupil(RvPupil *pupil)
{
    g_ptr_array_unref(pupil->home);
    g_clear_pointer(&pupil->parts, g_ptr_array_unref);
    g_array_unref(pupil->slots);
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
    if (input->rows && input->rows->rows->len != count) {
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                    "The file has %u row(s), and \"%s\" has %u demonstration(s). Give one row for "
                    "each demonstration, in the order they were recorded.",
                    input->rows->rows->len, input->name, count);
        return NULL;
    }
    g_autoptr(RvWorkflow) workflow = rv_workflow_new(input->name);
    workflow->demonstrations = (int)count;
    g_auto(RvPupil) pupil = { input,
                              workflow,
                              g_new(RvDemonstration, count),
                              count,
                              g_ptr_array_new_with_free_func((GDestroyNotify)rv_state_unref),
                              NULL,
                              g_array_new(FALSE, FALSE, sizeof(RvSlot)),
                              new_states(),
                              new_states() };
    g_array_set_clear_func(pupil.slots, clear_slot);
    for (guint d = 0; d < count; d++)
        open_demonstration(&pupil, d);

    void (*const stages[])(RvPupil *) = { see_home,           rv_learn_corrections,
                                          rv_learn_alignment, rv_learn_detours,
                                          rv_learn_commands,  learn_steps };
    for (gsize i = 0; i < G_N_ELEMENTS(stages) && !pupil.error; i++)
        stages[i](&pupil);
    if (!pupil.error)
        return g_steal_pointer(&workflow);
    g_propagate_error(error, pupil.error);
    return NULL;
}
