/* keys.h: Windows' virtual keys, the X keysyms that the wire names them by, and dead keys. */
#pragma once

#include "core/basics.h"

/* A key is a virtual key, with this flag where its scan code has the prefix E0. */
enum { RV_EXTENDED = 0x100, RV_VIRTUAL_KEYS = 0x100 };

enum {
    RV_KEY_LEFT_WIN = 0x5b,
    RV_KEY_RIGHT_WIN,
    RV_KEY_PAD_0 = 0x60,
    RV_KEY_PAD_9 = 0x69,
    RV_KEY_PAD_LAST = 0x6f,
    RV_KEY_LEFT_SHIFT = 0xa0,
    RV_KEY_RIGHT_SHIFT,
    RV_KEY_LEFT_CTRL,
    RV_KEY_RIGHT_CTRL,
    RV_KEY_LEFT_ALT,
    RV_KEY_RIGHT_ALT,
    RV_KEY_PACKET = 0xe7, /* a UTF-16 unit that a program typed */
};

typedef struct {
    int key, scan;
    int32_t meaning; /* a keysym, or an RvModifier */
} RvNamedKey;

enum { RV_MODIFIER_KEYS = 8 };
/* The left ones first. */
extern const RvNamedKey rv_modifier_keys[RV_MODIFIER_KEYS];

/* Of the keys that are the same on every layout. The scan code is 0 for any other. */
RvNamedKey rv_key_named(int32_t keysym);
int32_t rv_key_name(int key);

int32_t rv_keysym_of_character(int32_t character);
int32_t rv_character_of_keysym(int32_t keysym); /* or 0 */
int32_t rv_lower_case(int32_t character);

/* What a dead key and the next character give together, or 0. */
int32_t rv_compose(int32_t accent, int32_t character);

enum { RV_LEVEL_SHIFT = 1, RV_LEVEL_ALT_GR = 2, RV_LEVEL_CAPS = 4, RV_LEVELS = 8 };
enum { RV_CODE_PAGE_OEM, RV_CODE_PAGE_ANSI, RV_CODE_PAGE_SIZE = 256 };

typedef struct {
    int32_t gives[RV_VIRTUAL_KEYS][RV_LEVELS]; /* a character; a dead key's is negative; or 0 */
    uint8_t scans[RV_VIRTUAL_KEYS];
    uint16_t code_pages[2][RV_CODE_PAGE_SIZE]; /* for Alt with digits of the keypad */
} RvLayout;
