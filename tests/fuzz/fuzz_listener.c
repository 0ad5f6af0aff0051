/* What X11's RECORD tells: a byte that counts the words of other programs' requests to map keys,
 * those requests, then input events on a French keyboard. */
#include "fuzz.h"

/* Its parsers are static, and nothing but a display reaches them. */
#include "screen/x11/listener.c" /* NOLINT(bugprone-suspicious-include) */

#include <xkbcommon/xkbcommon-x11.h>

/* These three take the place of the display. */
const xcb_setup_t *xcb_get_setup(xcb_connection_t *c G_GNUC_UNUSED)
{
    static const xcb_setup_t setup;
    return &setup;
}

int32_t xkb_x11_get_core_keyboard_device_id(xcb_connection_t *connection G_GNUC_UNUSED)
{
    return 0;
}

struct xkb_keymap *xkb_x11_keymap_new_from_device(struct xkb_context *context G_GNUC_UNUSED,
                                                  xcb_connection_t *connection G_GNUC_UNUSED,
                                                  int32_t device_id G_GNUC_UNUSED,
                                                  enum xkb_keymap_compile_flags flags)
{
    static struct xkb_keymap *french;
    if (!french)
        french = xkb_keymap_new_from_names(xkb_context_new(XKB_CONTEXT_NO_FLAGS),
                                           &(struct xkb_rule_names){ .layout = "fr" }, flags);
    return xkb_keymap_ref(french);
}

/* A recording can hold it. */
static void check_event(const RvEvent *event, gpointer data G_GNUC_UNUSED)
{
    assert_text(event->text);
    gboolean is_key = event->kind == RV_EVENT_TEXT || event->kind == RV_EVENT_CHORD;
    g_assert_true(is_key == (event->text[0] != '\0'));
}

static xcb_record_enable_context_reply_t *new_reply(const uint8_t *data, size_t words)
{
    xcb_record_enable_context_reply_t *reply =
        g_malloc0(sizeof *reply + words * REQUEST_UNIT_BYTES);
    reply->length = words;
    memcpy(reply + 1, data, words * REQUEST_UNIT_BYTES);
    return reply;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { XKB_EVENT = 85 }; /* as Xorg numbers it */
    static RvX11 display = { .xkb_event = XKB_EVENT };
    static RvDecoder *decoder; /* its table of dead keys is slow to load */
    if (size == 0)
        return 0;
    decoder = decoder ? decoder : rv_decoder_new(rv_key_layout_fetch(&display, NULL), NULL);
    rv_decoder_forget_remaps(decoder);
    rv_decoder_cancel_sequence(decoder);
    size_t words = (size - 1) / REQUEST_UNIT_BYTES, asked = MIN(data[0], words);
    g_autofree xcb_record_enable_context_reply_t *requests = new_reply(data + 1, asked);
    g_autofree xcb_record_enable_context_reply_t *events =
        new_reply(data + 1 + asked * REQUEST_UNIT_BYTES, words - asked);
    RvX11Listener listener = { &display, .decoder = decoder, .callback = check_event };
    hear_requests(&listener, requests);
    hear_events(&listener, events);
    return 0;
}
