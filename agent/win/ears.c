#include "win/ears.h"

#include "core/hearing.h"
#include "win/desktop.h"
#include "win/hands.h"
#include "win/keyboard.h"
#include "win/shared.h"

enum {
    LISTEN = WM_APP,
    HOOK_AGAIN,
    SAME_INPUT_MS = 100, /* Windows and a hook date one input a few ticks apart */
    KEYS_REST_MS = 1000, /* by then Windows' own state of the keys has caught up */
};

/* A hook is given no data of its own. Only the ears' thread uses more than the window. */
static struct {
    HWND window;
    HHOOK key_hook, mouse_hook;
    RvKeyboard keyboard;
    RvHearing hearing;
    uint32_t key_ms;
    DWORD swallowed_key;
    bool is_aside[3]; /* by button: pressed on the agent's own icon or windows */
    POINT pointer;
} ears;

/* Returns whether the tray's menu is open. */
static bool note_input(bool is_a_persons)
{
    RvShared *shared = rv_lock();
    shared->input_ms = GetTickCount();
    shared->talk.is_untouched &= !is_a_persons;
    bool has_menu = shared->has_menu;
    rv_unlock();
    return has_menu;
}

/* Returns whether it is a hot key, which counts even if it `is_aside`. */
static bool report(RvWireEvent event, bool is_aside)
{
    event.clock_ms = GetTickCount();
    event.x = ears.pointer.x;
    event.y = ears.pointer.y;
    RvTalk *talk = &rv_lock()->talk;
    bool is_hot_key = rv_talk_is_hot_key(talk, event);
    if (is_hot_key || !is_aside)
        rv_talk_hear(talk, event);
    rv_unlock_and_tell();
    return is_hot_key;
}

/* No hook hears the releases that follow Win+L or Ctrl+Alt+Delete. */
static void catch_up_with_keys(void)
{
    if (GetTickCount() - ears.key_ms < KEYS_REST_MS)
        return;
    ears.swallowed_key = 0;
    ears.hearing.has_alt_gr &= rv_keyboard_is_down(RV_KEY_RIGHT_ALT);
    for (int i = 0; i < RV_MODIFIER_KEYS; i++) {
        int key = rv_modifier_keys[i].key & ~RV_EXTENDED;
        ears.hearing.held[key] &= rv_keyboard_is_down(key);
    }
}

static bool swallows(const KBDLLHOOKSTRUCT *key, bool has_menu)
{
    catch_up_with_keys();
    ears.key_ms = GetTickCount();
    RvKeyMotion motion = { (int)key->vkCode % RV_VIRTUAL_KEYS |
                               (key->flags & LLKHF_EXTENDED ? RV_EXTENDED : 0),
                           (int)key->scanCode, !(key->flags & LLKHF_UP),
                           rv_keyboard_has_caps_lock(), ears.key_ms };
    if (key->vkCode && key->vkCode == ears.swallowed_key) {
        ears.swallowed_key = motion.is_down ? key->vkCode : 0;
        return true;
    }
    HWND front = GetForegroundWindow();
    bool is_aside = has_menu || (rv_window_is_own(front) && IsWindowVisible(front));
    RvWireEvent heard[RV_MOST_HEARD];
    int count = rv_hear_key(&ears.hearing, rv_keyboard_follow(&ears.keyboard), motion, heard);
    GetCursorPos(&ears.pointer);
    for (int i = 0; i < count; i++)
        if (report(heard[i], is_aside))
            ears.swallowed_key = key->vkCode;
    return key->vkCode && key->vkCode == ears.swallowed_key;
}

static LRESULT CALLBACK hear_key(int code, WPARAM message, LPARAM data)
{
    if (code == HC_ACTION) {
        const KBDLLHOOKSTRUCT *key = (const KBDLLHOOKSTRUCT *)data;
        bool is_a_persons = key->dwExtraInfo != RV_ROBOTS_MARK;
        bool has_menu = note_input(is_a_persons);
        if (is_a_persons && swallows(key, has_menu))
            return 1;
    }
    return CallNextHookEx(NULL, code, message, data);
}

static bool is_on_the_agent(POINT at)
{
    HWND window = GetAncestor(WindowFromPoint(at), GA_ROOT);
    bool lets_through = GetWindowLongW(window, GWL_EXSTYLE) & WS_EX_TRANSPARENT;
    return (rv_window_is_own(window) && !lets_through) || rv_desktop_is_tray(window, at);
}

static void hear_button(int button, bool is_down)
{
    RvWireEvent event = { RV_HEARD_RELEASE, .a = button };
    if (is_down) {
        catch_up_with_keys();
        ears.is_aside[button] = is_on_the_agent(ears.pointer);
        event.kind = RV_HEARD_PRESS;
        event.b = rv_hear_button(&ears.hearing);
    }
    report(event, ears.is_aside[button]);
}

