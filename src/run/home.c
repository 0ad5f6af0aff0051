#include "run/home.h"

#include "run/sight.h"

enum {
    MOST_WAYS_BACK = 4,  /* a message, over a dialog, over a menu, and one to spare */
    LEAST_LANDMARKS = 3, /* fewer may be a hint or a status on the start screen itself */
};
/* Of its landmarks: fewer than for a later screen, as taking it for one sends Escape. */
static const double START_SHOWING = 0.5;

static gboolean tell_a_screen(GStrv labels, RvScreenState *state)
{
    return g_strv_length(labels) >= LEAST_LANDMARKS &&
           rv_labels_showing(state, labels) >= RV_MOST_OF_THE_LABELS;
}

/* A form that was scrolled has lost its landmarks, but shows its buttons, and what the last step
 * takes away. */
static gboolean shows_later_screen(const RvWorkflow *workflow, RvScreenState *state)
{
    for (guint i = 1; i < workflow->nodes->len; i++)
        if (tell_a_screen(((const RvNode *)workflow->nodes->pdata[i])->landmarks, state))
            return TRUE;
    const RvStep *last = rv_workflow_get_step(workflow, workflow->steps->len - 1);
    const RvNode *start = workflow->nodes->pdata[0];
    g_autoptr(GArray) buttons = rv_answer_buttons(state);
    return buttons->len > 0 && !g_str_equal(last->from, start->id) &&
           !g_str_equal(last->from, last->to) && tell_a_screen(last->effect.vanishes, state);
}

/* A window in front, with buttons that answer it and none of the start screen's labels. */
static gboolean is_behind_a_dialog(const RvHome *home, RvScreenState *state)
{
    g_autoptr(GArray) buttons = rv_answer_buttons(state);
    const RvWindow *front = buttons->len > 0 ? rv_state_get_front_window(state) : NULL;
    GStrv landmarks = ((const RvNode *)home->workflow->nodes->pdata[0])->landmarks;
    gboolean is_foreign = front && landmarks[0] && rv_box_meets_any(front->box, buttons);
    for (char **label = landmarks; is_foreign && *label; label++) {
        g_autoptr(GArray) sightings = rv_label_find(state, *label);
        for (guint i = 0; i < sightings->len; i++)
            is_foreign &=
                rv_text_means(*label, RV_MEANS_ANSWER) ||
                !rv_box_contains(front->box,
                                 rv_box_centre(g_array_index(sightings, RvLabelSighting, i).box));
    }
    return is_foreign;
}

static gboolean shows_a_message(const RvHome *home, RvScreenState *state)
{
    g_autoptr(GArray) known = home->state ? rv_answer_buttons(home->state) : NULL;
    return known ? rv_answer_buttons_beyond(state, known) > 0 : is_behind_a_dialog(home, state);
}

static gboolean is_left_open(const RvHome *home, RvScreenState *state)
{
    return shows_later_screen(home->workflow, state) || shows_a_message(home, state);
}

static gboolean can_begin(RvScreenState *state, gpointer data)
{
    const RvHome *home = data;
    const RvNode *start = g_ptr_array_index(home->workflow->nodes, 0);
    const RvTarget *first = rv_workflow_get_step(home->workflow, 0)->target;
    RvPlace place;
    if (!first)
        return !start->landmarks[0] || rv_labels_showing(state, start->landmarks) >= START_SHOWING;
    return rv_locate_surroundings(first, state) ||
           (first->kind != RV_TARGET_LINE && rv_locate(first, state, NULL, &place, NULL));
}

static gboolean is_start(RvScreenState *state, gpointer home)
{
    return can_begin(state, home) && !is_left_open(home, state);
}

/* The one button that leaves without saving, and was not on the start screen; or NULL. */
static const RvMark *find_way_back(const RvHome *home, RvScreenState *state)
{
    const RvMark *found = NULL;
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        if (mark->is_icon ||
            !rv_text_means(rv_state_read(state, mark, 0)->text, RV_MEANS_WAY_BACK) ||
            (home->state && rv_state_find_mark(home->state, mark->box)))
            continue;
        if (found)
            return NULL;
        found = mark;
    }
    return found;
}

gboolean rv_home_press(RvRobot *robot, RvBox button)
{
    g_autoptr(RvScreenState) before = rv_state_ref(robot->state);
    rv_robot_move(robot, rv_box_centre(button));
    rv_robot_settle(robot, RV_STILL);
    if (!rv_place_has_stayed(&(RvPlace){ .box = button }, before, robot->state))
        return TRUE;
    g_autoptr(RvScreenState) pointed = rv_state_ref(robot->state);
    rv_robot_click(robot, &(RvStep){ .times = 1 });
    return rv_robot_await_change(robot, pointed);
}

/* The harmless clicks that end the task lead to its start, as from a receipt. */
static gboolean find_last_step(const RvWorkflow *workflow, RvScreenState *state, RvPlace *place)
{
    for (guint i = workflow->steps->len; i-- > 0;) {
        const RvStep *step = rv_workflow_get_step(workflow, i);
        if (step->possible_write || step->action != RV_ACTION_CLICK ||
            step->target->kind != RV_TARGET_CONTROL)
            break;
        if (rv_locate(step->target, state, NULL, place, NULL))
            return TRUE;
    }
    return FALSE;
}

