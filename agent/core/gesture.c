#include "core/gesture.h"

enum { CHARACTER_MS = 5 }; /* viewers and old programs lose keys that come faster */
enum { BUTTONS = 3 };

/* Bits of rv_modifier_keys. The left ones are the RvModifier flags. */
enum { ALT_GR = RV_MODIFIER_CTRL | 1 << 5 };

typedef struct {
    const RvHands *hands;
    unsigned asked, held, buttons;
    RvInput inputs[RV_MOST_INPUTS];
    int count;
} Gesture;

typedef struct {
    int key, scan; /* the scan code is 0 if there is no such key */
    unsigned modifiers;
} Press;

static void add(Gesture *gesture, RvInputKind kind, int a, int b, bool is_down)
{
    gesture->inputs[gesture->count++] = (RvInput){ kind, a, b, is_down };
}

static void hold(Gesture *gesture, unsigned wanted)
{
    for (int i = RV_MODIFIER_KEYS - 1; i >= 0; i--)
        if (gesture->held & ~wanted & 1U << i)
            add(gesture, RV_INPUT_KEY, rv_modifier_keys[i].key, rv_modifier_keys[i].scan, false);
    for (int i = 0; i < RV_MODIFIER_KEYS; i++)
        if (wanted & ~gesture->held & 1U << i)
            add(gesture, RV_INPUT_KEY, rv_modifier_keys[i].key, rv_modifier_keys[i].scan, true);
    gesture->held = wanted;
}

static void tap(Gesture *gesture, RvInputKind kind, int a, int b)
{
    add(gesture, kind, a, b, true);
    add(gesture, kind, a, b, false);
}

static bool press(Gesture *gesture, Press key, unsigned with)
{
    hold(gesture, key.modifiers | with);
    tap(gesture, RV_INPUT_KEY, key.key, key.scan);
    return key.scan != 0;
}

/* The keypad is left out, as what it gives hangs on Num Lock. */
static Press find(const RvLayout *layout, int32_t given, int caps)
{
    for (int level = 0; level < RV_LEVEL_CAPS; level++)
        for (int key = 0; key < RV_VIRTUAL_KEYS; key++)
            if (given && layout->gives[key][level | caps] == given && layout->scans[key] &&
                (key < RV_KEY_PAD_0 || key > RV_KEY_PAD_LAST))
                return (Press){ key, layout->scans[key],
                                (level & RV_LEVEL_SHIFT ? RV_MODIFIER_SHIFT : 0) |
                                    (level & RV_LEVEL_ALT_GR ? ALT_GR : 0) };
    return (Press){ 0 };
}

/* Caps Lock is left as it is: the keys are those that give the character with it. */
static bool type_by_keys(Gesture *gesture, int32_t character)
{
    const RvLayout *layout = gesture->hands->layout;
    int caps = gesture->hands->has_caps_lock ? RV_LEVEL_CAPS : 0;
    Press direct = find(layout, character, caps);
    if (direct.scan)
        return press(gesture, direct, 0);
    for (int i = 0; i < RV_VIRTUAL_KEYS * RV_LEVEL_CAPS; i++) {
        int32_t dead = layout->gives[i / RV_LEVEL_CAPS][i % RV_LEVEL_CAPS | caps];
        for (int32_t plain = ' '; dead < 0 && plain <= 'z'; plain++)
            if (rv_compose(-dead, plain) == character)
                return press(gesture, find(layout, dead, caps), 0) &&
                       press(gesture, find(layout, plain, caps), 0);
    }
    return false;
}

static void type_as_unicode(Gesture *gesture, int32_t character)
{
    hold(gesture, 0);
    if (character > 0xffff) {
        tap(gesture, RV_INPUT_UNIT, 0xd800 + ((character - 0x10000) >> 10), 0);
        character = 0xdc00 + (character & 0x3ff);
    }
    tap(gesture, RV_INPUT_UNIT, character, 0);
}

static bool press_keysym(Gesture *gesture, int32_t keysym)
{
    RvNamedKey named = rv_key_named(keysym);
    Press key = { named.key, named.scan, 0 };
    if (!key.scan)
        key = find(gesture->hands->layout, rv_character_of_keysym(keysym), 0);
    if (!key.scan)
        key = find(gesture->hands->layout, -rv_character_of_keysym(keysym), 0);
    return press(gesture, key, gesture->asked);
}

