#include "learn/gestures.h"

#include <stdlib.h>

enum {
    DRAG_DISTANCE = 8,     /* toolkits take a shorter slide for a click too */
    DOUBLE_CLICK_MS = 450, /* between GTK's and Qt's 400 and Windows' 500 */
    SAME_PANE = 100,       /* pixels that a hand drifts while it turns the wheel */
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
    gboolean points = rv_action_points(action);
    RvGesture gesture = { .action = action,
                          .at = raw->event.at,
                          .button = raw->event.button,
                          .modifiers = raw->event.modifiers,
                          .text = g_string_new(NULL),
                          .began_ms = raw->event.time_ms,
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
                       last->times < RV_MOST_CLICKS &&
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
        typing->is_mended = TRUE;
        return;
    }
    RvGesture *gesture = typing && !erases ? typing : NULL;
    gboolean reads =
        g_str_equal(event->text, RV_VALUE_HOT_KEY) || g_str_equal(event->text, RV_TABLE_HOT_KEY);
    RvAction action = event->kind == RV_EVENT_TEXT ? RV_ACTION_TYPE
                      : reads                      ? RV_ACTION_READ
                                                   : RV_ACTION_KEY;
    if (!gesture)
        gesture = begin(gestures, action, raw, seen);
    g_string_append(gesture->text, event->text);
    gesture->is_hidden |= raw->is_hidden;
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
        gboolean points = rv_action_points(gesture->action);
        if (rest->action == RV_ACTION_HOVER && points && is_near(rest->at, gesture->at)) {
            gesture->calm = rest->before;
            g_array_remove_index(gestures, i - 1);
        }
    }
}

static void number_and_time(GArray *gestures)
{
    RvGesture *previous = NULL;
    for (guint i = 0; i < gestures->len; i++) {
        RvGesture *gesture = &g_array_index(gestures, RvGesture, i);
        if (gesture->action == RV_ACTION_HOVER)
            continue;
        gesture->number = previous ? previous->number + 1 : 1;
        if (previous)
            previous->wait_ms = (int)CLAMP(gesture->began_ms - previous->ended_ms, 0, G_MAXINT);
        previous = gesture;
    }
}

GArray *rv_gestures_new(void)
{
    GArray *gestures = g_array_new(FALSE, FALSE, sizeof(RvGesture));
    g_array_set_clear_func(gestures, clear_gesture);
    return gestures;
}

GArray *rv_gestures_from(const RvRawSession *session)
{
    GArray *gestures = rv_gestures_new();
    const char *seen = NULL; /* the latest picture, for events inside a burst */
    for (guint i = 0; i < session->events->len; i++) {
        const RvRawEvent *raw = &g_array_index(session->events, RvRawEvent, i);
        take(gestures, raw, seen);
        seen = raw->after ? raw->after : raw->before ? raw->before : seen;
        if (gestures->len > 0) {
            last_of(gestures)->after = seen;
            last_of(gestures)->ended_ms = raw->event.time_ms;
        }
    }
    drop_empty(gestures);
    fold_rests_into_clicks(gestures);
    number_and_time(gestures);

    const char *late = seen;
    for (guint i = gestures->len; i-- > 0;) {
        RvGesture *gesture = &g_array_index(gestures, RvGesture, i);
        gesture->late = late;
        if (gesture->action != RV_ACTION_HOVER)
            late = gesture->before;
    }
    return gestures;
}

void rv_gestures_add_copies(GArray *gestures, const GArray *from, guint first, guint end)
{
    for (guint i = first; i < end; i++) {
        RvGesture copy = g_array_index(from, RvGesture, i);
        copy.text = g_string_new(copy.text->str);
        copy.caption = g_strdup(copy.caption);
        g_array_append_val(gestures, copy);
    }
}

const RvGesture *rv_gestures_find_deed(const GArray *gestures, guint index, int direction)
{
    for (; index < gestures->len; index += direction)
        if (rv_gesture_is_a_deed(&g_array_index(gestures, RvGesture, index)))
            return &g_array_index(gestures, RvGesture, index);
    return NULL;
}

gboolean rv_gestures_are_near(const RvGesture *a, const RvGesture *b)
{
    return abs(a->at.x - b->at.x) <= RV_SAME_PLACE && abs(a->at.y - b->at.y) <= RV_SAME_PLACE / 2;
}

gboolean rv_gestures_are_alike(const RvGesture *a, const RvGesture *b)
{
    if (a->action != b->action || !rv_action_points(a->action))
        return a->action == b->action &&
               (a->action == RV_ACTION_TYPE || g_string_equal(a->text, b->text));
    return a->button == b->button && (a->caption && b->caption ? g_str_equal(a->caption, b->caption)
                                                               : rv_gestures_are_near(a, b));
}
