#include "screen/x11/listener.h"

#include "screen/chord.h"
#include "screen/wire/nod.h"
#include "screen/x11/decoder.h"
#include "screen/x11/pointer.h"

#include <poll.h>
#include <xcb/record.h>
#include <xcb/xcbext.h>
#include <xcb/xkb.h>

enum {
    /* The server holds recorded input back until it has something to send to some client. Asking
     * it a question this often bounds the delay. */
    NUDGE_MS = 20,
    REQUEST_UNIT_BYTES = 4,
    /* The server may read a clock that lags by one tick of the kernel. */
    SERVER_CLOCK_LAG_MS = 4,
};

/* The categories of RECORD's replies, which xcb does not name. */
enum { FROM_SERVER = 0, FROM_CLIENT = 1, START_OF_DATA = 4, END_OF_DATA = 5 };

struct RvX11Listener {
    RvX11 *control, *stream;
    xcb_record_context_t context;
    xcb_record_enable_context_cookie_t replies;
    guint32 clock_skew_ms; /* from the server's clock to ours */
    RvDecoder *decoder;
    RvListener callback;
    gpointer data;
    GThread *thread;
    gint stopping;
    RvNod nod;
};

static gint64 to_system_time(const RvX11Listener *listener, xcb_timestamp_t time)
{
    gint64 now = rv_system_ms();
    gint32 age = (gint32)((guint32)now - time - listener->clock_skew_ms);
    return now - MAX(age, 0);
}

static void refresh_layout(RvX11Listener *listener)
{
    RvKeyLayout *layout = rv_key_layout_fetch(listener->control, NULL);
    if (layout) /* a lost display ends the stream too */
        rv_decoder_set_layout(listener->decoder, layout);
}

static gboolean decode_button(guint8 button, gboolean pressed, RvEvent *event)
{
    if (button >= RV_X11_BUTTON_LEFT && button <= RV_X11_BUTTON_RIGHT) {
        event->kind = pressed ? RV_EVENT_PRESS : RV_EVENT_RELEASE;
        event->button = button - RV_X11_BUTTON_LEFT;
        return TRUE;
    }
    event->kind = RV_EVENT_WHEEL;
    event->wheel_x = (button == RV_X11_WHEEL_RIGHT) - (button == RV_X11_WHEEL_LEFT);
    event->wheel_y = (button == RV_X11_WHEEL_DOWN) - (button == RV_X11_WHEEL_UP);
    return pressed && (event->wheel_x || event->wheel_y);
}

/* Key, button and motion events have the same fields. */
static gboolean decode_input(RvDecoder *decoder, const xcb_key_press_event_t *input, RvEvent *event)
{
    switch (input->response_type) {
    case XCB_KEY_PRESS:
        return rv_decoder_press(decoder, input->detail, input->state, event);
    case XCB_BUTTON_PRESS:
        rv_decoder_cancel_sequence(decoder);
        event->modifiers = rv_state_to_modifiers(input->state);
        return decode_button(input->detail, TRUE, event);
    case XCB_BUTTON_RELEASE:
        return decode_button(input->detail, FALSE, event);
    case XCB_MOTION_NOTIFY:
        event->kind = RV_EVENT_MOVE;
        return TRUE;
    default:
        return FALSE;
    }
}

static gboolean ends_a_nod(RvX11Listener *listener, const xcb_key_press_event_t *input, gint64 ms)
{
    guint8 type = input->response_type;
    gboolean is_ctrl = (type == XCB_KEY_PRESS || type == XCB_KEY_RELEASE) &&
                       rv_decoder_is_control(listener->decoder, input->detail);
    return type != XCB_MOTION_NOTIFY &&
           rv_nod_follow(&listener->nod, is_ctrl, type == XCB_KEY_PRESS, (guint32)ms);
}

static void hear_events(RvX11Listener *listener, const xcb_record_enable_context_reply_t *reply)
{
    const guint8 *bytes = xcb_record_enable_context_data(reply);
    int size = xcb_record_enable_context_data_length(reply);
    gboolean for_us = reply->xid_base == xcb_get_setup(listener->control->xcb)->resource_id_base;
    for (int at = 0; at + RV_X11_EVENT_BYTES <= size; at += RV_X11_EVENT_BYTES) {
        const xcb_key_press_event_t *input = (const void *)(bytes + at);
        if (input->response_type == listener->control->xkb_event) {
            /* Another keyboard, which may have its own layout, has taken over. */
            if (for_us && input->detail == XCB_XKB_NEW_KEYBOARD_NOTIFY)
                refresh_layout(listener);
            continue;
        }
        RvEvent event = { .kind = RV_EVENT_NOD,
                          .time_ms = to_system_time(listener, input->time),
                          .at = { input->root_x, input->root_y } };
        if (ends_a_nod(listener, input, event.time_ms) ||
            decode_input(listener->decoder, input, &event))
            listener->callback(&event, listener->data);
    }
}