/* The middle of the pixel, so that Windows' rounding cannot land beside it. */
static int spread(int offset, int size)
{
    enum { SPAN = 65536 }; /* of SendInput's coordinates */
    return (int)(((int64_t)offset * SPAN + SPAN / 2) / size);
}

static bool move(Gesture *gesture, int x, int y)
{
    const RvMonitors *monitors = &gesture->hands->monitors;
    RvWireBox all = rv_monitors_span(monitors);
    for (int i = 0; i < monitors->count; i++) {
        RvWireBox pixel = rv_overlap(monitors->boxes[i], (RvWireBox){ x, y, 1, 1 });
        if (pixel.width && pixel.height) {
            add(gesture, RV_INPUT_MOVE, spread(x - all.x, all.width), spread(y - all.y, all.height),
                false);
            return true;
        }
    }
    return false;
}

static void push(Gesture *gesture, int button, bool is_down)
{
    gesture->buttons = (gesture->buttons & ~(1U << button)) | (unsigned)is_down << button;
    add(gesture, RV_INPUT_BUTTON, button, 0, is_down);
}

static RvActOutcome plan(Gesture *gesture, RvFarStroke stroke)
{
    gesture->count = 0;
    bool has_key = true;
    switch (stroke.kind) {
    case RV_STROKE_MOVE:
        return move(gesture, stroke.a, stroke.b) ? RV_ACT_DONE : RV_ACT_OFF_SCREEN;
    case RV_STROKE_BUTTON:
        hold(gesture, gesture->asked);
        push(gesture, gesture->hands->has_swapped_buttons ? BUTTONS - 1 - stroke.a : stroke.a,
             stroke.b);
        break;
    case RV_STROKE_WHEEL:
        hold(gesture, gesture->asked);
        if (stroke.a)
            add(gesture, RV_INPUT_WHEEL, stroke.a, 0, false);
        if (stroke.b)
            add(gesture, RV_INPUT_WHEEL, 0, stroke.b, false);
        break;
    case RV_STROKE_HOLD:
        gesture->asked = stroke.a;
        break;
    case RV_STROKE_KEY:
        has_key = press_keysym(gesture, stroke.a);
        break;
    case RV_STROKE_CHARACTER:
        if (stroke.b == RV_KEYING_SCAN_CODES)
            has_key = type_by_keys(gesture, stroke.a);
        else
            type_as_unicode(gesture, stroke.a);
        break;
    default:
        return RV_ACT_DONE;
    }
    hold(gesture, gesture->asked);
    return has_key ? RV_ACT_DONE : RV_ACT_NO_KEY;
}

/* After a failure nobody knows how far the inputs got, so whatever they name is released. */
static bool send(const Gesture *gesture)
{
    if (gesture->count == 0 || gesture->hands->send(gesture->inputs, gesture->count))
        return true;
    for (int i = gesture->count - 1; i >= 0; i--) {
        RvInput input = gesture->inputs[i];
        input.is_down = false;
        if (input.kind != RV_INPUT_MOVE && input.kind != RV_INPUT_WHEEL)
            gesture->hands->send(&input, 1);
    }
    return false;
}

static bool let_go(Gesture *gesture)
{
    gesture->count = 0;
    for (int button = 0; button < BUTTONS; button++)
        if (gesture->buttons & 1U << button)
            push(gesture, button, false);
    hold(gesture, 0);
    return send(gesture);
}

RvActOutcome rv_gesture_make(const RvHands *hands, const RvFarStroke *strokes, size_t count)
{
    Gesture gesture = { .hands = hands };
    for (size_t i = 0; i < count; i++) {
        RvActOutcome fault = plan(&gesture, strokes[i]);
        if (fault != RV_ACT_DONE)
            return fault;
    }

    gesture = (Gesture){ .hands = hands, .held = hands->held };
    RvActOutcome outcome = RV_ACT_DONE;
    for (size_t i = 0; i < count && outcome == RV_ACT_DONE; i++) {
        RvFarStroke stroke = strokes[i];
        bool is_typed = stroke.kind == RV_STROKE_CHARACTER || stroke.kind == RV_STROKE_KEY;
        plan(&gesture, stroke);
        if (!send(&gesture))
            outcome = RV_ACT_UNKNOWN;
        else if (!hands->rest(stroke.kind == RV_STROKE_PAUSE ? stroke.a : is_typed * CHARACTER_MS))
            outcome = RV_ACT_HALTED;
    }
    if (!let_go(&gesture) && outcome == RV_ACT_DONE)
        outcome = RV_ACT_UNKNOWN;
    return outcome;
}
