#include "screen/far/scan_codes.h"

#include <linux/input-event-codes.h>
#include <xkbcommon/xkbcommon.h>

enum { XKB_CODE_OFFSET = 8, LATIN1_LAST = 0xff };
enum { PLAIN, SHIFTED, WITH_ALTGR }; /* XKB's levels */

enum { FRENCH = 0x040c, AMERICAN = 0x0409 }; /* as Windows numbers its layouts */

struct RvScanCodes {
    struct xkb_keymap *keymap;
    guint32 windows_layout;
};

static const struct {
    const char *name;
    guint32 windows_layout;
} layouts[] = { { "fr", FRENCH }, { "us", AMERICAN } };

/* Up to F12, Linux numbers the keys as set 1 does. */
static const guint8 extended[KEY_COMPOSE + 1] = {
    [KEY_KPENTER] = 0x1c,  [KEY_RIGHTCTRL] = 0x1d, [KEY_KPSLASH] = 0x35, [KEY_SYSRQ] = 0x37,
    [KEY_RIGHTALT] = 0x38, [KEY_HOME] = 0x47,      [KEY_UP] = 0x48,      [KEY_PAGEUP] = 0x49,
    [KEY_LEFT] = 0x4b,     [KEY_RIGHT] = 0x4d,     [KEY_END] = 0x4f,     [KEY_DOWN] = 0x50,
    [KEY_PAGEDOWN] = 0x51, [KEY_INSERT] = 0x52,    [KEY_DELETE] = 0x53,  [KEY_LEFTMETA] = 0x5b,
    [KEY_COMPOSE] = 0x5d,  [KEY_RIGHTMETA] = 0x5c,
};

static const struct {
    gunichar accent;
    xkb_keysym_t dead_key;
} accents[] = { { 0x302, XKB_KEY_dead_circumflex }, { 0x308, XKB_KEY_dead_diaeresis } };

static RvScanCodes *load(const char *layout, guint32 windows_layout, GError **error)
{
    struct xkb_context *context = xkb_context_new(XKB_CONTEXT_NO_ENVIRONMENT_NAMES);
    struct xkb_rule_names names = { .rules = "evdev", .model = "pc105", .layout = layout };
    RvScanCodes codes = { context ? xkb_keymap_new_from_names(context, &names, 0) : NULL,
                          windows_layout };
    xkb_context_unref(context);
    if (codes.keymap)
        return g_memdup2(&codes, sizeof codes);
    g_set_error(error, RV_ERROR, RV_ERROR_SCREEN,
                "The keyboard layout \"%s\" cannot be read. Install xkb-data.", layout);
    return NULL;
}

RvScanCodes *rv_scan_codes_new(const char *layout, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(layouts); i++) {
        if (g_str_equal(layout, layouts[i].name))
            return load(layout, layouts[i].windows_layout, error);
        g_string_append_printf(known, "%s%s", i ? ", " : "", layouts[i].name);
    }
    g_set_error(error, RV_ERROR, RV_ERROR_USAGE, "The option \"layout\" takes one of: %s.",
                known->str);
    return NULL;
}

void rv_scan_codes_free(RvScanCodes *codes)
{
    xkb_keymap_unref(codes->keymap);
    g_free(codes);
}

guint32 rv_scan_codes_windows_layout(const RvScanCodes *codes)
{
    return codes->windows_layout;
}

static guint16 scan_code_of(const RvScanCodes *codes, int key)
{
    /* An American keyboard lacks this key. XKB puts "<" on it, and Windows a backslash. */
    if (key == KEY_102ND && codes->windows_layout == AMERICAN)
        return 0;
    if (key <= KEY_KPDOT || (key >= KEY_102ND && key <= KEY_F12))
        return key;
    return extended[key] ? RV_SCAN_EXTENDED | extended[key] : 0;
}

static gboolean is_agreed(xkb_keysym_t keysym, int level)
{
    return level < WITH_ALTGR || keysym == XKB_KEY_EuroSign ||
           (keysym < XKB_KEY_asciitilde && keysym != XKB_KEY_grave && g_ascii_ispunct(keysym));
}

RvScanKey rv_scan_codes_find_keysym(const RvScanCodes *codes, guint32 keysym)
{
    if (keysym == XKB_KEY_ISO_Level3_Shift)
        return (RvScanKey){ RV_SCAN_ALTGR };
    /* Num Lock, not Shift, gives the keypad's second level. */
    gboolean is_on_keypad = keysym >= XKB_KEY_KP_Space && keysym <= XKB_KEY_KP_Equal;
    for (int level = PLAIN; level <= WITH_ALTGR && is_agreed(keysym, level); level++) {
        for (int key = KEY_ESC; key <= KEY_COMPOSE; key++) {
            const xkb_keysym_t *given = NULL;
            if (xkb_keymap_key_get_syms_by_level(codes->keymap, key + XKB_CODE_OFFSET, 0, level,
                                                 &given) == 1 &&
                *given == keysym && scan_code_of(codes, key))
                return (RvScanKey){ scan_code_of(codes, key), level == SHIFTED && !is_on_keypad,
                                    level == WITH_ALTGR };
        }
    }
    return (RvScanKey){ 0 };
}

RvScanKeys rv_scan_codes_find_character(const RvScanCodes *codes, gunichar character)
{
    /* On Windows' French layout, the tilde is a dead key, and not where XKB has it. */
    if (character == '~' && codes->windows_layout == FRENCH)
        return (RvScanKeys){ 0 };
    RvScanKeys keys = { .key = rv_scan_codes_find_keysym(codes, xkb_utf32_to_keysym(character)) };
    gunichar letter = 0, accent = 0;
    /* Windows' dead keys compose nothing beyond Latin-1. */
    if (keys.key.code || character > LATIN1_LAST ||
        !g_unichar_decompose(character, &letter, &accent))
        return keys;
    for (gsize i = 0; i < G_N_ELEMENTS(accents); i++)
        if (accents[i].accent == accent)
            keys.dead = rv_scan_codes_find_keysym(codes, accents[i].dead_key);
    if (keys.dead.code)
        keys.key = rv_scan_codes_find_keysym(codes, letter);
    return keys;
}