/* FALSE when the request alone does not tell what the keys now give. */
static gboolean follow_remap(RvDecoder *decoder, const xcb_change_keyboard_mapping_request_t *remap)
{
    const xcb_keysym_t *keysyms = (const void *)(remap + 1);
    gsize levels = remap->keysyms_per_keycode;
    gsize size = sizeof *remap + remap->keycode_count * levels * sizeof *keysyms;
    if (remap->major_opcode != XCB_CHANGE_KEYBOARD_MAPPING || levels == 0 ||
        size != (gsize)remap->length * REQUEST_UNIT_BYTES)
        return FALSE;
    gboolean followed = TRUE;
    for (gsize i = 0; i < remap->keycode_count; i++)
        followed &=
            rv_decoder_remap(decoder, remap->first_keycode + i, keysyms + i * levels, (int)levels);
    return followed;
}

static void hear_requests(RvX11Listener *listener, const xcb_record_enable_context_reply_t *reply)
{
    const guint8 *bytes = xcb_record_enable_context_data(reply);
    gsize left = xcb_record_enable_context_data_length(reply);
    while (left >= sizeof(xcb_change_keyboard_mapping_request_t)) {
        const xcb_change_keyboard_mapping_request_t *request = (const void *)bytes;
        gsize size = (gsize)request->length * REQUEST_UNIT_BYTES;
        gboolean readable = !reply->client_swapped && size > 0 && size <= left;
        if (!readable || !follow_remap(listener->decoder, request)) {
            rv_decoder_forget_remaps(listener->decoder);
            refresh_layout(listener);
        }
        if (!readable)
            return;
        bytes += size;
        left -= size;
    }
}

/* FALSE once the stream has ended. */
static gboolean hear_what_came(RvX11Listener *listener)
{
    void *next = NULL;
    while (xcb_poll_for_reply(listener->stream->xcb, listener->replies.sequence, &next, NULL)) {
        g_autofree xcb_record_enable_context_reply_t *reply = g_steal_pointer(&next);
        if (!reply || reply->category == END_OF_DATA)
            return FALSE;
        if (reply->category == FROM_SERVER)
            hear_events(listener, reply);
        else if (reply->category == FROM_CLIENT)
            hear_requests(listener, reply);
    }
    rv_x11_drain_events(listener->stream);
    return TRUE;
}

static gpointer listen_until_stopped(gpointer data)
{
    RvX11Listener *listener = data;
    struct pollfd stream = { xcb_get_file_descriptor(listener->stream->xcb), POLLIN, 0 };
    while (hear_what_came(listener)) {
        if (g_atomic_int_compare_and_exchange(&listener->stopping, TRUE, FALSE))
            xcb_record_disable_context(listener->control->xcb, listener->context);
        if (!rv_x11_sync(listener->control, NULL))
            break;
        poll(&stream, 1, NUDGE_MS);
    }
    return NULL;
}

/* If the desktop has taken the chord already, the grab fails; it is still heard, and applications
 * still do not get it. */
static gboolean grab_hot_key(RvX11 *x11, RvKeyLayout *layout, const char *hot_key, GError **error)
{
    static const guint16 locks[] = { 0, XCB_MOD_MASK_LOCK, RV_STATE_NUM_LOCK,
                                     XCB_MOD_MASK_LOCK | RV_STATE_NUM_LOCK };
    RvChord chord;
    if (!rv_chord_parse(hot_key, &chord, error))
        return FALSE;
    RvKeyPress press;
    if (!rv_key_layout_find(layout, chord.keysym, 0, &press)) {
        g_set_error(error, RV_ERROR, RV_ERROR_SCREEN,
                    "The keyboard layout has no key for %s. Choose a standard layout.", hot_key);
        return FALSE;
    }
    guint16 state = rv_state_from_modifiers(chord.modifiers | press.modifiers);
    for (gsize i = 0; i < G_N_ELEMENTS(locks); i++)
        xcb_grab_key(x11->xcb, FALSE, x11->screen->root, state | locks[i], press.key,
                     XCB_GRAB_MODE_ASYNC, XCB_GRAB_MODE_ASYNC);
    return TRUE;
}