static void hear_wheel(bool is_vertical, int turn)
{
    int notches = rv_hear_wheel(&ears.hearing, is_vertical, is_vertical ? -turn : turn);
    int way = notches < 0 ? -1 : 1;
    for (int i = 0; i != notches; i += way)
        report((RvWireEvent){ RV_HEARD_WHEEL, .a = is_vertical ? 0 : way, .b = is_vertical * way },
               is_on_the_agent(ears.pointer));
}

static void hear_pointer(WPARAM message, const MSLLHOOKSTRUCT *mouse)
{
    static const WPARAM buttons[][2] = { { WM_LBUTTONUP, WM_LBUTTONDOWN },
                                         { WM_MBUTTONUP, WM_MBUTTONDOWN },
                                         { WM_RBUTTONUP, WM_RBUTTONDOWN } };
    bool has_moved = mouse->pt.x != ears.pointer.x || mouse->pt.y != ears.pointer.y;
    bool is_a_persons =
        mouse->dwExtraInfo != RV_ROBOTS_MARK && (has_moved || message != WM_MOUSEMOVE);
    bool has_menu = note_input(is_a_persons);
    ears.pointer = mouse->pt;
    if (!is_a_persons)
        return;
    if (message == WM_MOUSEMOVE)
        report((RvWireEvent){ RV_HEARD_MOVE }, has_menu);
    if (message == WM_MOUSEWHEEL || message == WM_MOUSEHWHEEL)
        hear_wheel(message == WM_MOUSEWHEEL, GET_WHEEL_DELTA_WPARAM(mouse->mouseData));
    for (int button = 0; button < RV_COUNT(buttons); button++)
        if (message == buttons[button][0] || message == buttons[button][1])
            hear_button(button, message == buttons[button][1]);
}

static LRESULT CALLBACK hear_mouse(int code, WPARAM message, LPARAM data)
{
    if (code == HC_ACTION)
        hear_pointer(message, (const MSLLHOOKSTRUCT *)data);
    return CallNextHookEx(NULL, code, message, data);
}

static void set_hooks(bool is_wanted)
{
    UnhookWindowsHookEx(ears.key_hook);
    UnhookWindowsHookEx(ears.mouse_hook);
    HINSTANCE program = GetModuleHandleW(NULL);
    ears.key_hook = is_wanted ? SetWindowsHookExW(WH_KEYBOARD_LL, hear_key, program, 0) : NULL;
    ears.mouse_hook = is_wanted ? SetWindowsHookExW(WH_MOUSE_LL, hear_mouse, program, 0) : NULL;
    bool is_deaf = is_wanted && !(ears.key_hook && ears.mouse_hook);
    rv_lock()->is_deaf = is_deaf;
    rv_unlock();
}

static LRESULT CALLBACK obey(HWND window, UINT message, WPARAM is_wanted, LPARAM data)
{
    bool is_hooked = ears.key_hook || ears.mouse_hook;
    if (message == LISTEN && is_wanted && !is_hooked) {
        ears.hearing = (RvHearing){ 0 };
        ears.keyboard.read_for = NULL;
        rv_keyboard_follow(&ears.keyboard);
        GetCursorPos(&ears.pointer);
        set_hooks(true);
    } else if ((message == LISTEN && !is_wanted) || (message == HOOK_AGAIN && is_hooked)) {
        set_hooks(message == HOOK_AGAIN);
    }
    return DefWindowProcW(window, message, is_wanted, data);
}

static DWORD WINAPI keep_listening(void *is_ready)
{
    WNDCLASSW class = { .lpfnWndProc = obey, .lpszClassName = L"rpav-ears" };
    RegisterClassW(&class);
    ears.window =
        CreateWindowW(class.lpszClassName, NULL, 0, 0, 0, 0, 0, HWND_MESSAGE, NULL, NULL, NULL);
    if (!ears.window)
        ExitProcess(1);
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_HIGHEST); /* all input waits for it */
    SetEvent(is_ready);
    for (MSG message; GetMessageW(&message, NULL, 0, 0) > 0;)
        DispatchMessageW(&message);
    return 0;
}

void rv_ears_start(void)
{
    HANDLE is_ready = CreateEventW(NULL, FALSE, FALSE, NULL);
    CloseHandle(rv_start_thread(keep_listening, is_ready));
    WaitForSingleObject(is_ready, INFINITE);
    CloseHandle(is_ready);
}

void rv_ears_listen(bool is_wanted)
{
    SendMessageW(ears.window, LISTEN, is_wanted, 0);
}

void rv_ears_check(void)
{
    LASTINPUTINFO last = { sizeof last };
    GetLastInputInfo(&last);
    RvShared *shared = rv_lock();
    if (rv_has_come(shared->input_ms + SAME_INPUT_MS, last.dwTime)) {
        shared->input_ms = last.dwTime;
        shared->talk.is_untouched = false;
        PostMessageW(ears.window, HOOK_AGAIN, 0, 0);
    }
    rv_unlock();
}
