#include "screen/wire/wire.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers travel as they lie in memory");

typedef struct {
    int32_t least, most;
} Range;

/* clang-format off */
#define ANY { INT32_MIN, INT32_MAX }
#define NONE { 0, 0 }
#define FLAG { 0, 1 }
#define NOTCH { -1, 1 }
#define BUTTON { 0, 2 }
#define MODIFIERS { 0, 2 * RV_MODIFIER_SUPER - 1 }
#define KEYSYM { 1, 0x1fffffff }
#define CHARACTER { ' ', 0x10ffff }
#define PLACE { -4 * RV_WIRE_LONGEST_SIDE, 4 * RV_WIRE_LONGEST_SIDE }
#define SIDE(least) { least, RV_WIRE_LONGEST_SIDE }
#define BEAT ANY, { 0, RV_SESSION_LOCKED }, FLAG
/* clang-format on */

/* Of `a` and `b`, by kind. */
static const Range stroke_ranges[][2] = {
    [RV_STROKE_MOVE] = { PLACE, PLACE },
    [RV_STROKE_BUTTON] = { BUTTON, FLAG },
    [RV_STROKE_WHEEL] = { NOTCH, NOTCH },
    [RV_STROKE_HOLD] = { MODIFIERS, NONE },
    [RV_STROKE_KEY] = { KEYSYM, NONE },
    [RV_STROKE_CHARACTER] = { CHARACTER, { 0, RV_KEYING_SCAN_CODES } },
    [RV_STROKE_PAUSE] = { { 0, RV_LONGEST_PAUSE_MS }, NONE },
};

static const Range event_ranges[][2] = {
    [RV_HEARD_MOVE] = { NONE, NONE },      [RV_HEARD_PRESS] = { BUTTON, MODIFIERS },
    [RV_HEARD_RELEASE] = { BUTTON, NONE }, [RV_HEARD_WHEEL] = { NOTCH, NOTCH },
    [RV_HEARD_TEXT] = { CHARACTER, NONE }, [RV_HEARD_CHORD] = { KEYSYM, MODIFIERS },
    [RV_HEARD_NOD] = { NONE, NONE },
};

static bool are_in_range(const int32_t *numbers, const Range *ranges, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (numbers[i] < ranges[i].least || numbers[i] > ranges[i].most)
            return false;
    return true;
}

bool rv_strokes_are_sound(const RvFarStroke *strokes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        RvFarStroke stroke = strokes[i];
        if (stroke.kind < 0 || stroke.kind > RV_STROKE_PAUSE ||
            !are_in_range((int32_t[]){ stroke.a, stroke.b }, stroke_ranges[stroke.kind], 2) ||
            (stroke.kind == RV_STROKE_CHARACTER && !rv_is_printable(stroke.a)))
            return false;
    }
    return count <= RV_MOST_STROKES;
}

size_t rv_wire_copy_strokes(const RvWireMessage *message, RvFarStroke strokes[RV_MOST_STROKES])
{
    memcpy(strokes, message->tail, message->tail_size);
    return message->tail_size / sizeof *strokes;
}

static bool holds_strokes(const RvWireMessage *message)
{
    RvFarStroke strokes[RV_MOST_STROKES];
    return message->tail_size % sizeof *strokes == 0 &&
           rv_strokes_are_sound(strokes, rv_wire_copy_strokes(message, strokes));
}

static bool holds_records(const RvWireMessage *message, const Range *ranges, size_t count)
{
    int32_t numbers[RV_WIRE_MOST_NUMBERS];
    size_t size = count * sizeof *numbers;
    for (size_t at = 0; at + size <= message->tail_size; at += size) {
        memcpy(numbers, (const char *)message->tail + at, size);
        if (!are_in_range(numbers, ranges, count))
            return false;
    }
    return message->tail_size % size == 0;
}

static bool holds_chords(const RvWireMessage *message)
{
    return holds_records(message, (Range[]){ KEYSYM, MODIFIERS }, 2);
}

static bool holds_monitors(const RvWireMessage *message)
{
    return holds_records(message, (Range[]){ PLACE, PLACE, SIDE(1), SIDE(1) }, 4);
}

static bool holds_text(const RvWireMessage *message)
{
    return !memchr(message->tail, '\0', message->tail_size);
}

