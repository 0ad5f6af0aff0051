#include "win/hands.h"

#include "core/gesture.h"
#include "win/desktop.h"
#include "win/keyboard.h"
#include "win/shared.h"

static SRWLOCK acting = SRWLOCK_INIT;

static INPUT mouse_input(DWORD flags, int x, int y, int turn)
{
    return (INPUT){ INPUT_MOUSE, .mi = { x, y, turn, flags, 0, RV_ROBOTS_MARK } };
}

static INPUT key_input(DWORD flags, int key, int scan, bool is_down)
{
    flags |= (key & RV_EXTENDED ? KEYEVENTF_EXTENDEDKEY : 0) | (is_down ? 0 : KEYEVENTF_KEYUP);
    return (INPUT){ INPUT_KEYBOARD,
                    .ki = { (WORD)(key & ~RV_EXTENDED), (WORD)scan, flags, 0, RV_ROBOTS_MARK } };
}

static INPUT convert(RvInput input)
{
    static const DWORD buttons[][2] = { { MOUSEEVENTF_LEFTUP, MOUSEEVENTF_LEFTDOWN },
                                        { MOUSEEVENTF_MIDDLEUP, MOUSEEVENTF_MIDDLEDOWN },
                                        { MOUSEEVENTF_RIGHTUP, MOUSEEVENTF_RIGHTDOWN } };
    switch (input.kind) {
    case RV_INPUT_MOVE:
        return mouse_input(MOUSEEVENTF_MOVE | MOUSEEVENTF_ABSOLUTE | MOUSEEVENTF_VIRTUALDESK,
                           input.a, input.b, 0);
    case RV_INPUT_BUTTON:
        return mouse_input(buttons[input.a][input.is_down], 0, 0, 0);
    case RV_INPUT_WHEEL:
        return mouse_input(input.a ? MOUSEEVENTF_HWHEEL : MOUSEEVENTF_WHEEL, 0, 0,
                           (input.a - input.b) * WHEEL_DELTA);
    case RV_INPUT_KEY: /* with both: a program reads the key, and a viewer the scan code */
        return key_input(0, input.a, input.b, input.is_down);
    default:
        return key_input(KEYEVENTF_UNICODE, 0, input.a, input.is_down);
    }
}

static bool send_inputs(const RvInput *inputs, int count)
{
    INPUT converted[RV_MOST_INPUTS];
    for (int i = 0; i < count; i++)
        converted[i] = convert(inputs[i]);
    return SendInput(count, converted, sizeof *converted) == (UINT)count;
}

static bool rest(int ms)
{
    if (ms > 0)
        Sleep(ms);
    bool is_halted = rv_lock()->talk.ledger.is_halted;
    rv_unlock();
    return !is_halted;
}

static RvHands feel(void)
{
    static RvKeyboard keyboard;
    RvHands hands = { rv_keyboard_follow(&keyboard),
                      .has_swapped_buttons = GetSystemMetrics(SM_SWAPBUTTON),
                      .has_caps_lock = rv_keyboard_has_caps_lock(), .send = send_inputs,
                      .rest = rest };
    rv_desktop_list_monitors(&hands.monitors);
    for (int i = 0; i < RV_MODIFIER_KEYS; i++)
        hands.held |= (unsigned)rv_keyboard_is_down(rv_modifier_keys[i].key) << i;
    return hands;
}

RvActOutcome rv_hands_make(const RvFarStroke *strokes, size_t count)
{
    RvHands hands = feel();
    return rv_gesture_make(&hands, strokes, count);
}

/* Whatever may be slow comes before the look at the clock. */
static void act(void)
{
    RvHands hands = feel();
    rv_desktop_check_health();
    RvShared *shared = rv_lock();
    RvFarStroke strokes[RV_MOST_STROKES];
    size_t count = shared->talk.stroke_count;
    uint32_t number = shared->talk.ledger.number;
    memcpy(strokes, shared->talk.strokes, count * sizeof *strokes);
    RvActOutcome outcome =
        rv_talk_begin_action(&shared->talk, GetTickCount(), shared->has_menu || shared->is_deaf);
    rv_unlock();

    if (outcome == RV_ACT_DONE)
        outcome = rv_gesture_make(&hands, strokes, count);
    rv_lock()->input_ms = GetTickCount();
    rv_talk_acknowledge(&shared->talk, number, outcome);
    rv_unlock_and_tell();
}

static DWORD WINAPI keep_acting(void *unused)
{
    (void)unused;
    for (;;) {
        for (const RvTalk *talk = &rv_lock()->talk; !talk->ledger.is_waiting;)
            rv_await_news(INFINITE);
        rv_unlock();
        AcquireSRWLockExclusive(&acting);
        act();
        ReleaseSRWLockExclusive(&acting);
    }
    return 0;
}

void rv_hands_start(void)
{
    CloseHandle(rv_start_thread(keep_acting, NULL));
}

void rv_hands_stop(void)
{
    rv_lock()->talk.ledger.is_halted = true;
    rv_unlock();
    AcquireSRWLockExclusive(&acting);
}
