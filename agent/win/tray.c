#include "win/tray.h"

#include "win/dialogs.h"
#include "win/icon.h"
#include "win/menu.h"
#include "win/overlay.h"
#include "win/pairing.h"
#include "win/shared.h"
#include "win/text.h"

#include <shellapi.h>
#include <strsafe.h>

enum { REFRESH = WM_APP, ICON_USED };
enum { REFRESH_EVERY_MS = 250 }; /* sooner than a hand goes from a window to the tray */

static struct {
    NOTIFYICONDATAW icon;
    bool has_icon, is_asking;
    UINT taskbar_created;
    RvPhrase standing;
} tray = { .standing = RV_SAY_CONNECTING };

static void show_bubble(const wchar_t *words)
{
    NOTIFYICONDATAW bubble = tray.icon;
    bubble.uFlags = NIF_INFO;
    bubble.dwInfoFlags = NIIF_INFO;
    StringCchCopyW(bubble.szInfoTitle, RV_COUNT(bubble.szInfoTitle), RV_NAME);
    StringCchCopyW(bubble.szInfo, RV_COUNT(bubble.szInfo), words);
    Shell_NotifyIconW(NIM_MODIFY, &bubble);
}

static void show_standing(RvPhrase standing)
{
    if (tray.has_icon && standing == tray.standing)
        return;
    DestroyIcon(tray.icon.hIcon);
    tray.icon.hIcon = rv_icon_new(standing == RV_SAY_RECORDING ? RV_ICON_RECORDING
                                  : standing == RV_SAY_RUNNING ? RV_ICON_RUNNING
                                  : standing == RV_SAY_READY   ? RV_ICON_READY
                                                               : RV_ICON_OFFLINE);
    StringCchPrintfW(tray.icon.szTip, RV_COUNT(tray.icon.szTip), RV_NAME L"\n%ls",
                     rv_say(standing));
    tray.has_icon =
        Shell_NotifyIconW(NIM_MODIFY, &tray.icon) || Shell_NotifyIconW(NIM_ADD, &tray.icon);
    if (standing != tray.standing &&
        (standing == RV_SAY_REVOKED || standing == RV_SAY_DEAF || standing == RV_SAY_OTHER_SERVER ||
         standing == RV_SAY_OTHER_VERSION))
        show_bubble(rv_say(standing));
    tray.standing = standing;
}

static void refresh(void)
{
    RvShared *shared = rv_lock();
    RvTalk *talk = &shared->talk;
    bool is_running = talk->want & RV_WANT_RUNNING, is_recording = talk->want & RV_WANT_RECORDING;
    bool is_frozen = is_running && rv_health_status(&talk->health) == RV_SESSION_FROZEN_SUSPECTED;
    bool froze = rv_health_take_bubble(&talk->health, talk->ledger.is_running, GetTickCount());
    RvPhrase standing = shared->is_deaf ? RV_SAY_DEAF
                        : is_recording  ? RV_SAY_RECORDING
                        : is_running    ? RV_SAY_RUNNING
                                        : shared->link;
    wchar_t notice[RV_COUNT(tray.icon.szInfo)];
    rv_widen(talk->notice, notice, RV_COUNT(notice));
    talk->notice[0] = '\0';
    RvPointing pointing = talk->pointing;
    talk->is_covered |= pointing.words[0] != '\0';
    rv_unlock();

    rv_overlay_show_badge(is_recording ? rv_say(RV_SAY_RECORDING)
                          : is_frozen  ? rv_say(RV_SAY_FROZEN)
                                       : NULL);
    bool is_pointing = rv_overlay_point_out(&pointing);
    rv_lock();
    if (talk->is_covered)
        talk->uncovered_ms = GetTickCount();
    talk->is_covered = is_pointing || shared->has_menu;
    rv_unlock();

    show_standing(standing);
    if (notice[0] || froze)
        show_bubble(notice[0] ? notice : rv_say(RV_SAY_FROZE));
    rv_menu_keep_up();
}

static void obey(RvPhrase choice)
{
    if (choice == RV_SAY_PAIR && rv_dialog_pair())
        show_bubble(rv_say(RV_SAY_PAIRED));
    if (choice == RV_SAY_QUIT)
        PostQuitMessage(0);
}

static LRESULT CALLBACK take_message(HWND window, UINT message, WPARAM first, LPARAM second)
{
    if (message == tray.taskbar_created)
        tray.has_icon = false;
    if (message == REFRESH || message == WM_TIMER)
        refresh();
    if (message == WM_CLOSE)
        PostQuitMessage(0);
    if (message == ICON_USED && (second == WM_LBUTTONUP || second == WM_RBUTTONUP) &&
        !tray.is_asking) {
        tray.is_asking = true;
        obey(rv_menu_open(window, tray.standing));
        tray.is_asking = false;
        refresh();
    }
    return message == WM_CLOSE ? 0 : DefWindowProcW(window, message, first, second);
}

bool rv_tray_start(void)
{
    tray.taskbar_created = RegisterWindowMessageW(L"TaskbarCreated");
    WNDCLASSW class = { .lpfnWndProc = take_message, .lpszClassName = L"rpav-tray" };
    RegisterClassW(&class);
    HWND window = CreateWindowExW(WS_EX_TOOLWINDOW, class.lpszClassName, RV_NAME, WS_POPUP, 0, 0, 0,
                                  0, NULL, NULL, NULL, NULL);
    tray.icon =
        (NOTIFYICONDATAW){ sizeof tray.icon, window, .uFlags = NIF_MESSAGE | NIF_ICON | NIF_TIP,
                           .uCallbackMessage = ICON_USED };
    return window && SetTimer(window, 1, REFRESH_EVERY_MS, NULL);
}

void rv_tray_run(void)
{
    refresh();
    RvPairing pairing;
    tray.is_asking = !rv_pairing_load(&pairing);
    SecureZeroMemory(&pairing, sizeof pairing);
    if (tray.is_asking)
        obey(RV_SAY_PAIR);
    tray.is_asking = false;
    for (MSG message; GetMessageW(&message, NULL, 0, 0) > 0;)
        DispatchMessageW(&message);
    Shell_NotifyIconW(NIM_DELETE, &tray.icon);
}

void rv_tray_refresh(void)
{
    PostMessageW(tray.icon.hWnd, REFRESH, 0, 0);
}
