#include "screen/x11/keyboard.h"

#include "screen/chord.h"
#include "screen/hands.h"
#include "screen/x11/peers.h"
#include "screen/x11/spare_keys.h"

#include <xcb/xkb.h>

static const char LOCKS_NOTE[] = "_RPAV_LIFTED_LOCKS";

enum {
    /* Keeps timestamps apart: a release and a press at the same instant read as auto-repeat. */
    KEY_GAP_MS = 4,
    LATIN1_LAST = 0xff,
    UNICODE_KEYSYM_BASE = 0x01000000,
};

struct RvKeyboard {
    RvX11 *x11;
    RvClock *clock;
    RvKeyLayout *layout;
    RvSpareKeys *spares;
    guint16 state;        /* the group, and Num Lock */
    guint32 lifted_locks; /* modifier bits to lock again at the end */
    gboolean last_had_altgr;
    gboolean keymap_announced; /* in this gesture */
};

static gboolean follow_layout(RvKeyboard *keyboard, GError **error)
{
    RvX11 *x11 = keyboard->x11;
    /* Each keyboard has its own map, and applications see that of the last one used. Releasing a
     * key that is up reaches no application, but makes ours the last one. */
    rv_x11_fake(x11, XCB_KEY_RELEASE, RV_KEYCODE_FIRST);
    if (!rv_x11_sync(x11, error))
        return FALSE;
    if (keyboard->layout && !x11->keymap_changed)
        return TRUE;
    RvKeyLayout *layout = rv_key_layout_fetch(x11, error);
    if (!layout)
        return FALSE;
    x11->keymap_changed = FALSE;
    g_clear_pointer(&keyboard->layout, rv_key_layout_free);
    keyboard->layout = layout;
    rv_spare_keys_survey(keyboard->spares, layout);
    return TRUE;
}

/* The server ignores our release of a key that another keyboard holds, unless we press it first.
 * That is harmless for a modifier only. */
static void release_held_keys(RvKeyboard *keyboard)
{
    RvX11 *x11 = keyboard->x11;
    g_autofree xcb_query_keymap_reply_t *held =
        xcb_query_keymap_reply(x11->xcb, xcb_query_keymap(x11->xcb), NULL);
    for (int key = RV_KEYCODE_FIRST; held && key < RV_KEYCODE_COUNT; key++) {
        if (!(held->keys[key / 8] & (1 << key % 8)))
            continue;
        if (rv_keysym_is_modifier(rv_key_layout_keysym(keyboard->layout, key, 0)))
            rv_x11_fake(x11, XCB_KEY_PRESS, key);
        rv_x11_fake(x11, XCB_KEY_RELEASE, key);
    }
}

/* It also cancels latched modifiers, which Sticky Keys leave. */
static void set_locks(RvX11 *x11, guint8 which, guint8 locked)
{
    xcb_xkb_latch_lock_state(x11->xcb, XCB_XKB_ID_USE_CORE_KBD, which, locked, FALSE, 0, G_MAXUINT8,
                             FALSE, 0);
}

static gboolean lift_locks(RvKeyboard *keyboard, GError **error)
{
    RvX11 *x11 = keyboard->x11;
    g_autofree xcb_xkb_get_state_reply_t *now = xcb_xkb_get_state_reply(
        x11->xcb, xcb_xkb_get_state(x11->xcb, XCB_XKB_ID_USE_CORE_KBD), NULL);
    if (!now) {
        rv_x11_set_lost(error);
        return FALSE;
    }
    keyboard->state = (now->lockedMods & RV_STATE_NUM_LOCK) | now->group << RV_STATE_GROUP_SHIFT;
    guint8 in_the_way = now->lockedMods & ~RV_STATE_NUM_LOCK;
    if (in_the_way || now->latchedMods) {
        keyboard->lifted_locks |= in_the_way;
        rv_x11_write_note(x11, LOCKS_NOTE, &keyboard->lifted_locks, 1);
        set_locks(x11, in_the_way, 0);
    }
    return TRUE;
}

