#include "win/menu.h"

#include "win/desktop.h"
#include "win/dialogs.h"
#include "win/shared.h"

enum { IDLE = 1, RECORDING = 2, RUNNING = 4, OFFLINE = 8 };

static const struct {
    RvPhrase phrase;
    int offered_when;
    RvWireEvent event;
} entries[] = {
    { RV_SAY_RECORD, IDLE },
    { RV_SAY_STOP, RECORDING | RUNNING, { RV_HEARD_CHORD, .a = RV_KEYSYM_STOP, RV_CTRL_SHIFT } },
    { RV_SAY_PAUSE, RUNNING, { RV_HEARD_CHORD, .a = RV_KEYSYM_PAUSE, RV_CTRL_SHIFT } },
    { RV_SAY_GO_ON, RUNNING, { RV_HEARD_NOD } },
    { RV_SAY_NO, RUNNING, { RV_HEARD_CHORD, .a = RV_KEYSYM_NO, RV_CTRL_SHIFT } },
    { RV_SAY_PAIR, IDLE | OFFLINE },
    { RV_SAY_QUIT, IDLE | RECORDING | RUNNING | OFFLINE },
};

static HWND clerks_window;
static int opened_when; /* 0 while it is closed */

static int read_state(void)
{
    const RvTalk *talk = &rv_lock()->talk;
    int state = (talk->ledger.is_running ? RUNNING : 0) | (talk->is_linked ? 0 : OFFLINE) |
                (talk->want & RV_WANT_RECORDING ? RECORDING : 0);
    rv_unlock();
    return state ? state : IDLE;
}

void rv_menu_keep_up(void)
{
    HWND front = GetForegroundWindow();
    POINT pointer = { 0 };
    GetCursorPos(&pointer);
    if (front && !rv_window_is_own(front) && !rv_desktop_is_tray(front, pointer))
        clerks_window = front;
    if (opened_when && opened_when != read_state())
        EndMenu();
}

static void set_open(bool is_open)
{
    opened_when = is_open ? read_state() : 0;
    RvShared *shared = rv_lock();
    shared->has_menu = is_open;
    shared->talk.is_covered = true; /* until the tray next looks */
    rv_unlock();
}

static void ask_to_record(void)
{
    char name[RV_ANSWER_BYTES];
    bool is_named = rv_dialog_name_task(name);
    SetForegroundWindow(clerks_window);
    if (!is_named)
        return;
    RvTalk *talk = &rv_lock()->talk;
    talk->uncovered_ms = GetTickCount();
    rv_talk_say(talk, (RvWireMessage){ RV_WIRE_RECORD, .tail = name, .tail_size = strlen(name) });
    rv_unlock_and_tell();
}

static void pass_on(RvWireEvent event, POINT pointer)
{
    event.clock_ms = GetTickCount();
    event.x = pointer.x;
    event.y = pointer.y;
    rv_talk_hear(&rv_lock()->talk, event);
    rv_unlock_and_tell();
}

RvPhrase rv_menu_open(HWND owner, RvPhrase heading)
{
    set_open(true);
    HMENU menu = CreatePopupMenu();
    AppendMenuW(menu, MF_GRAYED, 0, rv_say(heading));
    for (int i = 0; i < RV_COUNT(entries); i++) {
        if (entries[i].phrase == RV_SAY_RECORD || entries[i].phrase == RV_SAY_PAIR)
            AppendMenuW(menu, MF_SEPARATOR, 0, NULL);
        AppendMenuW(menu, entries[i].offered_when & opened_when ? MF_ENABLED : MF_GRAYED, i + 1,
                    rv_say(entries[i].phrase));
    }
    POINT pointer = { 0 };
    GetCursorPos(&pointer);
    SetForegroundWindow(owner); /* or a click elsewhere would not close it */
    int chosen = TrackPopupMenu(menu, TPM_RETURNCMD | TPM_NONOTIFY | TPM_RIGHTBUTTON, pointer.x,
                                pointer.y, 0, owner, NULL) -
                 1;
    DestroyMenu(menu);
    RvPhrase phrase = chosen < 0 ? heading : entries[chosen].phrase;
    if (GetForegroundWindow() == owner && phrase != RV_SAY_RECORD && phrase != RV_SAY_PAIR)
        SetForegroundWindow(clerks_window);
    set_open(false);
    if (chosen < 0)
        return heading;
    if (phrase == RV_SAY_RECORD)
        ask_to_record();
    else if (phrase != RV_SAY_PAIR && phrase != RV_SAY_QUIT)
        pass_on(entries[chosen].event, pointer);
    return phrase;
}
