/* robot.h: eyes and hands for one run, and its patience.
 *
 * Design: a lost screen, a failed journal, a stop or a pause is a fault. After it no input is sent
 * and every wait ends at once, so the steps need not check for it at each turn. */
#pragma once

#include "run/run.h"

/* Milliseconds. */
enum {
    RV_PATIENCE = 30000,       /* for an effect: a search across the hospital can take 20 s */
    RV_SHORT_PATIENCE = 10000, /* for a target, on a screen that has answered already */
    RV_GRACE = 3000, /* for an effect that may not show, as when the tab is open already */
    RV_GLANCE = 500, /* for what a live screen draws at once, across a remote link */
    RV_STILL = 120,  /* without change, for drawing to be over; animations step faster */
};

typedef gboolean (*RvCondition)(RvScreenState *state, gpointer data);

/* What is known of the screen's way of answering a hover. */
typedef struct {
    GArray *lively;         /* RvMark: texts and icons that lit up, the latest first */
    gboolean title_answers; /* the window's own button does */
    gboolean is_tried;
    gboolean was_missing; /* when last taken */
    GArray *dull;         /* RvHash: screens on which nothing lit up, however long it was tried */
    GPtrArray *unlit;     /* RvStep: saves whose button did not light up on a live screen */
    GArray *stirred;      /* RvBox: where probes may have left a trace, since the last input */
} RvPulse;

typedef struct {
    const RvRunSetting *setting;
    const RvWorkflow *workflow; /* the batch's */
    RvScreenState *state;       /* the latest look */
    GError *fault;
    RvCondition alarm; /* asked of each new frame, if set: it makes a fault of RV_ERROR_REFUSED */
    gpointer alarm_data;
    gint64 changed_ms; /* when the screen last changed, or was given a reason to */
    gint64 acted_ms;   /* when it last sent anything */
    guint changes, inputs;
    guint presses;          /* a person's, that the robot has reckoned with */
    gboolean is_unanswered; /* nothing has changed since a click or a key */
    gint64 unanswered_ms;   /* when that was sent */
    gint64 answered_ms;     /* when the last that was answered was */
    gboolean is_suspect;    /* that was held for, and only what is no answer has changed since */
    gboolean has_answered;  /* ever */
    gboolean is_blank;      /* the last frame grabbed, so `state` is out of date */
    gboolean was_in_sight;  /* the task, at the last input; the wheel may take its labels away */
    gboolean may_be_frozen; /* a row was given up with no answer, where no hover shows */
    gboolean is_shaken;     /* input may have gone astray since the last heal */
    gboolean is_unfocused;  /* a person may have moved the focus: no key before a click */
    RvPulse pulse;
    RvFramePoint pointer;
    RvFramePoint clicked;
    gint64 clicked_ms;
    guint row, step;   /* under way, from 1; or 0 */
    guint futile_step; /* one that a live screen has let down, and that has not gone well since */
    GArray *heals;     /* RvHeal: the row's */
    RvTally tally;     /* likewise */
} RvRobot;

RvRobot rv_robot_start(const RvRunSetting *setting, const RvWorkflow *workflow);
void rv_robot_clear(RvRobot *robot);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RvRobot, rv_robot_clear)

static inline gboolean rv_robot_lacks_answer(const RvRobot *robot)
{
    return robot->is_unanswered || robot->is_suspect;
}

static inline void rv_robot_take_as_answered(RvRobot *robot)
{
    robot->is_unanswered = robot->is_suspect = FALSE;
}

/* A fault that ends only this start of the row. */
static inline gboolean rv_robot_is_rerouted(const RvRobot *robot)
{
    return g_error_matches(robot->fault, RV_ERROR, RV_ERROR_REROUTED);
}

/* Between rows. Returns whether the way is another; the robot then forgets what lit up. */
gboolean rv_robot_choose_way(RvRobot *robot);

gint64 rv_robot_now(const RvRobot *robot);
void rv_robot_tell(const RvRobot *robot, RvNewsKind kind, gint64 lasted_ms);

/* Copies `trouble`, which may be NULL, unless there is a fault already that will not pass. */
void rv_robot_fail(RvRobot *robot, const GError *trouble);

