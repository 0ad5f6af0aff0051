#include "screen/x11/key_layout.h"

#include <xkbcommon/xkbcommon-x11.h>

enum { STATE_MODIFIER_BITS = 0xff, STATE_GROUP_BITS = 3 };

struct RvKeyLayout {
    struct xkb_keymap *keymap;
    struct xkb_state *scratch;
    guint16 scratch_state;
    xcb_keycode_t altgr_key;
    guint16 altgr_state;
};

static const struct {
    RvModifier flag;
    guint16 state;
    xkb_keysym_t keysym;
} modifier_table[] = {
    { RV_MODIFIER_CTRL, XCB_MOD_MASK_CONTROL, XKB_KEY_Control_L },
    { RV_MODIFIER_ALT, RV_STATE_ALT, XKB_KEY_Alt_L },
    { RV_MODIFIER_SHIFT, XCB_MOD_MASK_SHIFT, XKB_KEY_Shift_L },
    { RV_MODIFIER_SUPER, RV_STATE_SUPER, XKB_KEY_Super_L },
};

guint rv_state_to_modifiers(guint16 state)
{
    guint modifiers = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(modifier_table); i++)
        if (state & modifier_table[i].state)
            modifiers |= modifier_table[i].flag;
    return modifiers;
}

guint16 rv_state_from_modifiers(guint modifiers)
{
    guint16 state = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(modifier_table); i++)
        if (modifiers & modifier_table[i].flag)
            state |= modifier_table[i].state;
    return state;
}

gboolean rv_keysym_is_modifier(xkb_keysym_t keysym)
{
    return (keysym >= XKB_KEY_Shift_L && keysym <= XKB_KEY_Hyper_R) ||
           (keysym >= XKB_KEY_ISO_Lock && keysym <= XKB_KEY_ISO_Level5_Lock) ||
           keysym == XKB_KEY_Mode_switch || keysym == XKB_KEY_Num_Lock ||
           keysym == XKB_KEY_Scroll_Lock;
}

gunichar rv_keysym_character(xkb_keysym_t keysym)
{
    gunichar character = xkb_keysym_to_utf32(keysym);
    return g_unichar_iscntrl(character) || !g_unichar_validate(character) ? 0 : character;
}

xkb_keysym_t rv_key_layout_keysym(RvKeyLayout *layout, xcb_keycode_t key, guint16 state)
{
    if (state != layout->scratch_state) /* this is most of the cost of a search */
        xkb_state_update_mask(layout->scratch, state & STATE_MODIFIER_BITS, 0, 0, 0, 0,
                              (state >> RV_STATE_GROUP_SHIFT) & STATE_GROUP_BITS);
    layout->scratch_state = state;
    return xkb_state_key_get_one_sym(layout->scratch, key);
}

static xcb_keycode_t find_plain_key(RvKeyLayout *layout, xkb_keysym_t keysym)
{
    for (int key = RV_KEYCODE_FIRST; key < RV_KEYCODE_COUNT; key++)
        if (rv_key_layout_keysym(layout, key, 0) == keysym)
            return key;
    return 0;
}

static void find_altgr(RvKeyLayout *layout)
{
    layout->altgr_key = find_plain_key(layout, XKB_KEY_ISO_Level3_Shift);
    struct xkb_state *pressed = xkb_state_new(layout->keymap);
    xkb_state_update_key(pressed, layout->altgr_key, XKB_KEY_DOWN);
    layout->altgr_state =
        xkb_state_serialize_mods(pressed, XKB_STATE_MODS_DEPRESSED) & STATE_MODIFIER_BITS;
    xkb_state_unref(pressed);
}