gboolean rv_keyboard_clear(RvKeyboard *keyboard, GError **error)
{
    if (!follow_layout(keyboard, error))
        return FALSE;
    keyboard->keymap_announced = FALSE;
    release_held_keys(keyboard);
    return lift_locks(keyboard, error);
}

static void restore(RvKeyboard *keyboard)
{
    rv_spare_keys_give_back(keyboard->spares);
    set_locks(keyboard->x11, keyboard->lifted_locks, keyboard->lifted_locks);
    keyboard->lifted_locks = 0;
    rv_x11_write_note(keyboard->x11, LOCKS_NOTE, NULL, 0);
    rv_x11_sync(keyboard->x11, NULL);
}

RvKeyboard *rv_keyboard_new(RvX11 *x11, RvClock *clock, GError **error)
{
    RvKeyboard *keyboard = g_new0(RvKeyboard, 1);
    keyboard->x11 = x11;
    keyboard->clock = clock;
    keyboard->spares = rv_spare_keys_new(x11, clock);
    if (!follow_layout(keyboard, error)) {
        rv_keyboard_free(keyboard);
        return NULL;
    }
    release_held_keys(keyboard);
    g_autoptr(GArray) left_lifted = rv_x11_read_note(x11, LOCKS_NOTE);
    if (left_lifted->len > 0)
        keyboard->lifted_locks = g_array_index(left_lifted, guint32, 0);
    restore(keyboard);
    return keyboard;
}

void rv_keyboard_free(RvKeyboard *keyboard)
{
    if (keyboard->layout && follow_layout(keyboard, NULL))
        restore(keyboard);
    g_clear_pointer(&keyboard->layout, rv_key_layout_free);
    rv_spare_keys_free(keyboard->spares);
    g_free(keyboard);
}

static void fake_modifiers(RvKeyboard *keyboard, guint8 type, guint modifiers)
{
    for (guint flag = 1; flag <= RV_MODIFIER_SUPER; flag <<= 1)
        if (modifiers & flag)
            rv_x11_fake(keyboard->x11, type, rv_key_layout_modifier_key(keyboard->layout, flag));
}

static gboolean check_modifiers(RvKeyboard *keyboard, guint modifiers, GError **error)
{
    for (guint flag = 1; flag <= RV_MODIFIER_SUPER; flag <<= 1) {
        if ((modifiers & flag) && !rv_key_layout_modifier_key(keyboard->layout, flag)) {
            g_set_error(error, RV_ERROR, RV_ERROR_SCREEN,
                        "The keyboard layout lacks a left Ctrl, Alt, Shift or Super key that is "
                        "needed. Choose a standard layout.");
            return FALSE;
        }
    }
    return TRUE;
}

gboolean rv_keyboard_hold(RvKeyboard *keyboard, guint modifiers, GError **error)
{
    if (!check_modifiers(keyboard, modifiers, error))
        return FALSE;
    fake_modifiers(keyboard, XCB_KEY_PRESS, modifiers);
    return TRUE;
}

void rv_keyboard_let_go(RvKeyboard *keyboard, guint modifiers)
{
    fake_modifiers(keyboard, XCB_KEY_RELEASE, modifiers);
}

static gboolean strike(RvKeyboard *keyboard, RvKeyPress press, GError **error)
{
    RvX11 *x11 = keyboard->x11;
    if (!check_modifiers(keyboard, press.modifiers, error))
        return FALSE;
    /* Wine applies the AltGr of the newest key event it has read to all the keys it has yet to act
     * on. So it must catch up whenever that changes, and AltGr is the last key to be released. */
    if (press.altgr != keyboard->last_had_altgr)
        rv_peers_wait_for_application(x11);
    keyboard->last_had_altgr = press.altgr;

    if (press.altgr)
        rv_x11_fake(x11, XCB_KEY_PRESS, rv_key_layout_altgr_key(keyboard->layout));
    fake_modifiers(keyboard, XCB_KEY_PRESS, press.modifiers);
    rv_x11_fake(x11, XCB_KEY_PRESS, press.key);
    rv_x11_fake(x11, XCB_KEY_RELEASE, press.key);
    fake_modifiers(keyboard, XCB_KEY_RELEASE, press.modifiers);
    if (press.altgr)
        rv_x11_fake(x11, XCB_KEY_RELEASE, rv_key_layout_altgr_key(keyboard->layout));
    if (!rv_x11_sync(x11, error))
        return FALSE;
    keyboard->clock->sleep_ms(keyboard->clock, KEY_GAP_MS);
    return TRUE;
}

