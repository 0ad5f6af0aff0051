#include "core/keys.h"

#include <uchar.h>

#define E0(key) ((key) | RV_EXTENDED)

const RvNamedKey rv_modifier_keys[RV_MODIFIER_KEYS] = {
    { RV_KEY_LEFT_CTRL, 0x1d, RV_MODIFIER_CTRL },
    { RV_KEY_LEFT_ALT, 0x38, RV_MODIFIER_ALT },
    { RV_KEY_LEFT_SHIFT, 0x2a, RV_MODIFIER_SHIFT },
    { E0(RV_KEY_LEFT_WIN), 0x5b, RV_MODIFIER_SUPER },
    { E0(RV_KEY_RIGHT_CTRL), 0x1d, RV_MODIFIER_CTRL },
    { E0(RV_KEY_RIGHT_ALT), 0x38, RV_MODIFIER_ALT },
    { RV_KEY_RIGHT_SHIFT, 0x36, RV_MODIFIER_SHIFT },
    { E0(RV_KEY_RIGHT_WIN), 0x5c, RV_MODIFIER_SUPER },
};

/* clang-format off */
static const RvNamedKey named_keys[] = {
    { 0x08, 0x0e, 0xff08 },     /* BackSpace */
    { 0x09, 0x0f, 0xff09 },     /* Tab */
    { 0x0c, 0x4c, 0xff9d },     /* KP_Begin */
    { 0x0d, 0x1c, 0xff0d },     /* Return */
    { E0(0x0d), 0x1c, 0xff8d }, /* KP_Enter */
    { 0x13, 0x45, 0xff13 },     /* Pause */
    { E0(0x03), 0x46, 0xff13 }, /* Pause, as Windows names it while Ctrl is down */
    { 0x1b, 0x01, 0xff1b },     /* Escape */
    { E0(0x21), 0x49, 0xff55 }, /* Prior */
    { E0(0x22), 0x51, 0xff56 }, /* Next */
    { E0(0x23), 0x4f, 0xff57 }, /* End */
    { E0(0x24), 0x47, 0xff50 }, /* Home */
    { E0(0x25), 0x4b, 0xff51 }, /* Left */
    { E0(0x26), 0x48, 0xff52 }, /* Up */
    { E0(0x27), 0x4d, 0xff53 }, /* Right */
    { E0(0x28), 0x50, 0xff54 }, /* Down */
    { E0(0x2c), 0x37, 0xff61 }, /* Print */
    { E0(0x2d), 0x52, 0xff63 }, /* Insert */
    { E0(0x2e), 0x53, 0xffff }, /* Delete */
    { E0(0x5d), 0x5d, 0xff67 }, /* Menu */
    { 0x91, 0x46, 0xff14 },     /* Scroll_Lock */
    /* KP_0 to KP_9 */
    { 0x60, 0x52, 0xffb0 }, { 0x61, 0x4f, 0xffb1 }, { 0x62, 0x50, 0xffb2 }, { 0x63, 0x51, 0xffb3 },
    { 0x64, 0x4b, 0xffb4 }, { 0x65, 0x4c, 0xffb5 }, { 0x66, 0x4d, 0xffb6 }, { 0x67, 0x47, 0xffb7 },
    { 0x68, 0x48, 0xffb8 }, { 0x69, 0x49, 0xffb9 },
    /* KP_Multiply, KP_Add, KP_Subtract, KP_Decimal, KP_Divide */
    { 0x6a, 0x37, 0xffaa }, { 0x6b, 0x4e, 0xffab }, { 0x6d, 0x4a, 0xffad }, { 0x6e, 0x53, 0xffae },
    { E0(0x6f), 0x35, 0xffaf },
    /* F1 to F24 */
    { 0x70, 0x3b, 0xffbe }, { 0x71, 0x3c, 0xffbf }, { 0x72, 0x3d, 0xffc0 }, { 0x73, 0x3e, 0xffc1 },
    { 0x74, 0x3f, 0xffc2 }, { 0x75, 0x40, 0xffc3 }, { 0x76, 0x41, 0xffc4 }, { 0x77, 0x42, 0xffc5 },
    { 0x78, 0x43, 0xffc6 }, { 0x79, 0x44, 0xffc7 }, { 0x7a, 0x57, 0xffc8 }, { 0x7b, 0x58, 0xffc9 },
    { 0x7c, 0x64, 0xffca }, { 0x7d, 0x65, 0xffcb }, { 0x7e, 0x66, 0xffcc }, { 0x7f, 0x67, 0xffcd },
    { 0x80, 0x68, 0xffce }, { 0x81, 0x69, 0xffcf }, { 0x82, 0x6a, 0xffd0 }, { 0x83, 0x6b, 0xffd1 },
    { 0x84, 0x6c, 0xffd2 }, { 0x85, 0x6d, 0xffd3 }, { 0x86, 0x6e, 0xffd4 }, { 0x87, 0x76, 0xffd5 },
};
/* clang-format on */