RvKeyLayout *rv_key_layout_fetch(RvX11 *x11, GError **error)
{
    struct xkb_context *context = xkb_context_new(XKB_CONTEXT_NO_DEFAULT_INCLUDES);
    int keyboard = xkb_x11_get_core_keyboard_device_id(x11->xcb);
    struct xkb_keymap *keymap = keyboard < 0
                                    ? NULL
                                    : xkb_x11_keymap_new_from_device(context, x11->xcb, keyboard,
                                                                     XKB_KEYMAP_COMPILE_NO_FLAGS);
    xkb_context_unref(context);
    if (!keymap) {
        if (rv_x11_sync(x11, error))
            g_set_error(error, RV_ERROR, RV_ERROR_SCREEN,
                        "The keyboard layout cannot be read. Choose it again in the desktop's "
                        "settings, or with setxkbmap.");
        return NULL;
    }
    RvKeyLayout *layout = g_new0(RvKeyLayout, 1);
    layout->keymap = keymap;
    layout->scratch = xkb_state_new(keymap);
    find_altgr(layout);
    return layout;
}

void rv_key_layout_free(RvKeyLayout *layout)
{
    xkb_state_unref(layout->scratch);
    xkb_keymap_unref(layout->keymap);
    g_free(layout);
}

gboolean rv_key_layout_is_unused(const RvKeyLayout *layout, xcb_keycode_t key)
{
    struct xkb_keymap *keymap = layout->keymap;
    if (key < xkb_keymap_min_keycode(keymap) || key > xkb_keymap_max_keycode(keymap))
        return FALSE;
    const xkb_keysym_t *keysyms = NULL;
    for (guint group = 0; group < xkb_keymap_num_layouts_for_key(keymap, key); group++)
        for (guint level = 0; level < xkb_keymap_num_levels_for_key(keymap, key, group); level++)
            if (xkb_keymap_key_get_syms_by_level(keymap, key, group, level, &keysyms) > 0)
                return FALSE;
    return TRUE;
}

/* The keypad depends on Num Lock, and applications give its keys and media keys other meanings. */
static gboolean is_typewriter_key(const RvKeyLayout *layout, xcb_keycode_t key)
{
    static const char *const others[] = { "TLDE", "BKSL", "LSGT", "SPCE", NULL };
    const char *name = xkb_keymap_key_get_name(layout->keymap, key);
    if (!name)
        return FALSE;
    gboolean in_letter_rows = name[0] == 'A' && name[1] >= 'B' && name[1] <= 'E';
    return in_letter_rows || g_strv_contains(others, name);
}

/* A character has up to three keysyms: an old one, a Unicode one, and one on the keypad. */
static gboolean gives(RvKeyLayout *layout, xcb_keycode_t key, guint16 state, xkb_keysym_t wanted)
{
    xkb_keysym_t given = rv_key_layout_keysym(layout, key, state);
    gunichar character = rv_keysym_character(wanted);
    if (!character || (wanted >= XKB_KEY_KP_Space && wanted <= XKB_KEY_KP_Equal))
        return given == wanted;
    return rv_keysym_character(given) == character && is_typewriter_key(layout, key);
}

gboolean rv_key_layout_find(RvKeyLayout *layout, xkb_keysym_t keysym, guint16 state,
                            RvKeyPress *press)
{
    static const RvKeyPress easiest_first[] = {
        { 0 },
        { .modifiers = RV_MODIFIER_SHIFT },
        { .altgr = TRUE },
        { .modifiers = RV_MODIFIER_SHIFT, .altgr = TRUE },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(easiest_first); i++) {
        *press = easiest_first[i];
        guint16 held =
            rv_state_from_modifiers(press->modifiers) | (press->altgr ? layout->altgr_state : 0);
        for (int key = RV_KEYCODE_FIRST; key < RV_KEYCODE_COUNT; key++) {
            press->key = key;
            if (gives(layout, key, state | held, keysym))
                return TRUE;
        }
    }
    return FALSE;
}

xcb_keycode_t rv_key_layout_modifier_key(RvKeyLayout *layout, RvModifier modifier)
{
    for (gsize i = 0; i < G_N_ELEMENTS(modifier_table); i++)
        if (modifier_table[i].flag == modifier)
            return find_plain_key(layout, modifier_table[i].keysym);
    return 0;
}

xcb_keycode_t rv_key_layout_altgr_key(const RvKeyLayout *layout)
{
    return layout->altgr_key;
}
