#include "screen/x11/decoder.h"

#include "screen/chord.h"

#include <xkbcommon/xkbcommon-compose.h>

/* Nearly every UTF-8 locale shares this one's dead keys, and it need not be installed. */
static const char COMPOSE_LOCALE[] = "en_US.UTF-8";

/* The server knows the case of Latin, Cyrillic and Greek keysyms only, which end here. */
enum { LAST_CASED_KEYSYM = 0x7ff };

typedef struct {
    gboolean remapped;
    xkb_keysym_t plain, shifted;
} Remap;

struct RvDecoder {
    RvKeyLayout *layout;
    struct xkb_compose_state *compose;
    Remap remaps[RV_KEYCODE_COUNT];
};

/* One name for each meaning, so that a chord replays whatever the state of Num Lock. */
static const struct {
    xkb_keysym_t heard, named;
} synonyms[] = {
    { XKB_KEY_ISO_Left_Tab, XKB_KEY_Tab }, { XKB_KEY_KP_Home, XKB_KEY_Home },
    { XKB_KEY_KP_End, XKB_KEY_End },       { XKB_KEY_KP_Left, XKB_KEY_Left },
    { XKB_KEY_KP_Right, XKB_KEY_Right },   { XKB_KEY_KP_Up, XKB_KEY_Up },
    { XKB_KEY_KP_Down, XKB_KEY_Down },     { XKB_KEY_KP_Prior, XKB_KEY_Prior },
    { XKB_KEY_KP_Next, XKB_KEY_Next },     { XKB_KEY_KP_Insert, XKB_KEY_Insert },
    { XKB_KEY_KP_Delete, XKB_KEY_Delete },
};

RvDecoder *rv_decoder_new(RvKeyLayout *layout, GError **error)
{
    struct xkb_context *context = xkb_context_new(XKB_CONTEXT_NO_DEFAULT_INCLUDES);
    struct xkb_compose_table *table =
        xkb_compose_table_new_from_locale(context, COMPOSE_LOCALE, XKB_COMPOSE_COMPILE_NO_FLAGS);
    xkb_context_unref(context);
    if (!table) {
        rv_key_layout_free(layout);
        g_set_error(error, RV_ERROR, RV_ERROR_SCREEN,
                    "The table of dead keys is missing. Install the package libx11-data.");
        return NULL;
    }
    RvDecoder *decoder = g_new0(RvDecoder, 1);
    decoder->layout = layout;
    decoder->compose = xkb_compose_state_new(table, XKB_COMPOSE_STATE_NO_FLAGS);
    xkb_compose_table_unref(table);
    return decoder;
}

void rv_decoder_set_layout(RvDecoder *decoder, RvKeyLayout *layout)
{
    rv_key_layout_free(decoder->layout);
    decoder->layout = layout;
}

void rv_decoder_free(RvDecoder *decoder)
{
    xkb_compose_state_unref(decoder->compose);
    rv_key_layout_free(decoder->layout);
    g_free(decoder);
}

gboolean rv_decoder_remap(RvDecoder *decoder, xcb_keycode_t key, const xcb_keysym_t *keysyms,
                          int count)
{
    Remap *remap = &decoder->remaps[key];
    *remap = (Remap){ TRUE, keysyms[0], count > 1 ? keysyms[1] : XKB_KEY_NoSymbol };
    if (!remap->shifted) { /* the server gives a lone letter both its cases */
        gboolean cased = keysyms[0] <= LAST_CASED_KEYSYM;
        remap->plain = cased ? xkb_keysym_to_lower(keysyms[0]) : keysyms[0];
        remap->shifted = cased ? xkb_keysym_to_upper(keysyms[0]) : keysyms[0];
    }
    for (int i = 2; i < count; i++)
        if (keysyms[i] && keysyms[i] != keysyms[i % 2])
            remap->remapped = FALSE;
    return remap->remapped;
}

void rv_decoder_forget_remaps(RvDecoder *decoder)
{
    for (int key = 0; key < RV_KEYCODE_COUNT; key++)
        decoder->remaps[key].remapped = FALSE;
}

