/* consult.c: the steps that a workflow is not yet trusted to take unasked.
 *
 * Design: a question sends nothing and proves nothing. After a yes the step is taken as ever, from
 * a new look at the screen. */
#include "run/search.h"

/* A window that a person's click opens is drawn within this. */
enum { DEED_STILL_MS = 300 };

/* What the person is asked about. */
typedef struct {
    RvSearch search;
    gboolean is_found;
} Subject;

static gboolean must_ask(const RvEntry *entry)
{
    const RvStep *step = rv_entry_step(entry);
    RvManner manner = entry->robot->setting->manner;
    if (!entry->is_journaled || manner == RV_ALONE)
        return FALSE;
    if (manner != RV_ASKS_EACH_STEP)
        return step->possible_write;
    gboolean only_looks = step->action == RV_ACTION_SCROLL || step->action == RV_ACTION_HOVER;
    return !rv_action_only_reads(step->action) && (!only_looks || entry->is_in_their_hands);
}

static RvReply ask(RvEntry *entry, const Subject *subject)
{
    RvRobot *robot = entry->robot;
    const RvStep *step = rv_entry_step(entry);
    g_autofree char *words = rv_step_describe(step);
    RvProposal proposal = { entry->workflow, step, entry->values, words,
                            subject->is_found ? subject->search.place.box : (RvBox){ 0 } };
    gint64 since_ms = rv_robot_now(robot);
    RvReply reply = robot->setting->ask(&proposal, robot->setting->data);
    robot->tally.asked_ms += rv_robot_now(robot) - since_ms;
    return reply;
}

static RvCounsel give_up(RvEntry *entry, const char *cause, GError **error)
{
    entry->is_given_up = TRUE;
    g_set_error_literal(error, RV_ERROR, RV_ERROR_STOPPED, cause);
    return RV_STOP_STEP;
}

/* Whoever chose the record, or did not, it must be the row's before the next step. */
static RvCounsel pass(RvEntry *entry, const Subject *subject, RvScreenState *before)
{
    const RvStep *step = rv_entry_step(entry);
    if (subject->is_found && step->target->kind == RV_TARGET_LINE)
        rv_line_add_keys(step->target, before, entry->values, &subject->search.place,
                         entry->chosen);
    if (step->effect.shows[0])
        entry->unchecked = step;
    return RV_PASS_STEP;
}

static RvCounsel skip(RvEntry *entry, const Subject *subject, RvScreenState *before)
{
    entry->robot->tally.score.proposed++;
    entry->robot->tally.was_corrected = TRUE;
    entry->has_skipped_the_end |=
        rv_step_may_save(rv_entry_step(entry)) || !rv_entry_next_step(entry);
    return pass(entry, subject, before);
}

/* Its effect is then awaited, as if the robot had sent it. */
static RvCounsel take_as_sent(RvEntry *entry, const Subject *subject, RvScreenState *before)
{
    const RvStep *step = rv_entry_step(entry);
    if (step->action == RV_ACTION_TYPE || step->ticking ||
        (!step->possible_write && rv_entry_next_step(entry))) {
        rv_entry_accept_answers(entry);
        return pass(entry, subject, before);
    }
    g_clear_pointer(&entry->sending.before, rv_state_unref);
    entry->sending =
        (RvSending){ rv_state_ref(before), subject->search.place, entry->robot->inputs - 1 };
    entry->answers_due = step->effect.answer_buttons;
    return RV_AWAIT_STEP;
}

/* Whether it stands for the step. */
static gboolean watch_deed(RvEntry *entry, const Subject *subject, RvScreenState *before)
{
    RvRobot *robot = entry->robot;
    const RvStep *step = rv_entry_step(entry);
    rv_entry_hand_over(entry);
    RvDeed deed = robot->setting->await_deed(robot->setting->data);
    deed.point = rv_desktop_point_to_frame((RvDesktopPoint){ deed.point.x, deed.point.y },
                                           rv_frame_origin(rv_state_get_frame(before)));
    rv_robot_look(robot);
    rv_robot_settle(robot, DEED_STILL_MS);
    const RvPlace *place = subject->is_found ? &subject->search.place : NULL;
    if (deed.action == RV_ACTION_SCROLL)
        return step->action == RV_ACTION_SCROLL;
    gboolean is_step = rv_deed_is_step(&deed, step, entry->values, before, place);
    robot->tally.score.proposed++;
    robot->tally.score.accepted += is_step;
    robot->tally.was_corrected |= !is_step;
    if (is_step || rv_deed_replaces_step(&deed, step, place, before, robot->state))
        return TRUE;
    rv_entry_accept_answers(entry);
    return FALSE;
}

/* A person who is at work must not have the wheel turned, or the pointer taken, for a search. */
static gboolean look_for_target(RvEntry *entry, Subject *subject, GError **error)
{
    RvRobot *robot = entry->robot;
    gboolean is_coached = robot->setting->manner == RV_ASKS_EACH_STEP;
    if (!subject->search.step->target)
        return TRUE;
    subject->is_found = entry->is_in_their_hands
                            ? rv_robot_watch(robot, rv_search_shows, &subject->search, RV_GLANCE, 0)
                            : rv_search_find(&subject->search, is_coached ? NULL : error);
    return subject->is_found || is_coached;
}

RvCounsel rv_entry_consult(RvEntry *entry, GError **error)
{
    RvRobot *robot = entry->robot;
    gboolean is_coached = robot->setting->manner == RV_ASKS_EACH_STEP;
    while (must_ask(entry)) {
        Subject subject = { { entry, rv_entry_step(entry) } };
        if (!look_for_target(entry, &subject, error) || robot->fault)
            return RV_STOP_STEP;
        if (robot->setting->manner == RV_REHEARSES)
            return give_up(entry, "The dry run got as far as this, and sent no possible write.",
                           error);
        g_autoptr(RvScreenState) before = rv_state_ref(robot->state);
        RvReply reply = ask(entry, &subject);
        if (reply == RV_REPLY_BY_HAND && watch_deed(entry, &subject, before))
            return take_as_sent(entry, &subject, before);
        rv_robot_look(robot);
        rv_robot_settle(robot, RV_STILL);
        if (robot->fault)
            return RV_STOP_STEP;
        if (reply == RV_REPLY_NO) {
            robot->tally.was_refused = !is_coached;
            return is_coached ? skip(entry, &subject, before)
                              : give_up(entry, "You refused this step.", error);
        }
        if (reply == RV_REPLY_YES) {
            robot->tally.score.proposed++;
            robot->tally.score.accepted++;
            entry->is_in_their_hands = FALSE;
            /* The person may have opened another record meanwhile. */
            return rv_entry_check_record(entry, error) ? RV_TAKE_STEP : RV_STOP_STEP;
        }
    }
    return RV_TAKE_STEP;
}
