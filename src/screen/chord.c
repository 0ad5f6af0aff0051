#include "screen/chord.h"

#include <string.h>

static const struct {
    RvModifier flag;
    const char *prefix;
} modifiers[] = {
    { RV_MODIFIER_CTRL, "ctrl+" },
    { RV_MODIFIER_ALT, "alt+" },
    { RV_MODIFIER_SHIFT, "shift+" },
    { RV_MODIFIER_SUPER, "super+" },
};

gboolean rv_chord_parse(const char *text, RvChord *chord, GError **error)
{
    const char *rest = text;
    *chord = (RvChord){ 0 };
    for (gsize i = 0; i < G_N_ELEMENTS(modifiers); i++) {
        if (g_str_has_prefix(rest, modifiers[i].prefix)) {
            chord->modifiers |= modifiers[i].flag;
            rest += strlen(modifiers[i].prefix);
        }
    }
    chord->keysym = xkb_keysym_to_lower(xkb_keysym_from_name(rest, XKB_KEYSYM_NO_FLAGS));
    if (chord->keysym != XKB_KEY_NoSymbol)
        return TRUE;
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                "\"%s\" is not a key. Write keys like \"Return\" or \"ctrl+alt+shift+a\".", text);
    return FALSE;
}

void rv_chord_format(RvChord chord, char text[RV_EVENT_TEXT_SIZE])
{
    text[0] = '\0';
    for (gsize i = 0; i < G_N_ELEMENTS(modifiers); i++)
        if (chord.modifiers & modifiers[i].flag)
            g_strlcat(text, modifiers[i].prefix, RV_EVENT_TEXT_SIZE);
    gsize used = strlen(text);
    xkb_keysym_get_name(chord.keysym, text + used, RV_EVENT_TEXT_SIZE - used);
}
