/* decoder.h: from key presses to the text and chords that an application makes of them.
 *
 * Design: tools such as xdotool map a keycode, strike it and unmap it faster than the map can be
 * fetched. So such changes are followed from the requests themselves, on top of the layout. */
#pragma once

#include "screen/x11/key_layout.h"

typedef struct RvDecoder RvDecoder;

/* Both take the layout. */
RvDecoder *rv_decoder_new(RvKeyLayout *layout, GError **error);
void rv_decoder_set_layout(RvDecoder *decoder, RvKeyLayout *layout);
void rv_decoder_free(RvDecoder *decoder);

/* Follows one key of a ChangeKeyboardMapping request. FALSE when the key gets more than two
 * levels: only a new layout tells what the server made of those. */
gboolean rv_decoder_remap(RvDecoder *decoder, xcb_keycode_t key, const xcb_keysym_t *keysyms,
                          int count);
void rv_decoder_forget_remaps(RvDecoder *decoder);

gboolean rv_decoder_is_control(RvDecoder *decoder, xcb_keycode_t key);

/* Sets the event's kind and text; FALSE if the press is no event, or not one yet. */
gboolean rv_decoder_press(RvDecoder *decoder, xcb_keycode_t key, guint16 state, RvEvent *event);
/* After a click, a dead key no longer waits for its letter. */
void rv_decoder_cancel_sequence(RvDecoder *decoder);
