#include "win/keyboard.h"

enum {
    LEAVE_DEAD_KEYS = 4, /* ToUnicodeEx would otherwise use up the clerk's accent */
    DOWN = 0x80,
    TOGGLED = 1,
};

static int32_t translate(HKL layout, int key, int level)
{
    BYTE state[RV_VIRTUAL_KEYS] = { 0 };
    state[VK_SHIFT] = level & RV_LEVEL_SHIFT ? DOWN : 0;
    state[VK_CONTROL] = state[VK_MENU] = level & RV_LEVEL_ALT_GR ? DOWN : 0;
    state[VK_CAPITAL] = level & RV_LEVEL_CAPS ? TOGGLED : 0;
    state[VK_NUMLOCK] = TOGGLED;
    wchar_t text[4] = L"";
    int count = ToUnicodeEx(key, MapVirtualKeyExW(key, MAPVK_VK_TO_VSC, layout), state, text,
                            RV_COUNT(text), LEAVE_DEAD_KEYS, layout);
    int32_t character = count == 0 ? 0 : text[rv_max(count, 1) - 1];
    return !rv_is_printable(character) ? 0 : count < 0 ? -character : character;
}

static void read_code_page(UINT page, uint16_t characters[RV_CODE_PAGE_SIZE])
{
    for (int code = 0; code < RV_CODE_PAGE_SIZE; code++)
        MultiByteToWideChar(page, 0, &(char){ (char)code }, 1, &characters[code], 1);
}

const RvLayout *rv_keyboard_follow(RvKeyboard *keyboard)
{
    RvLayout *layout = &keyboard->layout;
    HKL current = GetKeyboardLayout(GetWindowThreadProcessId(GetForegroundWindow(), NULL));
    current = current ? current : GetKeyboardLayout(0);
    if (current == keyboard->read_for)
        return layout;
    /* An accent that waits for its letter colours every answer, so those are not kept. */
    keyboard->read_for = translate(current, VK_SPACE, 0) == ' ' ? current : NULL;
    for (int key = 0; key < RV_VIRTUAL_KEYS; key++) {
        layout->scans[key] = (uint8_t)MapVirtualKeyExW(key, MAPVK_VK_TO_VSC, current);
        for (int level = 0; level < RV_LEVELS; level++) {
            layout->gives[key][level] = layout->scans[key] ? translate(current, key, level) : 0;
            if (layout->gives[key][level] < 0) /* before Windows 10 1607, the flag does nothing */
                translate(current, VK_SPACE, 0);
        }
    }
    read_code_page(CP_OEMCP, layout->code_pages[RV_CODE_PAGE_OEM]);
    read_code_page(CP_ACP, layout->code_pages[RV_CODE_PAGE_ANSI]);
    return layout;
}

bool rv_keyboard_has_caps_lock(void)
{
    return GetKeyState(VK_CAPITAL) & TOGGLED;
}

bool rv_keyboard_is_down(int key)
{
    return GetAsyncKeyState(key & ~RV_EXTENDED) < 0;
}
