/* key_layout.h: the server's key map: what a key gives, and which keys give something.
 *
 * A `state` is that of a core key event: eight modifier bits, and the group in bits 13 and 14. */
#pragma once

#include "screen/screen.h"
#include "screen/x11/connection.h"

#include <xkbcommon/xkbcommon.h>

enum { RV_KEYCODE_FIRST = 8, RV_KEYCODE_COUNT = 256, RV_STATE_GROUP_SHIFT = 13 };

/* Where every XKB rule set puts these modifiers. */
enum {
    RV_STATE_ALT = XCB_MOD_MASK_1,
    RV_STATE_NUM_LOCK = XCB_MOD_MASK_2,
    RV_STATE_SUPER = XCB_MOD_MASK_4,
};

/* A key, and what to hold while it is struck. */
typedef struct {
    xcb_keycode_t key;
    guint modifiers; /* RvModifier flags */
    gboolean altgr;
} RvKeyPress;

typedef struct RvKeyLayout RvKeyLayout;

RvKeyLayout *rv_key_layout_fetch(RvX11 *x11, GError **error);
void rv_key_layout_free(RvKeyLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvKeyLayout, rv_key_layout_free)

xkb_keysym_t rv_key_layout_keysym(RvKeyLayout *layout, xcb_keycode_t key, guint16 state);
gboolean rv_key_layout_is_unused(const RvKeyLayout *layout, xcb_keycode_t key);

/* `state` gives the group and the locks. Characters are sought among the typewriter keys only. */
gboolean rv_key_layout_find(RvKeyLayout *layout, xkb_keysym_t keysym, guint16 state,
                            RvKeyPress *press);

/* These give 0 when the layout has no such key. */
xcb_keycode_t rv_key_layout_modifier_key(RvKeyLayout *layout, RvModifier modifier);
xcb_keycode_t rv_key_layout_altgr_key(const RvKeyLayout *layout);

/* Between RvModifier flags and the bits of a state. */
guint rv_state_to_modifiers(guint16 state);
guint16 rv_state_from_modifiers(guint modifiers);

/* Modifiers, lock keys and group switches: the keys that only change what other keys give. */
gboolean rv_keysym_is_modifier(xkb_keysym_t keysym);
/* The character that a keysym writes, or 0. */
gunichar rv_keysym_character(xkb_keysym_t keysym);
