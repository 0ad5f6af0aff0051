#include "win/overlay.h"

#include "win/camera.h"
#include "win/desktop.h"
#include "win/icon.h"
#include "win/shared.h"
#include "win/text.h"

/* At 96 DPI. The outline and the card are those of the X11 screen. */
enum { THICKNESS = 3, CLEARANCE = 4, CARD_CLEARANCE = 40, WIDEST_CARD = 1000 };
enum { CARD_TEXT = 17, CARD_PADDING = 12, BADGE_TEXT = 13, BADGE_PADDING = 3 };
enum { TEXT_FORMAT = DT_NOPREFIX | DT_WORDBREAK | DT_EDITCONTROL };

typedef struct {
    COLORREF ground, ink;
    HWND window;
    HFONT font;
    int padding;
    const wchar_t *words;
} Sign;

static Sign badge = { RV_COLORREF(RV_ICON_RECORDING), RGB(0xff, 0xff, 0xff) };
static Sign card = { RV_COLORREF(RV_ICON_RUNNING) }, outline = { RV_COLORREF(RV_ICON_RUNNING) };

static LRESULT CALLBACK paint(HWND window, UINT message, WPARAM first, LPARAM second)
{
    if (message != WM_PAINT)
        return DefWindowProcW(window, message, first, second);
    const Sign *sign = window == badge.window ? &badge : window == card.window ? &card : &outline;
    PAINTSTRUCT painting;
    HDC canvas = BeginPaint(window, &painting);
    RECT rect;
    GetClientRect(window, &rect);
    SetDCBrushColor(canvas, sign->ground);
    FillRect(canvas, &rect, GetStockObject(DC_BRUSH));
    if (sign->words) {
        InflateRect(&rect, -2 * sign->padding, -sign->padding);
        SelectObject(canvas, sign->font);
        SetBkMode(canvas, TRANSPARENT);
        SetTextColor(canvas, sign->ink);
        DrawTextW(canvas, sign->words, -1, &rect, TEXT_FORMAT);
    }
    EndPaint(window, &painting);
    return 0;
}

static void bring_to_top(const Sign *sign)
{
    if (sign->window)
        SetWindowPos(sign->window, HWND_TOPMOST, 0, 0, 0, 0,
                     SWP_NOMOVE | SWP_NOSIZE | SWP_NOACTIVATE | SWP_SHOWWINDOW);
}

/* Takes the `shape`, which may be NULL. */
static void put_up(Sign *sign, RvWireBox box, HRGN shape)
{
    WNDCLASSW class = { .lpfnWndProc = paint, .lpszClassName = L"rpav-sign" };
    RegisterClassW(&class);
    sign->window = CreateWindowExW(WS_EX_TOPMOST | WS_EX_TOOLWINDOW | WS_EX_NOACTIVATE |
                                       WS_EX_LAYERED | WS_EX_TRANSPARENT,
                                   class.lpszClassName, RV_NAME, WS_POPUP, box.x, box.y, box.width,
                                   box.height, NULL, NULL, NULL, NULL);
    SetLayeredWindowAttributes(sign->window, 0, UINT8_MAX, LWA_ALPHA);
    if (shape)
        SetWindowRgn(sign->window, shape, FALSE);
    bring_to_top(sign);
}

static void take_down(Sign *sign)
{
    DestroyWindow(sign->window);
    DeleteObject(sign->font);
    *sign = (Sign){ sign->ground, sign->ink };
}

static RvWireBox monitor_of(RvWireBox box)
{
    MONITORINFO about = { sizeof about };
    RECT rect = rv_rect_of(box);
    GetMonitorInfoW(MonitorFromRect(&rect, MONITOR_DEFAULTTOPRIMARY), &about);
    return rv_box_of(about.rcMonitor);
}