/* The heal is lent until the next. */
RvHeal *rv_robot_note_heal(RvRobot *robot, RvHealKind kind, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Whether there was a new frame. One that is black or tiny is waited out. */
gboolean rv_robot_look(RvRobot *robot);

/* For a frame that was grabbed otherwise. */
void rv_robot_see(RvRobot *robot, RvFrame *frame);
void rv_robot_heed_alarm(RvRobot *robot);

/* Whether the condition came to hold, and still did once the screen had been still for a time. It
 * is asked once for each new frame. */
gboolean rv_robot_watch(RvRobot *robot, RvCondition holds, gpointer data, int patience_ms,
                        int still_ms);

/* Until the screen has been still for `still_ms`, or has shown that it never will be. */
void rv_robot_settle(RvRobot *robot, int still_ms);

void rv_robot_move(RvRobot *robot, RvFramePoint to);
void rv_robot_click(RvRobot *robot, const RvStep *step);
void rv_robot_drag(RvRobot *robot, RvButton button, RvFramePoint to);
void rv_robot_scroll(RvRobot *robot, int notches_x, int notches_y);
void rv_robot_type(RvRobot *robot, const char *text);
void rv_robot_chord(RvRobot *robot, const char *chord);

/* Waits, if need be, so that a click at the pointer will not make a double click of the last. */
void rv_robot_part_clicks(RvRobot *robot);

/* waiting.c */
/* As rv_robot_watch, but from RV_GRACE up it gives up only on a screen that is seen to be live and
 * at rest, or whose pulse cannot be taken. The futile step gets little patience. */
gboolean rv_robot_wait_settled(RvRobot *robot, RvCondition holds, gpointer data, int patience_ms,
                               int still_ms);

static inline gboolean rv_robot_wait(RvRobot *robot, RvCondition holds, gpointer data,
                                     int patience_ms)
{
    return rv_robot_wait_settled(robot, holds, data, patience_ms, 0);
}

/* For input that a live screen answers at once or never: a probe cuts the wait short. */
gboolean rv_robot_await_answer(RvRobot *robot, RvCondition holds, gpointer data, int still_ms);

/* For input with no effect of its own to wait for: whether anything changed, soon. */
gboolean rv_robot_await_change(RvRobot *robot, RvScreenState *before);

/* Until all that was sent is seen to have been consumed or lost, if that can be seen. */
void rv_robot_await_life(RvRobot *robot);

/* pulse.c */
typedef enum {
    RV_PULSE_ANSWERED,
    RV_PULSE_MISSING, /* from something that has lit up before */
    RV_PULSE_FAINT,   /* no answer, where other screens of the application give one */
    RV_PULSE_UNKNOWN,
} RvPulseVerdict;

/* Hovers over a few controls, and puts the pointer back. The title bar answers even for an
 * application that hangs, so it serves only where nothing else does, or as a `last_resort`. */
RvPulseVerdict rv_pulse_take(RvRobot *robot, gboolean last_resort);

/* What the run before knew, if nobody has been at the screen since: one that starts in a freeze
 * cannot learn it for itself. */
void rv_pulse_recall(RvRobot *robot);

/* Once in a run, to learn whether a hover shows. */
void rv_pulse_try(RvRobot *robot);

gboolean rv_pulse_is_known(const RvRobot *robot);
void rv_pulse_note_dull(RvRobot *robot);

/* After a move to the text or icon in `box`: whether it lit up. */
gboolean rv_pulse_await_hover(RvRobot *robot, RvScreenState *before, RvBox box, int patience_ms);

/* evidence.c: `before` is a screen without the dialog, or NULL. */
char *rv_dialog_read(RvScreenState *before, RvScreenState *state);
void rv_dialog_keep(RvRobot *robot, RvScreenState *before, RvScreenState *state,
                    const char *sentence);

/* pause.c */
typedef enum {
    RV_NOT_PAUSED,
    RV_LEFT_ALONE, /* at most the pointer was moved */
    RV_FOCUS_MOVED,
    RV_WORKED_ON, /* the window that the robot was in no longer reads the same */
} RvPauseEnd;

/* If the fault is a pause, waits for its end and clears it; a stop is then the fault. */
RvPauseEnd rv_robot_sit_out(RvRobot *robot);
