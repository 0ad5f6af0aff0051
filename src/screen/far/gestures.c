#include "screen/far/gestures.h"

#include "screen/chord.h"
#include "screen/hands.h"

static void add(GArray *strokes, RvStrokeKind kind, int a, int b)
{
    g_array_append_vals(strokes, &(RvFarStroke){ kind, a, b }, 1);
}

void rv_strokes_move(GArray *strokes, RvDesktopPoint to)
{
    add(strokes, RV_STROKE_MOVE, to.x, to.y);
}

void rv_strokes_click(GArray *strokes, RvButton button, int times, guint modifiers)
{
    if (modifiers)
        add(strokes, RV_STROKE_HOLD, (int)modifiers, 0);
    for (int i = 0; i < times; i++) {
        if (i > 0)
            add(strokes, RV_STROKE_PAUSE, RV_REPEAT_GAP_MS, 0);
        add(strokes, RV_STROKE_BUTTON, button, TRUE);
        add(strokes, RV_STROKE_BUTTON, button, FALSE);
    }
}

void rv_strokes_drag(GArray *strokes, RvButton button, RvDesktopPoint from, RvDesktopPoint to)
{
    add(strokes, RV_STROKE_BUTTON, button, TRUE);
    for (int step = 1; step <= RV_DRAG_STEPS; step++) {
        add(strokes, RV_STROKE_PAUSE, RV_DRAG_STEP_MS, 0);
        rv_strokes_move(strokes, rv_drag_point(from, to, step));
    }
    add(strokes, RV_STROKE_PAUSE, RV_DRAG_STEP_MS, 0);
    add(strokes, RV_STROKE_BUTTON, button, FALSE);
}

static void turn_wheel(GArray *strokes, int notches, gboolean is_sideways)
{
    int way = notches < 0 ? -1 : 1;
    for (int i = 0; i < ABS(notches); i++) {
        if (i > 0)
            add(strokes, RV_STROKE_PAUSE, RV_REPEAT_GAP_MS, 0);
        add(strokes, RV_STROKE_WHEEL, is_sideways ? way : 0, is_sideways ? 0 : way);
    }
}

void rv_strokes_scroll(GArray *strokes, int notches_x, int notches_y)
{
    turn_wheel(strokes, notches_y, FALSE);
    turn_wheel(strokes, notches_x, TRUE);
}

gboolean rv_strokes_type(GArray *strokes, const char *text, RvKeying keying, GError **error)
{
    if (!rv_check_typable(text, error))
        return FALSE;
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        add(strokes, RV_STROKE_CHARACTER, (int)g_utf8_get_char(at), keying);
    return TRUE;
}

gboolean rv_strokes_chord(GArray *strokes, const char *chord, GError **error)
{
    RvChord parsed;
    if (!rv_chord_parse(chord, &parsed, error))
        return FALSE;
    if (parsed.modifiers)
        add(strokes, RV_STROKE_HOLD, (int)parsed.modifiers, 0);
    add(strokes, RV_STROKE_KEY, (int)parsed.keysym, 0);
    return TRUE;
}

/* FALSE for a stroke that nobody would hear. */
static gboolean describe(RvFarStroke stroke, guint held, RvEvent *event)
{
    switch (stroke.kind) {
    case RV_STROKE_MOVE: {
        gboolean has_moved = event->at.x != stroke.a || event->at.y != stroke.b;
        event->kind = RV_EVENT_MOVE;
        event->at = (RvDesktopPoint){ stroke.a, stroke.b };
        return has_moved;
    }
    case RV_STROKE_BUTTON:
        event->kind = stroke.b ? RV_EVENT_PRESS : RV_EVENT_RELEASE;
        event->button = stroke.a;
        event->modifiers = stroke.b ? held : 0;
        return TRUE;
    case RV_STROKE_WHEEL:
        event->kind = RV_EVENT_WHEEL;
        event->wheel_x = stroke.a;
        event->wheel_y = stroke.b;
        return TRUE;
    case RV_STROKE_KEY:
        event->kind = RV_EVENT_CHORD;
        rv_chord_format((RvChord){ held, stroke.a }, event->text);
        return TRUE;
    case RV_STROKE_CHARACTER:
        event->kind = RV_EVENT_TEXT;
        g_unichar_to_utf8(stroke.a, event->text);
        return TRUE;
    default:
        return FALSE;
    }
}

GArray *rv_strokes_to_events(const RvFarStroke *strokes, guint count, RvDesktopPoint *pointer)
{
    GArray *events = g_array_new(FALSE, FALSE, sizeof(RvEvent));
    guint held = 0;
    for (guint i = 0; i < count; i++) {
        RvEvent event = { .at = *pointer };
        held = strokes[i].kind == RV_STROKE_HOLD ? (guint)strokes[i].a : held;
        if (describe(strokes[i], held, &event))
            g_array_append_val(events, event);
        *pointer = event.at;
    }
    return events;
}
