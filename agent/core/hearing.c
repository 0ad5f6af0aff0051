#include "core/hearing.h"

enum { MADE_UP_CTRL_SCAN = 0x21d, NOTCH = 120 };
enum { CTRL_ALT = RV_MODIFIER_CTRL | RV_MODIFIER_ALT };

/* The Ctrl that Windows sends with AltGr, and no finger pressed. */
static bool is_made_up_ctrl(RvKeyMotion motion)
{
    return motion.key == RV_KEY_LEFT_CTRL && motion.scan == MADE_UP_CTRL_SCAN;
}

static int held_modifiers(const RvHearing *hearing)
{
    int modifiers = 0;
    for (int i = 0; i < RV_MODIFIER_KEYS; i++) {
        int key = rv_modifier_keys[i].key & ~RV_EXTENDED;
        if (hearing->held[key] && !(key == RV_KEY_RIGHT_ALT && hearing->has_alt_gr))
            modifiers |= rv_modifier_keys[i].meaning;
    }
    return modifiers;
}

static int text(int32_t character, RvWireEvent *heard)
{
    *heard = (RvWireEvent){ .kind = RV_HEARD_TEXT, .a = character };
    return rv_is_printable(character);
}

static int hear_unit(RvHearing *hearing, int32_t unit, RvWireEvent *heard)
{
    int32_t high = hearing->high_surrogate;
    hearing->high_surrogate = unit >= 0xd800 && unit < 0xdc00 ? unit : 0;
    bool ends_a_pair = high && unit >= 0xdc00 && unit < 0xe000;
    return text(ends_a_pair ? 0x10000 + ((high - 0xd800) << 10) + (unit - 0xdc00) : unit, heard);
}

/* As Windows does: an accent that fits nothing is typed alone, before what follows it. */
static int hear_character(RvHearing *hearing, int32_t given, RvWireEvent *heard)
{
    int32_t accent = hearing->accent, character = given < 0 ? -given : given;
    hearing->accent = given < 0 && !accent ? character : 0;
    if (!accent)
        return text(given, heard);
    int32_t composed = rv_compose(accent, character);
    int count = text(composed ? composed : accent, heard);
    return composed ? count : count + text(character, heard + count);
}

/* Shift is left out when it only served to reach a digit or a sign. */
static int hear_chord(const RvLayout *layout, int key, int level, int modifiers, RvWireEvent *heard)
{
    int32_t keysym = rv_key_name(key);
    if (!keysym) {
        const int32_t *gives = layout->gives[key & ~RV_EXTENDED];
        int32_t character = rv_lower_case(gives[level]);
        if (character != rv_lower_case(gives[level & ~RV_LEVEL_SHIFT]))
            modifiers &= ~RV_MODIFIER_SHIFT;
        keysym = rv_keysym_of_character(character < 0 ? -character : character);
    }
    *heard = (RvWireEvent){ .kind = RV_HEARD_CHORD, .a = keysym, .b = modifiers };
    return keysym != 0;
}

/* French keyboards have no É: clerks hold Alt and type 144 or 0201 on the keypad. */
static void hear_pad_digit(RvHearing *hearing, int digit)
{
    if (hearing->pad_digits == 0) {
        hearing->pad_page = digit == 0 ? RV_CODE_PAGE_ANSI : RV_CODE_PAGE_OEM;
        hearing->pad_code = 0;
    }
    hearing->pad_digits++;
    hearing->pad_code = (hearing->pad_code * 10 + digit) % RV_CODE_PAGE_SIZE;
}

static bool types_a_control(int key)
{
    return key == '\b' || key == '\t' || key == '\r' || key == '\033';
}

static int hear_press(RvHearing *hearing, const RvLayout *layout, RvKeyMotion motion,
                      RvWireEvent *heard)
{
    int key = motion.key & ~RV_EXTENDED, modifiers = held_modifiers(hearing);
    if (key == RV_KEY_PACKET)
        return hear_unit(hearing, motion.scan, heard);
    if (modifiers == RV_MODIFIER_ALT && key >= RV_KEY_PAD_0 && key <= RV_KEY_PAD_9) {
        hear_pad_digit(hearing, key - RV_KEY_PAD_0);
        return 0;
    }
    /* To Windows, AltGr and Ctrl with Alt are one and the same. */
    if (hearing->has_alt_gr && hearing->held[RV_KEY_RIGHT_ALT])
        modifiers |= CTRL_ALT;
    int commands = modifiers & ~RV_MODIFIER_SHIFT;
    int level = modifiers & RV_MODIFIER_SHIFT ? RV_LEVEL_SHIFT : 0;
    int typed = level | (commands == CTRL_ALT ? RV_LEVEL_ALT_GR : 0) |
                (motion.has_caps_lock ? RV_LEVEL_CAPS : 0);
    if ((!commands || commands == CTRL_ALT) && layout->gives[key][typed])
        return hear_character(hearing, layout->gives[key][typed], heard);

    int count = 0;
    if (!commands && types_a_control(key)) {
        count = text(hearing->accent, heard);
        hearing->accent = 0;
    }
    return count + hear_chord(layout, motion.key, level, modifiers, heard + count);
}

int rv_hear_key(RvHearing *hearing, const RvLayout *layout, RvKeyMotion motion,
                RvWireEvent heard[RV_MOST_HEARD])
{
    if (is_made_up_ctrl(motion)) {
        hearing->has_alt_gr = motion.is_down;
        return 0;
    }
    int key = motion.key & ~RV_EXTENDED;
    hearing->held[key] = motion.is_down;
    bool is_ctrl = key == RV_KEY_LEFT_CTRL || key == RV_KEY_RIGHT_CTRL;
    if (rv_nod_follow(&hearing->nod, is_ctrl, motion.is_down, motion.ms)) {
        *heard = (RvWireEvent){ .kind = RV_HEARD_NOD };
        return 1;
    }
    if (motion.is_down)
        return hear_press(hearing, layout, motion, heard);
    if (hearing->pad_digits == 0 || held_modifiers(hearing) & RV_MODIFIER_ALT)
        return 0;
    hearing->pad_digits = 0;
    return text(layout->code_pages[hearing->pad_page][hearing->pad_code], heard);
}

int rv_hear_button(RvHearing *hearing)
{
    hearing->nod = (RvNod){ 0 };
    return held_modifiers(hearing);
}

int rv_hear_wheel(RvHearing *hearing, bool is_vertical, int turn)
{
    int *rest = &hearing->wheel[is_vertical];
    int total = turn + ((*rest < 0) == (turn < 0) ? *rest : 0);
    hearing->nod = (RvNod){ 0 };
    *rest = total % NOTCH;
    return total / NOTCH;
}
