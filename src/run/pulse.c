/* pulse.c: tells a frozen or deaf screen from one at rest, by a hover.
 *
 * Input is dealt with in order, so once a hover shows, all that came before it was consumed or
 * lost. Only the application's own controls are tried: those of a viewer light up when its link is
 * dead. */
#include "run/robot.h"
#include "run/sight.h"

#include <string.h>

enum {
    KEPT_LIVELY = 16,
    MOST_PROBES = 6,
    MOST_OF_A_KIND = 2,
    LATEST_PROBES = 2, /* across a slow link, a hover shows as the pointer is on the next */
    DWELL_MS = 200,    /* for a hover to fade in, and cross a remote link */
    TREMOR_MS = DWELL_MS / 2,
    TOOLTIP_WIDTH = 30, /* in text heights, each way from the pointer */
    TOOLTIP_HEIGHT = 6,
};

/* Kept among the signatures of the steps: what a run has seen light up, and its turn. */
static const char PULSE_ID[] = "pulse";

typedef struct {
    RvScreenState *before;
    GArray *boxes;
    guint lit; /* the first of them that has changed */
} Probe;

static gboolean has_lit_up(RvScreenState *state, gpointer data)
{
    Probe *probe = data;
    for (probe->lit = 0; probe->lit < probe->boxes->len; probe->lit++) {
        RvBox box = g_array_index(probe->boxes, RvBox, probe->lit);
        RvBox control = rv_place_surround(&(RvPlace){ rv_box_centre(box), box }, probe->before);
        if (rv_changes_shade(probe->before, state, rv_box_grow(box, 2, 2)) ||
            rv_changes_touch(probe->before, state, control))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_as_before(RvScreenState *state, gpointer probe)
{
    return !has_lit_up(state, probe);
}

/* It only makes a later run more careful, so a journal that fails is left to its next write. */
static void pass_on(const RvRobot *robot)
{
    const RvPulse *pulse = &robot->pulse;
    json_t *marks = json_array();
    for (guint i = 0; i < pulse->lively->len; i++) {
        const RvMark *mark = &g_array_index(pulse->lively, RvMark, i);
        json_array_append_new(marks, json_pack("[oi]", rv_box_to_json(mark->box), mark->contrast));
    }
    g_autoptr(json_t) notes =
        json_pack("{sI sb so}", "turn", (json_int_t)rv_screen_get_turn(robot->setting->screen).own,
                  "title", pulse->title_answers, "marks", marks);
    char *text = json_dumps(notes, JSON_COMPACT);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    robot->setting->journal->ops->remember(robot->setting->journal, PULSE_ID, bytes, NULL);
}

void rv_pulse_recall(RvRobot *robot)
{
    RvJournal *journal = robot->setting->journal;
    g_autoptr(GBytes) kept = journal->ops->recall(journal, PULSE_ID, NULL);
    g_autoptr(json_t) notes =
        kept ? json_loadb(g_bytes_get_data(kept, NULL), g_bytes_get_size(kept), 0, NULL) : NULL;
    if (!notes || json_integer_value(json_object_get(notes, "turn")) !=
                      rv_screen_get_turn(robot->setting->screen).former)
        return;
    json_t *marks = json_object_get(notes, "marks");
    for (gsize i = 0; i < json_array_size(marks); i++) {
        json_t *each = json_array_get(marks, i);
        RvMark mark = { .box = rv_box_from_json(json_array_get(each, 0)),
                        .contrast = (int)json_integer_value(json_array_get(each, 1)) };
        g_array_append_val(robot->pulse.lively, mark);
    }
    robot->pulse.title_answers = json_is_true(json_object_get(notes, "title"));
    robot->pulse.is_tried = robot->has_answered = TRUE;
    pass_on(robot);
}

/* Unless more than a hover changed it. */
static void remember(RvRobot *robot, RvScreenState *before, RvBox box)
{
    GArray *lively = robot->pulse.lively;
    const RvMark *mark = rv_mark_under(before, rv_box_centre(box));
    if (!mark || robot->fault ||
        !rv_place_has_stayed(&(RvPlace){ .box = box }, before, robot->state))
        return;
    guint known = lively->len;
    for (guint i = lively->len; i-- > 0;)
        if (rv_box_is_about(mark->box, g_array_index(lively, RvMark, i).box))
            g_array_remove_index(lively, i);
    g_array_prepend_vals(lively, mark, 1);
    g_array_set_size(lively, MIN(lively->len, KEPT_LIVELY));
    if (lively->len > known)
        pass_on(robot);
}

gboolean rv_pulse_await_hover(RvRobot *robot, RvScreenState *before, RvBox box, int patience_ms)
{
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(RvBox));
    Probe probe = { before, g_array_append_val(boxes, box) };
    if (!rv_robot_watch(robot, has_lit_up, &probe, patience_ms, 0))
        return FALSE;
    remember(robot, before, box);
    return TRUE;
}

gboolean rv_pulse_is_known(const RvRobot *robot)
{
    return robot->pulse.lively->len > 0 || robot->pulse.title_answers;
}

static void add_probe(GArray *boxes, RvBox box)
{
    if (boxes->len < MOST_PROBES && !rv_box_meets_any(box, boxes))
        g_array_append_val(boxes, box);
}

/* A dialog of the task's own may keep the windows behind it from lighting up. */
static gboolean is_behind_a_dialog(const RvRobot *robot, RvBox box)
{
    const RvWindow *front = rv_state_get_front_window(robot->state);
    return front && rv_task_has_title(robot->workflow, front->title) &&
           !rv_box_meets(front->box, box);
}

/* Returns whether any shows. One that has turned grey since no longer lights up. */
static gboolean add_lively(GArray *boxes, const RvRobot *robot)
{
    const GArray *lively = robot->pulse.lively;
    int showing = 0;
    for (guint i = 0; i < lively->len && showing < MOST_OF_A_KIND; i++) {
        const RvMark *then = &g_array_index(lively, RvMark, i);
        const RvMark *now = rv_state_find_mark(robot->state, then->box);
        if (now && 4 * ABS(now->contrast) >= 3 * ABS(then->contrast) &&
            !is_behind_a_dialog(robot, now->box)) {
            add_probe(boxes, now->box);
            showing++;
        }
    }
    return showing > 0;
}

static void add_label(GArray *boxes, RvScreenState *state, const char *label)
{
    g_autoptr(GArray) sightings = rv_label_find(state, label);
    if (sightings->len == 1 && g_array_index(sightings, RvLabelSighting, 0).fit != RV_LABEL_PART)
        add_probe(boxes, g_array_index(sightings, RvLabelSighting, 0).box);
}

/* The controls that the task presses, then their neighbours. */
static void add_targets(GArray *boxes, const RvWorkflow *workflow, RvScreenState *state)
{
    for (guint i = 0; i < workflow->steps->len; i++) {
        const RvTarget *target = rv_workflow_get_step(workflow, i)->target;
        if (target && target->kind == RV_TARGET_CONTROL && target->own.text)
            add_label(boxes, state, target->own.text);
    }
    for (guint i = 0; i < workflow->calls->len; i++)
        add_targets(boxes, ((const RvCall *)workflow->calls->pdata[i])->callee, state);
    for (guint i = 0; i < workflow->steps->len; i++) {
        const RvTarget *target = rv_workflow_get_step(workflow, i)->target;
        for (guint n = 0; target && target->kind == RV_TARGET_CONTROL && n < target->anchors->len;
             n++)
            add_label(boxes, state, g_array_index(target->anchors, RvAnchor, n).text);
    }
}

/* An open list or menu keeps the pointer to itself, so nothing else lights up. */
static void add_open_list(GArray *boxes, const RvRobot *robot)
{
    const RvStep *step = rv_workflow_get_step(robot->workflow, robot->step - 1);
    const RvTarget *target = step ? step->target : NULL;
    RvFramePoint point;
    if (target && target->kind == RV_TARGET_CONTROL && target->own.text)
        add_label(boxes, robot->state, target->own.text);
    if (!target || !target->drops_down || !rv_locate_list(target, robot->state, &point))
        return;
    const RvMark *first = rv_mark_under(robot->state, point);
    guint most = boxes->len + MOST_OF_A_KIND;
    for (const RvMark *mark = first; mark && rv_mark_exists(mark) && boxes->len < most; mark++)
        if (rv_box_overlap_x(mark->box, first->box) > 0)
            add_probe(boxes, mark->box);
}

/* The sign at the right end of the bar of the task's foremost window. */
static void add_title_button(GArray *boxes, const RvRobot *robot)
{
    const GArray *windows = rv_state_get_windows(robot->state);
    for (guint i = 0; i < windows->len && boxes->len == 0; i++) {
        const RvWindow *window = &g_array_index(windows, RvWindow, i);
        int side = window->bar.height;
        RvBox button = { rv_box_right(window->bar) - side, window->bar.y, side, side };
        if (window->is_whole && rv_task_has_title(robot->workflow, window->title))
            add_probe(boxes, rv_box_grow(button, -side / 4, -side / 4));
    }
}

static void note_stirring(RvRobot *robot, RvFramePoint point)
{
    int unit = rv_state_text_height(robot->state);
    RvBox around =
        rv_box_grow((RvBox){ point.x, point.y, 1, 1 }, TOOLTIP_WIDTH * unit, TOOLTIP_HEIGHT * unit);
    GArray *stirred = robot->pulse.stirred;
    for (guint i = 0; i < stirred->len; i++)
        if (rv_box_is_about(around, g_array_index(stirred, RvBox, i)))
            return;
    g_array_append_val(stirred, around);
}

static gboolean visit(RvRobot *robot, Probe *probe, RvFramePoint point, int dwell_ms)
{
    note_stirring(robot, point);
    /* A hand never lands at once, and some controls heed only a move that starts inside them. */
    for (int turn = 0; turn * TREMOR_MS < dwell_ms && !robot->fault; turn++) {
        rv_robot_move(robot, (RvFramePoint){ point.x + turn % 2, point.y });
        if (rv_robot_watch(robot, has_lit_up, probe, TREMOR_MS, 0))
            return TRUE;
    }
    return FALSE;
}

typedef struct {
    gboolean is_answered;
    RvBox lit; /* empty unless it changed as the pointer came, and back as it left */
} Sweep;

static gboolean is_lively(const RvPulse *pulse, RvBox box)
{
    for (guint i = 0; i < pulse->lively->len; i++)
        if (rv_box_is_about(box, g_array_index(pulse->lively, RvMark, i).box))
            return TRUE;
    return FALSE;
}

/* An application that stalls now and then never draws a hover that came and went meanwhile. Nothing
 * waits on the first try's verdict. */
static int dwell_on(const RvPulse *pulse, RvBox box, gboolean is_last)
{
    if (pulse->was_missing && is_lively(pulse, box))
        return RV_GRACE;
    return is_last && pulse->is_tried ? DWELL_MS + RV_GLANCE : DWELL_MS;
}

static Sweep sweep(RvRobot *robot, GArray *boxes)
{
    if (boxes->len == 0)
        return (Sweep){ 0 };
    g_autoptr(RvScreenState) before = rv_state_ref(robot->state);
    Probe probe = { before, boxes };
    RvFramePoint home = robot->pointer;
    RvBox box = { 0 };
    gboolean is_answered = FALSE;
    guint visited = 0;
    while (visited < boxes->len && !is_answered) {
        box = g_array_index(boxes, RvBox, visited++);
        is_answered = visit(robot, &probe, rv_box_centre(box),
                            dwell_on(&robot->pulse, box, visited == boxes->len));
    }
    /* Leaving a control shows too. And a pointer that jumps out of a viewer stays where it was. */
    int foot = rv_frame_height(rv_state_get_frame(robot->state)) - 1;
    int clearance = 3 * MAX(box.height, rv_state_text_height(robot->state)) / 2;
    RvFramePoint beside = { box.x, MIN(rv_box_bottom(box) + clearance, foot) };
    if (is_answered)
        rv_robot_move(robot, beside);
    else
        is_answered = visit(robot, &probe, beside, RV_GLANCE);
    guint lit = probe.lit;
    note_stirring(robot, home);
    if (home.x > 0 || home.y > 0)
        rv_robot_move(robot, home);
    gboolean is_hover = is_answered &&
                        rv_robot_watch(robot, is_as_before, &probe, RV_GLANCE, RV_STILL) &&
                        lit < visited && lit + LATEST_PROBES >= visited;
    return (Sweep){ is_answered, is_hover ? g_array_index(boxes, RvBox, lit) : (RvBox){ 0 } };
}

/* A default button may never light up, so one that has goes before it. */
static void add_answer_buttons(GArray *boxes, const RvRobot *robot)
{
    for (const RvMark *mark = rv_state_get_marks(robot->state);
         rv_mark_exists(mark) && boxes->len < MOST_OF_A_KIND; mark++)
        if (!mark->is_icon &&
            rv_text_means(rv_state_read(robot->state, mark, 0)->text, RV_MEANS_ANSWER))
            g_array_insert_vals(boxes, is_lively(&robot->pulse, mark->box) ? 0 : boxes->len,
                                &mark->box, 1);
}

static GArray *choose_probes(const RvRobot *robot, gboolean *is_sure)
{
    GArray *boxes = g_array_new(FALSE, FALSE, sizeof(RvBox));
    add_answer_buttons(boxes, robot); /* first, as a dialog keeps the rest from lighting up */
    *is_sure = add_lively(boxes, robot);
    add_open_list(boxes, robot);
    add_targets(boxes, robot->workflow, robot->state);
    return boxes;
}

static gboolean is_dull(const RvRobot *robot)
{
    const GArray *dull = robot->pulse.dull;
    for (guint i = 0; i < dull->len; i++)
        if (rv_hashes_are_alike(rv_hash_of(robot->state), g_array_index(dull, RvHash, i)))
            return TRUE;
    return FALSE;
}

void rv_pulse_note_dull(RvRobot *robot)
{
    RvHash hash = rv_hash_of(robot->state);
    g_array_prepend_val(robot->pulse.dull, hash);
    g_array_set_size(robot->pulse.dull, MIN(robot->pulse.dull->len, KEPT_LIVELY));
}

RvPulseVerdict rv_pulse_take(RvRobot *robot, gboolean last_resort)
{
    RvPulse *pulse = &robot->pulse;
    g_autoptr(RvScreenState) before = rv_state_ref(robot->state);
    gboolean is_sure = FALSE;
    g_autoptr(GArray) boxes = choose_probes(robot, &is_sure);
    is_sure &= !is_dull(robot);
    gboolean is_likely = is_sure || (boxes->len > 0 && pulse->lively->len > 0 && !is_dull(robot));

    /* Where only the title bar is known to answer, the rest is not worth the time. */
    Sweep swept = pulse->title_answers && !is_likely ? (Sweep){ 0 } : sweep(robot, boxes);
    if (!rv_box_is_empty(swept.lit) && !rv_changes_text(before, robot->state, 0))
        remember(robot, before, swept.lit);
    gboolean may_hang = is_sure && !swept.is_answered;
    if (!swept.is_answered && (last_resort || !is_likely)) {
        add_title_button(g_array_set_size(boxes, 0), robot);
        swept = sweep(robot, boxes);
        is_sure |= boxes->len > 0 && pulse->title_answers;
        if (!rv_box_is_empty(swept.lit) && !pulse->title_answers) {
            pulse->title_answers = TRUE;
            pass_on(robot);
        }
    }
    pulse->was_missing = is_sure && !swept.is_answered;
    if (!swept.is_answered)
        return is_sure ? RV_PULSE_MISSING : is_likely ? RV_PULSE_FAINT : RV_PULSE_UNKNOWN;
    robot->has_answered = TRUE;
    robot->is_unanswered = FALSE;
    robot->is_suspect &= may_hang;
    return RV_PULSE_ANSWERED;
}

void rv_pulse_try(RvRobot *robot)
{
    if (!robot->pulse.is_tried && !robot->fault)
        rv_pulse_take(robot, FALSE);
    robot->pulse.is_tried = !robot->fault;
}