/* Escape or, where that does nothing, a button such as Annuler, or a browser's Back. Returns
 * whether anything changed. */
static gboolean back_out(const RvHome *home, RvRobot *robot)
{
    g_autoptr(RvScreenState) before = rv_state_ref(robot->state);
    if (shows_a_message(home, before) && !shows_later_screen(home->workflow, before))
        rv_dialog_keep(robot, home->state, before, "An unknown message showed between two rows.");
    rv_robot_chord(robot, "Escape");
    if (rv_robot_await_change(robot, before))
        return TRUE;
    const RvMark *button = find_way_back(home, before);
    RvPlace place = { .box = button ? button->box : (RvBox){ 0 } };
    if (button || find_last_step(home->workflow, before, &place))
        return rv_home_press(robot, place.box);
    if (!shows_later_screen(home->workflow, before))
        return FALSE;
    rv_robot_chord(robot, "alt+Left");
    return rv_robot_await_change(robot, before);
}

/* What cannot be closed, such as a search's results, may be part of the start screen. Only a step
 * that looks for its own target may start there: keys could go anywhere. */
static gboolean is_start_at_heart(RvScreenState *state, gpointer data)
{
    const RvHome *home = data;
    const RvTarget *first = rv_workflow_get_step(home->workflow, 0)->target;
    RvPlace place;
    return is_start(state, data) ||
           (first && !shows_a_message(home, state) &&
            (first->kind == RV_TARGET_LINE ? rv_locate_surroundings(first, state)
                                           : rv_locate(first, state, NULL, &place, NULL)));
}

static gboolean may_be_left(RvHome *home, RvScreenState *state)
{
    RvPlace place;
    g_autoptr(GArray) answers = rv_answer_buttons(state);
    return rv_task_find(home->workflow, state) == RV_HERE &&
           (is_left_open(home, state) ||
            (!can_begin(state, home) && rv_task_shows(home->workflow, state) &&
             (answers->len > 0 || find_last_step(home->workflow, state, &place))));
}

static gboolean is_answered(RvScreenState *state G_GNUC_UNUSED, gpointer robot)
{
    return !((RvRobot *)robot)->is_unanswered;
}

/* The next row's first click would rest on a picture that may be frozen. So Escape serves as the
 * probe, and a freeze is given more time to end. */
static void await_thaw(RvRobot *robot)
{
    enum { FREEZES = 4 };
    if (robot->may_be_frozen) {
        rv_robot_chord(robot, "Escape");
        rv_robot_watch(robot, is_answered, robot, FREEZES * robot->setting->limits.freeze_ms,
                       RV_STILL);
        rv_robot_take_as_answered(robot);
    }
    robot->may_be_frozen &= robot->fault != NULL;
}

gboolean rv_home_reach(RvHome *home, RvRobot *robot)
{
    await_thaw(robot);
    gboolean reached = rv_robot_wait(robot, is_start, home, RV_GRACE);
    for (int tries = 0; !reached && !robot->fault && tries < MOST_WAYS_BACK &&
                        may_be_left(home, robot->state) && back_out(home, robot);
         tries++)
        reached = rv_robot_wait(robot, is_start, home, RV_GLANCE);
    if (!reached &&
        !rv_robot_wait_settled(robot, is_start_at_heart, home, RV_SHORT_PATIENCE, RV_STILL))
        return FALSE;
    rv_home_clear(home);
    home->state = rv_state_ref(robot->state);
    return TRUE;
}

/* A login and its task often share a window's title and banner, so those tell nothing. */
static gboolean shows_opening(const RvWorkflow *task, const RvWorkflow *opening,
                              RvScreenState *state)
{
    GStrv shared = ((RvNode *)task->nodes->pdata[0])->landmarks;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **label = ((RvNode *)opening->nodes->pdata[0])->landmarks; *label; label++)
        if (!g_strv_contains((const char *const *)shared, *label))
            g_strv_builder_add(builder, *label);
    g_auto(GStrv) own = g_strv_builder_end(builder);
    const RvTarget *first = rv_workflow_get_step(opening, 0)->target;
    RvPlace place;
    if (!own[0])
        return first && first->kind != RV_TARGET_LINE &&
               rv_locate(first, state, NULL, &place, NULL);
    return rv_labels_showing(state, own) >= RV_MOST_OF_THE_LABELS &&
           can_begin(state, &(RvHome){ opening });
}

const RvCall *rv_home_find_opening(const RvHome *home, RvScreenState *state)
{
    for (guint i = 0; i < home->workflow->calls->len; i++) {
        const RvCall *call = g_ptr_array_index(home->workflow->calls, i);
        if (call->is_opening && shows_opening(home->workflow, call->callee, state))
            return call;
    }
    return NULL;
}

void rv_home_clear(RvHome *home)
{
    g_clear_pointer(&home->state, rv_state_unref);
}
