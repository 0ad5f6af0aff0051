#include "win/self_test.h"

#include "win/camera.h"
#include "win/desktop.h"
#include "win/ears.h"
#include "win/hands.h"
#include "win/icon.h"
#include "win/pairing.h"
#include "win/shared.h"
#include "win/text.h"

#include <shellscalingapi.h>

enum {
    PATIENCE_MS = 3000, /* a slow session draws a window well within it */
    LOOK_EVERY_MS = 20,
    SIDE = 180, /* of the window: it fits the smallest monitor */
    LONGEST_TEXT = 32,
};

static bool has_failed;

static bool report(bool is_ok, const char *what)
{
    rv_print(STD_OUTPUT_HANDLE, "%s  %s\n", is_ok ? "ok    " : "FAILED", what);
    has_failed |= !is_ok;
    return is_ok;
}

/* Lets the window work for a moment. False once the patience begun at `began_ms` is spent. */
static bool linger(DWORD began_ms)
{
    Sleep(LOOK_EVERY_MS);
    for (MSG message; PeekMessageW(&message, NULL, 0, 0, PM_REMOVE);) {
        TranslateMessage(&message);
        DispatchMessageW(&message);
    }
    return GetTickCount() - began_ms < PATIENCE_MS;
}

static bool make(const RvFarStroke *strokes, size_t count)
{
    return rv_hands_make(strokes, count) == RV_ACT_DONE;
}

/* Off the middle both ways, so that a picture turned wrongly does not show it in its place. */
static RvWireBox place(HWND window, RvWireBox monitor)
{
    RvWireBox box = { monitor.x + (monitor.width - SIDE) / 5,
                      monitor.y + (monitor.height - SIDE) / 3, SIDE, SIDE };
    SetWindowPos(window, HWND_TOPMOST, box.x, box.y, SIDE, SIDE, SWP_SHOWWINDOW);
    return box;
}

static bool sees(RvCapture *capture, HWND window, RvWireBox box, uint32_t colour)
{
    bool is_seen = false;
    for (DWORD began_ms = GetTickCount(); !is_seen && linger(began_ms);) {
        HDC canvas = GetDC(window);
        SetDCBrushColor(canvas, RV_COLORREF(colour));
        FillRect(canvas, &(RECT){ 0, 0, SIDE, SIDE }, GetStockObject(DC_BRUSH));
        ReleaseDC(window, canvas);
        RvShot shot = rv_capture_shoot(capture, GetTickCount());
        const RvPicture *picture = &capture->picture;
        RvWireBox shown = rv_overlap(picture->box, box);
        is_seen = shot <= RV_SHOT_SAME && shown.width == SIDE && shown.height == SIDE &&
                  *rv_picture_at(picture, box.x, box.y) == colour &&
                  *rv_picture_at(picture, box.x + SIDE - 1, box.y + SIDE - 1) == colour;
    }
    return is_seen;
}

static bool lands(int x, int y)
{
    POINT at = { x + 1, y };
    bool is_sent = make(&(RvFarStroke){ RV_STROKE_MOVE, x, y }, 1);
    for (DWORD began_ms = GetTickCount(); is_sent && (at.x != x || at.y != y) && linger(began_ms);)
        GetCursorPos(&at);
    return at.x == x && at.y == y;
}

static void try_monitor(RvCapture *capture, HWND window, int index, RvWireBox monitor)
{
    RvWireBox box = place(window, monitor);
    /* The second colour comes as a change, which DXGI gives in another way. */
    bool is_seen =
        sees(capture, window, box, RV_ICON_READY) && sees(capture, window, box, RV_ICON_RUNNING);
    rv_print(STD_OUTPUT_HANDLE, "        monitor %d: %d x %d at %d, %d; scale %d%%; by %s\n",
             index + 1, monitor.width, monitor.height, monitor.x, monitor.y,
             rv_desktop_scale(monitor, 100), capture->feeds[index].is_live ? "DXGI" : "GDI");
    report(is_seen, "a window is captured in its place, in its exact colours");
    report(lands(box.x, box.y) && lands(box.x + SIDE - 1, box.y + SIDE - 1),
           "the pointer lands on the pixel");
}

