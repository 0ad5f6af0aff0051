#include "win/desktop.h"

#include "win/shared.h"

#include <shellscalingapi.h>
#include <wtsapi32.h>

enum { LONGEST_NAME = 64 };

/* MinGW 10 lacks WTSSessionInfoEx, WTS_SESSIONSTATE_LOCK and WTSINFOEXW, which begins so. */
enum { SESSION_INFO_EX = 25, SESSION_IS_LOCKED = 0 };
typedef struct {
    DWORD level, padding, id;
    WTS_CONNECTSTATE_CLASS state;
    LONG flags;
} SessionInfo;

void rv_desktop_use_physical_pixels(void)
{
    SetProcessDpiAwareness(PROCESS_PER_MONITOR_DPI_AWARE);
}

static BOOL CALLBACK add_monitor(HMONITOR monitor, HDC canvas, RECT *rect, LPARAM data)
{
    (void)monitor, (void)canvas;
    RvMonitors *monitors = (RvMonitors *)data;
    RvWireBox box = rv_box_of(*rect);
    bool is_primary = box.x == 0 && box.y == 0;
    monitors->boxes[monitors->count] = monitors->boxes[0];
    monitors->boxes[is_primary ? 0 : monitors->count] = box;
    return ++monitors->count < RV_WIRE_MOST_MONITORS;
}

void rv_desktop_list_monitors(RvMonitors *monitors)
{
    *monitors = (RvMonitors){ 0 };
    EnumDisplayMonitors(NULL, NULL, add_monitor, (LPARAM)monitors);
}

int rv_desktop_scale(RvWireBox box, int length)
{
    RECT rect = rv_rect_of(box);
    UINT across, down;
    if (FAILED(GetDpiForMonitor(MonitorFromRect(&rect, MONITOR_DEFAULTTONEAREST), MDT_EFFECTIVE_DPI,
                                &across, &down)))
        return length;
    return MulDiv(length, (int)down, USER_DEFAULT_SCREEN_DPI);
}

/* The lock screen's first page lies on the ordinary desktop, so the session is asked too. */
static bool is_session_away(void)
{
    SessionInfo *info = NULL;
    DWORD size = 0;
    if (!WTSQuerySessionInformationW(WTS_CURRENT_SERVER_HANDLE, WTS_CURRENT_SESSION,
                                     (WTS_INFO_CLASS)SESSION_INFO_EX, (wchar_t **)&info, &size))
        return false;
    bool is_away = info->state != WTSActive || info->flags == SESSION_IS_LOCKED;
    WTSFreeMemory(info);
    return is_away;
}

bool rv_desktop_is_locked(void)
{
    HDESK desktop = OpenInputDesktop(0, FALSE, DESKTOP_READOBJECTS);
    if (!desktop)
        return true;
    wchar_t name[LONGEST_NAME] = L"";
    GetUserObjectInformationW(desktop, UOI_NAME, name, sizeof name, NULL);
    CloseDesktop(desktop);
    return lstrcmpiW(name, L"Screen-saver") == 0 || is_session_away();
}

void rv_desktop_check_health(void)
{
    HWND front = GetForegroundWindow();
    bool is_locked = rv_desktop_is_locked(), is_hung = front && IsHungAppWindow(front);
    RvHealth *health = &rv_lock()->talk.health;
    health->is_locked = is_locked;
    health->is_hung = is_hung;
    rv_unlock();
}

bool rv_desktop_is_tray(HWND window, POINT at)
{
    static const wchar_t *const classes[] = { L"Shell_TrayWnd", L"NotifyIconOverflowWindow",
                                              L"TopLevelWindowForOverflowXamlIsland",
                                              L"__winex11_standalone_tray" };
    wchar_t name[LONGEST_NAME] = L"";
    GetClassNameW(window, name, LONGEST_NAME);
    bool is_listed = false;
    for (int i = 0; i < RV_COUNT(classes); i++)
        is_listed |= lstrcmpW(name, classes[i]) == 0;
    /* The rest of the taskbar is the clerk's work. */
    RECT icons;
    return is_listed &&
           (!GetWindowRect(FindWindowExW(window, NULL, L"TrayNotifyWnd", NULL), &icons) ||
            PtInRect(&icons, at));
}

bool rv_window_is_own(HWND window)
{
    DWORD process = 0;
    GetWindowThreadProcessId(window, &process);
    return process == GetCurrentProcessId();
}