static bool is_an_event(const RvWireMessage *message)
{
    RvWireEvent event = message->event;
    return are_in_range((int32_t[]){ event.a, event.b }, event_ranges[event.kind], 2) &&
           (event.kind != RV_HEARD_TEXT || rv_is_printable(event.a));
}

#define TEXT RV_WIRE_LONGEST_TEXT, holds_text

static const struct {
    size_t count;
    Range ranges[RV_WIRE_MOST_NUMBERS];
    size_t longest_tail;
    bool (*is_sound)(const RvWireMessage *message);
} shapes[] = {
    [RV_WIRE_PAIR] = { 1, { ANY }, TEXT },
    [RV_WIRE_PAIRED] = { 0, { NONE }, TEXT },
    [RV_WIRE_HELLO] = { 6, { ANY, ANY, ANY, BEAT }, TEXT },
    [RV_WIRE_WELCOME] = { 0, { NONE }, TEXT },
    [RV_WIRE_REFUSED] = { 1, { { 0, RV_REFUSED_STRANGER } } },
    [RV_WIRE_PING] = { 0 },
    [RV_WIRE_BEAT] = { 3, { BEAT } },
    [RV_WIRE_WANT] = { 1,
                       { { 0, 2 * RV_WANT_RUNNING - 1 } },
                       RV_WIRE_MOST_HOT_KEYS * sizeof(RvWireChord),
                       holds_chords },
    [RV_WIRE_DESKTOP] = { 4,
                          { PLACE, PLACE, SIDE(RV_WIRE_LEAST_SIDE), SIDE(RV_WIRE_LEAST_SIDE) },
                          RV_WIRE_MOST_MONITORS * sizeof(RvWireBox),
                          holds_monitors },
    [RV_WIRE_TILE] = { 4,
                       { SIDE(0), SIDE(0), { 1, RV_TILE_WIDEST }, { 1, RV_TILE_TALLEST } },
                       RV_WIRE_LONGEST },
    [RV_WIRE_FRAME] = { 0 },
    [RV_WIRE_SEEN] = { 0 },
    [RV_WIRE_ACT] = { 2, { ANY, ANY }, RV_MOST_STROKES * sizeof(RvFarStroke), holds_strokes },
    [RV_WIRE_ACK] = { 3, { ANY, { 0, RV_ACT_HALTED }, ANY } },
    [RV_WIRE_EVENT] = { 6, { { 0, RV_HEARD_NOD }, ANY, PLACE, PLACE, ANY, ANY }, 0, is_an_event },
    [RV_WIRE_POINT_OUT] = { 4, { PLACE, PLACE, SIDE(0), SIDE(0) }, TEXT },
    [RV_WIRE_RECORD] = { 0, { NONE }, TEXT },
    [RV_WIRE_NOTICE] = { 0, { NONE }, TEXT },
};

static size_t head_size(RvWireKind kind)
{
    return 1 + shapes[kind].count * sizeof(int32_t);
}

bool rv_wire_parse(const void *bytes, size_t size, RvWireMessage *message)
{
    const uint8_t *first = bytes;
    if (size < 1 || size > RV_WIRE_LONGEST || *first < RV_WIRE_PAIR || *first > RV_WIRE_NOTICE)
        return false;
    RvWireKind kind = *first;
    *message = (RvWireMessage){ .kind = kind, .tail = first + size };
    if ((kind == RV_WIRE_PAIR || kind == RV_WIRE_HELLO) && size > sizeof message->version) {
        memcpy(&message->version, first + 1, sizeof message->version);
        if (message->version != RV_WIRE_VERSION)
            return true;
    }
    size_t head = head_size(kind);
    if (size < head || size - head > shapes[kind].longest_tail)
        return false;
    memcpy(message->numbers, first + 1, head - 1);
    message->tail = first + head;
    message->tail_size = size - head;
    return are_in_range(message->numbers, shapes[kind].ranges, shapes[kind].count) &&
           (!shapes[kind].is_sound || shapes[kind].is_sound(message));
}

size_t rv_wire_size(const RvWireMessage *message)
{
    return head_size(message->kind) + message->tail_size;
}

void rv_wire_write(const RvWireMessage *message, void *bytes)
{
    uint8_t *first = bytes;
    size_t head = head_size(message->kind);
    *first = (uint8_t)message->kind;
    memcpy(first + 1, message->numbers, head - 1);
    if (message->tail_size > 0)
        memcpy(first + head, message->tail, message->tail_size);
}