static bool types(HWND field, const wchar_t *text, RvKeying keying)
{
    RvFarStroke strokes[LONGEST_TEXT];
    int count = lstrlenW(text);
    for (int i = 0; i < count; i++)
        strokes[i] = (RvFarStroke){ RV_STROKE_CHARACTER, text[i], keying };
    SetWindowTextW(field, L"");
    wchar_t typed[LONGEST_TEXT] = L"";
    bool is_sent = GetForegroundWindow() == field && make(strokes, count);
    for (DWORD began_ms = GetTickCount(); is_sent && wcscmp(typed, text) != 0 && linger(began_ms);)
        GetWindowTextW(field, typed, LONGEST_TEXT);
    return wcscmp(typed, text) == 0;
}

static bool is_touched(void)
{
    bool is_untouched = rv_lock()->talk.is_untouched;
    rv_unlock();
    return !is_untouched;
}

static bool hears_a_stranger(void)
{
    INPUT shift[] = { { INPUT_KEYBOARD, .ki = { VK_SHIFT } },
                      { INPUT_KEYBOARD, .ki = { VK_SHIFT, .dwFlags = KEYEVENTF_KEYUP } } };
    SendInput(RV_COUNT(shift), shift, sizeof *shift);
    for (DWORD began_ms = GetTickCount(); !is_touched() && linger(began_ms);)
        ;
    return is_touched();
}

static void try_keys(HWND field, RvWireBox monitor)
{
    RvWireBox box = place(field, monitor);
    POINT middle = { box.x + SIDE / 2, box.y + SIDE / 2 };
    const RvFarStroke click[] = { { RV_STROKE_BUTTON, 0, 1 }, { RV_STROKE_BUTTON, 0, 0 } };
    bool is_clicked =
        lands(middle.x, middle.y) && WindowFromPoint(middle) == field && make(click, 2);
    for (DWORD began_ms = GetTickCount(); linger(began_ms) && GetForegroundWindow() != field;)
        ;
    if (!report(is_clicked && GetForegroundWindow() == field, "a click gives a window the focus"))
        return;
    rv_ears_start();
    rv_ears_listen(true);
    rv_lock()->talk.is_untouched = true;
    rv_unlock();
    report(types(field, L"Léa Œuvre 12,50 €", RV_KEYING_UNICODE), "text is typed as Unicode");
    report(types(field, L"Lea 0048213", RV_KEYING_SCAN_CODES), "text is typed as scan codes");
    if (report(!is_touched(), "the robot's input is not taken for a person's"))
        report(hears_a_stranger(), "other input is heard");
    rv_ears_listen(false);
}

/* It says no hello, which would throw out an agent that is running. */
static void try_link(void)
{
    RvPairing pairing;
    if (!rv_pairing_load(&pairing)) {
        rv_print(STD_OUTPUT_HANDLE, "        not paired, so no server was tried\n");
        return;
    }
    uint8_t pin[RV_SHA256_BYTES];
    RvSocket *socket = rv_socket_open(&pairing.address, pin);
    if (report(socket, "the server answers")) {
        report(memcmp(pin, pairing.pin, sizeof pin) == 0, "its certificate is the pinned one");
        rv_socket_close(socket);
    }
    SecureZeroMemory(&pairing, sizeof pairing);
}

bool rv_self_test(void)
{
    PROCESS_DPI_AWARENESS awareness = PROCESS_DPI_UNAWARE;
    GetProcessDpiAwareness(NULL, &awareness);
    report(awareness == PROCESS_PER_MONITOR_DPI_AWARE, "coordinates are physical pixels");
    if (report(!rv_desktop_is_locked(), "the session is unlocked")) {
        HWND field = CreateWindowExW(WS_EX_TOOLWINDOW, L"EDIT", NULL, WS_POPUP | ES_AUTOHSCROLL, 0,
                                     0, SIDE, SIDE, NULL, NULL, NULL, NULL);
        RvCapture capture = { &rv_camera };
        RvMonitors monitors;
        rv_desktop_list_monitors(&monitors);
        for (int i = 0; i < monitors.count; i++)
            try_monitor(&capture, field, i, monitors.boxes[i]);
        rv_capture_rest(&capture);
        try_keys(field, monitors.boxes[0]);
        DestroyWindow(field);
    }
    try_link();
    return !has_failed;
}