static void create_context(RvX11Listener *listener)
{
    RvX11 *x11 = listener->control;
    guint8 xkb = xcb_get_extension_data(x11->xcb, &xcb_xkb_id)->major_opcode;
    const xcb_record_range_t ranges[] = {
        { .device_events = { XCB_KEY_PRESS, XCB_MOTION_NOTIFY } },
        { .delivered_events = { x11->xkb_event, x11->xkb_event } },
        { .core_requests = { XCB_CHANGE_KEYBOARD_MAPPING, XCB_CHANGE_KEYBOARD_MAPPING } },
        { .ext_requests = { { xkb, xkb }, { XCB_XKB_SET_MAP, XCB_XKB_SET_MAP } } },
        { .ext_requests = { { xkb, xkb }, { XCB_XKB_GET_KBD_BY_NAME, XCB_XKB_GET_KBD_BY_NAME } } },
    };
    const xcb_record_client_spec_t everyone = XCB_RECORD_CS_ALL_CLIENTS;
    listener->context = xcb_generate_id(x11->xcb);
    xcb_record_create_context(x11->xcb, listener->context, 0, 1, G_N_ELEMENTS(ranges), &everyone,
                              ranges);
}

static gboolean start_stream(RvX11Listener *listener, GError **error)
{
    create_context(listener);
    if (!rv_x11_sync(listener->control, error))
        return FALSE;
    guint32 asked_ms = rv_system_ms();
    listener->replies = xcb_record_enable_context(listener->stream->xcb, listener->context);
    g_autofree xcb_record_enable_context_reply_t *first =
        xcb_record_enable_context_reply(listener->stream->xcb, listener->replies, NULL);
    if (!first || first->category != START_OF_DATA) {
        g_set_error(error, RV_ERROR, RV_ERROR_SCREEN,
                    "The display does not let its input be recorded. Run rpav on the desktop "
                    "itself.");
        return FALSE;
    }
    /* A local server reads our own clock. For another, err towards dating events too early: a
     * frame that seems older than an event then really is. */
    guint32 earliest_ms = asked_ms - SERVER_CLOCK_LAG_MS;
    gboolean same_clock = first->server_time - earliest_ms <= (guint32)rv_system_ms() - earliest_ms;
    listener->clock_skew_ms = same_clock ? 0 : asked_ms - first->server_time;
    return TRUE;
}

static gboolean set_up(RvX11Listener *listener, const char *display, const char *hot_keys,
                       GError **error)
{
    listener->control = rv_x11_connect(display, error);
    if (!listener->control || !rv_x11_require(listener->control, &xcb_record_id, "RECORD", error))
        return FALSE;
    listener->stream = rv_x11_connect(display, error);
    if (!listener->stream || !start_stream(listener, error))
        return FALSE;
    /* Fetched once the stream runs, so that no change falls between the two. */
    g_autoptr(RvKeyLayout) layout = rv_key_layout_fetch(listener->control, error);
    if (!layout)
        return FALSE;
    g_auto(GStrv) chords = g_strsplit(hot_keys ? hot_keys : "", " ", -1);
    for (char **chord = chords; *chord; chord++)
        if (!grab_hot_key(listener->control, layout, *chord, error))
            return FALSE;
    listener->decoder = rv_decoder_new(g_steal_pointer(&layout), error);
    return listener->decoder && rv_x11_sync(listener->control, error);
}

RvX11Listener *rv_x11_listener_start(const char *display, const char *hot_keys, RvListener callback,
                                     gpointer data, GError **error)
{
    RvX11Listener *listener = g_new0(RvX11Listener, 1);
    listener->callback = callback;
    listener->data = data;
    if (!set_up(listener, display, hot_keys, error)) {
        rv_x11_listener_stop(listener);
        return NULL;
    }
    listener->thread = g_thread_new("listener", listen_until_stopped, listener);
    return listener;
}

void rv_x11_listener_stop(RvX11Listener *listener)
{
    g_atomic_int_set(&listener->stopping, TRUE);
    g_clear_pointer(&listener->thread, g_thread_join);
    g_clear_pointer(&listener->decoder, rv_decoder_free);
    g_clear_pointer(&listener->control, rv_x11_disconnect);
    g_clear_pointer(&listener->stream, rv_x11_disconnect);
    g_free(listener);
}