RvNamedKey rv_key_named(int32_t keysym)
{
    for (int i = 0; i < RV_COUNT(named_keys); i++)
        if (named_keys[i].meaning == keysym)
            return named_keys[i];
    return (RvNamedKey){ 0 };
}

/* The prefix only tells the two Enter keys apart: the keypad's arrows are arrows. */
int32_t rv_key_name(int key)
{
    int32_t name = 0;
    for (int i = 0; i < RV_COUNT(named_keys); i++)
        if (named_keys[i].key == key || (!name && E0(named_keys[i].key) == E0(key)))
            name = named_keys[i].meaning;
    return name;
}

enum { LAST_LATIN_1 = 0xff, UNICODE_KEYSYMS = 0x1000000, EURO = 0x20ac };

int32_t rv_keysym_of_character(int32_t character)
{
    return character <= LAST_LATIN_1 || character == EURO ? character : UNICODE_KEYSYMS + character;
}

int32_t rv_character_of_keysym(int32_t keysym)
{
    if (keysym <= LAST_LATIN_1 || keysym == EURO)
        return keysym;
    return keysym > UNICODE_KEYSYMS ? keysym - UNICODE_KEYSYMS : 0;
}

int32_t rv_lower_case(int32_t character)
{
    bool is_capital = (character >= 'A' && character <= 'Z') ||
                      (character >= u'À' && character <= u'Þ' && character != u'×');
    return is_capital ? character + 'a' - 'A' : character;
}

/* Windows does not tell what a dead key gives without using it up. These are the pairs of its
 * Western layouts; the last two accents are those of "United States-International". */
static const struct {
    char16_t accent;
    const char16_t *plain, *accented;
} accents[] = {
    { u'^', u"aeiouAEIOU", u"âêîôûÂÊÎÔÛ" },   { u'¨', u"aeiouyAEIOU", u"äëïöüÿÄËÏÖÜ" },
    { u'`', u"aeiouAEIOU", u"àèìòùÀÈÌÒÙ" },   { u'´', u"aeiouyAEIOUY", u"áéíóúýÁÉÍÓÚÝ" },
    { u'~', u"anoANO", u"ãñõÃÑÕ" },           { u'¸', u"cC", u"çÇ" },
    { u'"', u"aeiouyAEIOU", u"äëïöüÿÄËÏÖÜ" }, { u'\'', u"aceiouyACEIOUY", u"áçéíóúýÁÇÉÍÓÚÝ" },
};

int32_t rv_compose(int32_t accent, int32_t character)
{
    if (character == ' ')
        return accent;
    for (int i = 0; i < RV_COUNT(accents); i++)
        for (int at = 0; accents[i].accent == accent && accents[i].plain[at]; at++)
            if (accents[i].plain[at] == character)
                return accents[i].accented[at];
    return 0;
}