void rv_decoder_cancel_sequence(RvDecoder *decoder)
{
    xkb_compose_state_reset(decoder->compose);
}

static xkb_keysym_t look_up(RvDecoder *decoder, xcb_keycode_t key, guint16 state)
{
    const Remap *remap = &decoder->remaps[key];
    if (!remap->remapped)
        return rv_key_layout_keysym(decoder->layout, key, state);
    gboolean shift = (state & XCB_MOD_MASK_SHIFT) != 0;
    xkb_keysym_t keysym = shift ? remap->shifted : remap->plain;
    if (!(state & XCB_MOD_MASK_LOCK))
        return keysym;
    gboolean is_letter =
        remap->plain != remap->shifted && xkb_keysym_to_upper(remap->plain) == remap->shifted;
    return is_letter && shift ? remap->plain : xkb_keysym_to_upper(keysym);
}

/* Shift is left out when it only served to reach a digit or a sign, which another layout may have
 * without it: ctrl+1 is the same chord on a French keyboard and on an American one. */
static RvChord chord_of(RvDecoder *decoder, xcb_keycode_t key, guint16 state)
{
    guint16 levels = state & ~(XCB_MOD_MASK_CONTROL | XCB_MOD_MASK_LOCK | RV_STATE_ALT);
    RvChord chord = { rv_state_to_modifiers(state),
                      xkb_keysym_to_lower(look_up(decoder, key, levels)) };
    xkb_keysym_t unshifted = look_up(decoder, key, levels & ~XCB_MOD_MASK_SHIFT);
    if (rv_keysym_character(chord.keysym) && chord.keysym != xkb_keysym_to_lower(unshifted))
        chord.modifiers &= ~RV_MODIFIER_SHIFT;
    for (gsize i = 0; i < G_N_ELEMENTS(synonyms); i++)
        if (chord.keysym == synonyms[i].heard)
            chord.keysym = synonyms[i].named;
    return chord;
}

/* TRUE if a dead-key sequence took the key; `text` then holds what it gave, if anything. */
static gboolean feed_sequence(RvDecoder *decoder, xkb_keysym_t keysym, char *text)
{
    xkb_compose_state_feed(decoder->compose, keysym);
    enum xkb_compose_status status = xkb_compose_state_get_status(decoder->compose);
    if (status == XKB_COMPOSE_COMPOSED &&
        xkb_compose_state_get_utf8(decoder->compose, text, RV_EVENT_TEXT_SIZE) >=
            RV_EVENT_TEXT_SIZE)
        text[0] = '\0'; /* it was cut, perhaps inside a character */
    /* As in Xlib, the key that breaks a sequence goes with it. */
    return status != XKB_COMPOSE_NOTHING;
}

gboolean rv_decoder_is_control(RvDecoder *decoder, xcb_keycode_t key)
{
    xkb_keysym_t keysym = look_up(decoder, key, 0);
    return keysym == XKB_KEY_Control_L || keysym == XKB_KEY_Control_R;
}

gboolean rv_decoder_press(RvDecoder *decoder, xcb_keycode_t key, guint16 state, RvEvent *event)
{
    xkb_keysym_t keysym = look_up(decoder, key, state);
    if (!keysym || rv_keysym_is_modifier(keysym))
        return FALSE;
    if (rv_state_to_modifiers(state) & ~RV_MODIFIER_SHIFT) {
        rv_decoder_cancel_sequence(decoder);
    } else {
        event->kind = RV_EVENT_TEXT;
        event->text[0] = '\0';
        if (feed_sequence(decoder, keysym, event->text))
            return event->text[0] != '\0';
        gunichar character = rv_keysym_character(keysym);
        if (character) {
            event->text[g_unichar_to_utf8(character, event->text)] = '\0';
            return TRUE;
        }
    }
    event->kind = RV_EVENT_CHORD;
    rv_chord_format(chord_of(decoder, key, state), event->text);
    return TRUE;
}