/* Returns its size. */
static RvWireBox lay_out(Sign *sign, const wchar_t *words, RvWireBox monitor, int text, int padding)
{
    sign->words = words;
    sign->padding = rv_desktop_scale(monitor, padding);
    LOGFONTW font = { -rv_desktop_scale(monitor, text), .lfWeight = FW_SEMIBOLD,
                      .lfPitchAndFamily = FF_SWISS, .lfFaceName = L"Segoe UI" };
    sign->font = CreateFontIndirectW(&font);
    int widest = rv_min(rv_desktop_scale(monitor, WIDEST_CARD), monitor.width);
    RECT rect = { .right = widest - 4 * sign->padding };
    HDC canvas = CreateCompatibleDC(NULL);
    SelectObject(canvas, sign->font);
    DrawTextW(canvas, words, -1, &rect, TEXT_FORMAT | DT_CALCRECT);
    DeleteDC(canvas);
    return (RvWireBox){ 0, 0, rect.right + 4 * sign->padding, rect.bottom + 2 * sign->padding };
}

static void set_under_badge(RvPicture picture)
{
    RvShared *shared = rv_lock();
    if (shared->under_badge.pixels)
        shared->talk.uncovered_ms = GetTickCount();
    rv_picture_reset(&shared->under_badge, (RvWireBox){ 0 });
    shared->under_badge = picture;
    rv_unlock();
}

void rv_overlay_show_badge(const wchar_t *words)
{
    static RvWireBox placed_on;
    RvWireBox monitor = monitor_of((RvWireBox){ 0, 0, 1, 1 });
    if (words == badge.words && memcmp(&monitor, &placed_on, sizeof monitor) == 0) {
        bring_to_top(&badge);
        return;
    }
    placed_on = monitor;
    if (badge.window) {
        take_down(&badge);
        set_under_badge((RvPicture){ 0 });
    }
    if (!words)
        return;
    uint32_t uncovered_ms = rv_lock()->talk.uncovered_ms;
    rv_unlock();
    /* A former badge may still show, and would then be in every picture. */
    if (GetTickCount() - uncovered_ms < RV_REPAINT_MS)
        Sleep(RV_REPAINT_MS);
    /* Between the title of a maximised window and its buttons. */
    RvWireBox box = lay_out(&badge, words, monitor, BADGE_TEXT, BADGE_PADDING);
    box.x = monitor.x + (monitor.width - box.width) * 4 / 5;
    box.y = monitor.y;
    RvPicture under = { 0 };
    if (rv_picture_reset(&under, box))
        rv_camera.copy(&under, box);
    set_under_badge(under);
    put_up(&badge, box, NULL);
}

static RvWireBox grow(RvWireBox box, int by)
{
    return (RvWireBox){ box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by };
}

static void put_up_outline(RvWireBox target)
{
    int thickness = rv_desktop_scale(target, THICKNESS);
    RvWireBox box = grow(target, rv_desktop_scale(target, CLEARANCE) + thickness);
    HRGN shape = CreateRectRgn(0, 0, box.width, box.height);
    HRGN hole = CreateRectRgn(thickness, thickness, box.width - thickness, box.height - thickness);
    CombineRgn(shape, shape, hole, RGN_DIFF);
    DeleteObject(hole);
    put_up(&outline, box, shape);
}

/* At the foot of the monitor, unless that is where the outline is. */
static void put_up_card(RvWireBox target, const wchar_t *words)
{
    RvWireBox monitor = monitor_of(target);
    RvWireBox box = lay_out(&card, words, monitor, CARD_TEXT, CARD_PADDING);
    int clearance = rv_desktop_scale(monitor, CARD_CLEARANCE);
    box.x = monitor.x + (monitor.width - box.width) / 2;
    box.y = monitor.y + monitor.height - clearance - box.height;
    RvWireBox hidden = rv_overlap(grow(box, clearance), target);
    if (hidden.width > 0 && hidden.height > 0)
        box.y = monitor.y + clearance;
    put_up(&card, box, NULL);
}

bool rv_overlay_point_out(const RvPointing *pointing)
{
    static RvPointing shown;
    static wchar_t words[sizeof shown.words];
    if (memcmp(&shown.box, &pointing->box, sizeof shown.box) == 0 &&
        strcmp(shown.words, pointing->words) == 0)
        return shown.words[0];
    shown = *pointing;
    take_down(&outline);
    take_down(&card);
    if (!shown.words[0])
        return false;
    rv_widen(shown.words, words, RV_COUNT(words));
    if (shown.box.width > 0 && shown.box.height > 0)
        put_up_outline(shown.box);
    put_up_card(shown.box, words);
    return true;
}
