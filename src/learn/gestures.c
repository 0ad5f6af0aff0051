#include "learn/gestures.h"

#include <stdlib.h>

enum {
    DRAG_DISTANCE = 8,     /* toolkits take a shorter slide for a click too */
    DOUBLE_CLICK_MS = 450, /* between GTK's and Qt's 400 and Windows' 500 */
    MOST_CLICKS = 3,
    SAME_PANE = 100, /* pixels that a hand drifts while it turns the wheel */
};

static gboolean is_near(RvDesktopPoint a, RvDesktopPoint b)
{
    return abs(a.x - b.x) <= DRAG_DISTANCE && abs(a.y - b.y) <= DRAG_DISTANCE;
}

static void clear_gesture(gpointer gesture)
{
    g_string_free(((RvGesture *)gesture)->text, TRUE);
    g_free(((RvGesture *)gesture)->caption);
}

static RvGesture *last_of(GArray *gestures)
{
    return gestures->len > 0 ? &g_array_index(gestures, RvGesture, gestures->len - 1) : NULL;
}

/* A hand that nudges the mouse while the other types, or between two turns of the wheel, means
 * nothing by it. */
static RvGesture *resume(GArray *gestures, RvAction action)
{
    guint count = gestures->len;
    while (count > 0 && g_array_index(gestures, RvGesture, count - 1).action == RV_ACTION_HOVER)
        count--;
    if (count == 0 || g_array_index(gestures, RvGesture, count - 1).action != action)
        return NULL;
    g_array_set_size(gestures, count);
    return last_of(gestures);
}

static RvGesture *begin(GArray *gestures, RvAction action, const RvRawEvent *raw, const char *seen)
{
    const RvGesture *last = last_of(gestures);
    const char *before = raw->before ? raw->before : seen;
    gboolean points = action != RV_ACTION_KEY && action != RV_ACTION_TYPE;
    RvGesture gesture = { .action = action,
                          .at = raw->event.at,
                          .button = raw->event.button,
                          .modifiers = raw->event.modifiers,
                          .text = g_string_new(NULL),
                          .calm = points && last ? last->after : before,
                          .before = before,
                          .after = before };
    g_array_append_val(gestures, gesture);
    return &g_array_index(gestures, RvGesture, gestures->len - 1);
}

static void take_press(GArray *gestures, const RvRawEvent *raw, const char *seen)
{
    RvGesture *last = last_of(gestures);
    const RvEvent *event = &raw->event;
    gboolean repeats = last && last->action == RV_ACTION_CLICK && last->button == event->button &&
                       last->modifiers == event->modifiers && is_near(last->at, event->at) &&
                       last->times < MOST_CLICKS &&
                       event->time_ms - last->time_ms <= DOUBLE_CLICK_MS;
    RvGesture *gesture = repeats ? last : begin(gestures, RV_ACTION_CLICK, raw, seen);
    gesture->times++;
    gesture->time_ms = event->time_ms;
}

static void take_release(GArray *gestures, const RvEvent *event)
{
    RvGesture *gesture = resume(gestures, RV_ACTION_CLICK);
    if (gesture && gesture->button == event->button && !is_near(gesture->at, event->at)) {
        gesture->action = RV_ACTION_DRAG;
        gesture->to = event->at;
    }
}

static void take_wheel(GArray *gestures, const RvRawEvent *raw, const char *seen)
{
    RvGesture *gesture = resume(gestures, RV_ACTION_SCROLL);
    if (!gesture || abs(gesture->at.x - raw->event.at.x) > SAME_PANE ||
        abs(gesture->at.y - raw->event.at.y) > SAME_PANE)
        gesture = begin(gestures, RV_ACTION_SCROLL, raw, seen);
    gesture->notches_x += raw->event.wheel_x;
    gesture->notches_y += raw->event.wheel_y;
}

static void take_key(GArray *gestures, const RvRawEvent *raw, const char *seen)
{
    const RvEvent *event = &raw->event;
    gboolean erases = event->kind == RV_EVENT_CHORD && g_str_equal(event->text, "BackSpace");
    RvGesture *typing =
        erases || event->kind == RV_EVENT_TEXT ? resume(gestures, RV_ACTION_TYPE) : NULL;
    if (erases && typing && typing->text->len > 0) {
        const char *end = typing->text->str + typing->text->len;
        g_string_truncate(typing->text, g_utf8_prev_char(end) - typing->text->str);
        return;
    }
    RvGesture *gesture = typing && !erases ? typing : NULL;
    if (!gesture)
        gesture = begin(gestures, event->kind == RV_EVENT_TEXT ? RV_ACTION_TYPE : RV_ACTION_KEY,
                        raw, seen);
    g_string_append(gesture->text, event->text);
}

static void take(GArray *gestures, const RvRawEvent *raw, const char *seen)
{
    switch (raw->event.kind) {
    case RV_EVENT_MOVE:
        begin(gestures, RV_ACTION_HOVER, raw, seen);
        break;
    case RV_EVENT_PRESS:
        take_press(gestures, raw, seen);
        break;
    case RV_EVENT_RELEASE:
        take_release(gestures, &raw->event);
        break;
    case RV_EVENT_WHEEL:
        take_wheel(gestures, raw, seen);
        break;
    default:
        take_key(gestures, raw, seen);
        break;
    }
}

static void drop_empty(GArray *gestures)
{
    for (guint i = 0; i < gestures->len;) {
        const RvGesture *gesture = &g_array_index(gestures, RvGesture, i);
        gboolean is_empty =
            !gesture->before || (gesture->action == RV_ACTION_TYPE && gesture->text->len == 0) ||
            (gesture->action == RV_ACTION_SCROLL && !gesture->notches_x && !gesture->notches_y);
        if (is_empty)
            g_array_remove_index(gestures, i);
        else
            i++;
    }
}

/* A rest on the way to a click is part of the click; it also says what was there before. */
static void fold_rests_into_clicks(GArray *gestures)
{
    for (guint i = gestures->len; i-- > 1;) {
        RvGesture *gesture = &g_array_index(gestures, RvGesture, i);
        const RvGesture *rest = gesture - 1;
        gboolean points = gesture->action != RV_ACTION_KEY && gesture->action != RV_ACTION_TYPE;
        if (rest->action == RV_ACTION_HOVER && points && is_near(rest->at, gesture->at)) {
            gesture->calm = rest->before;
            g_array_remove_index(gestures, i - 1);
        }
    }
}

GArray *rv_gestures_from(const RvRawSession *session)
{
    GArray *gestures = g_array_new(FALSE, FALSE, sizeof(RvGesture));
    g_array_set_clear_func(gestures, clear_gesture);
    const char *seen = NULL; /* the latest picture, for events inside a burst */
    for (guint i = 0; i < session->events->len; i++) {
        const RvRawEvent *raw = &g_array_index(session->events, RvRawEvent, i);
        take(gestures, raw, seen);
        seen = raw->after ? raw->after : raw->before ? raw->before : seen;
        if (gestures->len > 0)
            g_array_index(gestures, RvGesture, gestures->len - 1).after = seen;
    }
    drop_empty(gestures);
    fold_rests_into_clicks(gestures);

    const char *late = seen;
    for (guint i = gestures->len; i-- > 0;) {
        RvGesture *gesture = &g_array_index(gestures, RvGesture, i);
        gesture->late = late;
        if (gesture->action != RV_ACTION_HOVER)
            late = gesture->before;
    }
    return gestures;
}