/* Toolkits disagree on a few of the older keysyms, but on none of these. */
static xkb_keysym_t keysym_of(gunichar character)
{
    return character <= LATIN1_LAST ? character : UNICODE_KEYSYM_BASE + character;
}

static void borrow_for(RvKeyboard *keyboard, const char *text)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) missing = g_array_new(FALSE, FALSE, sizeof(xkb_keysym_t));
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        xkb_keysym_t keysym = keysym_of(character);
        RvKeyPress press;
        if (!g_unichar_iscntrl(character) && g_hash_table_add(seen, GUINT_TO_POINTER(keysym)) &&
            !rv_key_layout_find(keyboard->layout, keysym, keyboard->state, &press))
            g_array_append_val(missing, keysym);
    }
    rv_spare_keys_borrow(keyboard->spares, missing);
}

static gboolean find_press(RvKeyboard *keyboard, xkb_keysym_t keysym, RvKeyPress *press)
{
    *press = (RvKeyPress){ .key = rv_spare_keys_use(keyboard->spares, keysym) };
    if (!press->key)
        return rv_key_layout_find(keyboard->layout, keysym, keyboard->state, press);
    if (!keyboard->keymap_announced)
        rv_peers_announce_keymap(keyboard->x11);
    keyboard->keymap_announced = TRUE;
    return TRUE;
}

static gboolean require_press(RvKeyboard *keyboard, xkb_keysym_t keysym, RvKeyPress *press,
                              GError **error)
{
    if (find_press(keyboard, keysym, press))
        return TRUE;
    g_set_error(error, RV_ERROR, RV_ERROR_SCREEN,
                "The keyboard layout lacks a key that is needed, and has no spare key to put it "
                "on. Choose the layout again, or one that has it.");
    return FALSE;
}

gboolean rv_keyboard_prepare(RvKeyboard *keyboard, const char *text, GError **error)
{
    if (!rv_check_encoding(text, error) || !rv_keyboard_clear(keyboard, error))
        return FALSE;
    borrow_for(keyboard, text);
    return follow_layout(keyboard, error);
}

gboolean rv_keyboard_type(RvKeyboard *keyboard, const char *text, GError **error)
{
    if (!rv_check_typable(text, error) || !rv_keyboard_clear(keyboard, error))
        return FALSE;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        if (keyboard->x11->keymap_changed && !rv_keyboard_clear(keyboard, error))
            return FALSE;
        xkb_keysym_t keysym = keysym_of(g_utf8_get_char(at));
        RvKeyPress press;
        if (!find_press(keyboard, keysym, &press)) {
            borrow_for(keyboard, at);
            if (!require_press(keyboard, keysym, &press, error))
                return FALSE;
        }
        if (!strike(keyboard, press, error))
            return FALSE;
    }
    return TRUE;
}

gboolean rv_keyboard_chord(RvKeyboard *keyboard, const char *text, GError **error)
{
    RvChord chord;
    if (!rv_chord_parse(text, &chord, error) || !rv_keyboard_clear(keyboard, error))
        return FALSE;
    RvKeyPress press;
    if (!find_press(keyboard, chord.keysym, &press)) {
        g_autoptr(GArray) missing = g_array_new(FALSE, FALSE, sizeof(xkb_keysym_t));
        g_array_append_val(missing, chord.keysym);
        rv_spare_keys_borrow(keyboard->spares, missing);
        if (!require_press(keyboard, chord.keysym, &press, error))
            return FALSE;
    }
    press.modifiers |= chord.modifiers;
    return strike(keyboard, press, error);
}
