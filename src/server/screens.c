#include "server/screens.h"

#include "server/routes.h"

#include <string.h>

enum { LIVE_QUALITY = 80, MOST_NOTCHES = 100, LONGEST_TEXT = 1000 /* bytes */ };

/* Opened when first needed, and again once it is lost. */
typedef struct {
    GMutex mutex;
    RvScreen *screen;
} Link;

typedef struct {
    char *spec;
    Link eyes, hands; /* apart, so that the picture moves while a text is typed */
    RvFrame *frame;
    int sequence;
} Seat;

struct RvScreens {
    int count;
    Seat seats[];
};

RvScreens *rv_screens_new(const char *const *specs)
{
    int count = (int)g_strv_length((GStrv)specs);
    RvScreens *screens = g_malloc0(sizeof *screens + count * sizeof(Seat));
    screens->count = count;
    for (int i = 0; i < count; i++)
        screens->seats[i].spec = g_strdup(specs[i]);
    return screens;
}

void rv_screens_free(RvScreens *screens)
{
    for (Seat *seat = screens->seats; seat < screens->seats + screens->count; seat++) {
        g_clear_pointer(&seat->eyes.screen, rv_screen_free);
        g_clear_pointer(&seat->hands.screen, rv_screen_free);
        g_clear_pointer(&seat->frame, rv_frame_unref);
        g_free(seat->spec);
    }
    g_free(screens);
}

const char *rv_screens_get_spec(const RvScreens *screens, int index, GError **error)
{
    if (index >= 0 && index < screens->count)
        return screens->seats[index].spec;
    rv_refuse(error, RV_ERROR_NOT_FOUND, "There is no such screen. The server has %d, from 0.",
              screens->count);
    return NULL;
}

static gboolean ensure_open(Link *link, const char *spec, GError **error)
{
    if (!link->screen)
        link->screen = rv_screen_open_for_person(spec, error);
    return link->screen != NULL;
}

RvFrame *rv_screens_look(RvScreens *screens, int index, int *sequence, GError **error)
{
    if (!rv_screens_get_spec(screens, index, error))
        return NULL;
    Seat *seat = &screens->seats[index];
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&seat->eyes.mutex);
    RvFrame *frame = NULL;
    if (!ensure_open(&seat->eyes, seat->spec, error) ||
        rv_screen_grab(seat->eyes.screen, &frame, error) == RV_GRAB_LOST) {
        g_clear_pointer(&seat->eyes.screen, rv_screen_free);
        return NULL;
    }
    if (frame) {
        g_clear_pointer(&seat->frame, rv_frame_unref);
        seat->frame = frame;
        seat->sequence = seat->sequence % G_MAXINT + 1;
    }
    if (sequence)
        *sequence = seat->sequence;
    return rv_frame_ref(seat->frame);
}

static gboolean act(RvScreen *screen, const RvInput *input, GError **error)
{
    if (input->kind >= RV_INPUT_TYPE)
        return (input->kind == RV_INPUT_TYPE ? rv_screen_type
                                             : rv_screen_chord)(screen, input->text, error);
    if (!rv_screen_move(screen, input->at, error))
        return FALSE;
    switch (input->kind) {
    case RV_INPUT_CLICK:
        return rv_screen_click(screen, input->button, 1, 0, error);
    case RV_INPUT_DRAG:
        return rv_screen_drag(screen, input->button, input->to, error);
    case RV_INPUT_SCROLL:
        return rv_screen_scroll(screen, 0, input->notches, error);
    default:
        return TRUE;
    }
}

gboolean rv_screens_send(RvScreens *screens, int index, const RvInput *input, GError **error)
{
    if (!rv_screens_get_spec(screens, index, error))
        return FALSE;
    Seat *seat = &screens->seats[index];
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&seat->hands.mutex);
    if (ensure_open(&seat->hands, seat->spec, error) && act(seat->hands.screen, input, error))
        return TRUE;
    g_clear_pointer(&seat->hands.screen, rv_screen_free);
    return FALSE;
}

gboolean rv_get_screens(RvExchange *exchange, GError **error G_GNUC_UNUSED)
{
    const RvServer *server = exchange->server;
    json_t *list = json_array();
    for (int i = 0; i < server->screens->count; i++) {
        g_autoptr(GError) trouble = NULL;
        g_autoptr(RvFrame) frame = rv_screens_look(server->screens, i, NULL, &trouble);
        const char *spec = server->screens->seats[i].spec;
        json_t *monitors = json_array();
        for (const RvBox *each = frame ? rv_frame_get_monitors(frame) : NULL;
             each && !rv_box_is_empty(*each); each++)
            json_array_append_new(monitors, rv_box_to_json(*each));
        json_array_append_new(
            list, json_pack("{ss so sb ss*}", "name", spec, "monitors", monitors, "is_the_browsers",
                            server->options->opens_browser && g_str_equal(spec, "x11"), "problem",
                            trouble ? trouble->message : NULL));
    }
    return rv_answer(exchange,
                     json_pack("{so sb sb}", "screens", list, "is_demo", server->demo != NULL,
                               "can_restart_viewer", server->options->viewer != NULL));
}

static int index_in(const RvExchange *exchange)
{
    gint64 index = 0;
    return g_ascii_string_to_signed(exchange->holes[0], 10, 0, G_MAXINT, &index, NULL) ? (int)index
                                                                                       : -1;
}

gboolean rv_get_live_picture(RvExchange *exchange, GError **error)
{
    int known = 0;
    int sequence = 0;
    const RvField fields[] = { { "after", .number = &known, .most = G_MAXINT }, { NULL } };
    g_autoptr(RvFrame) frame =
        rv_exchange_read(exchange, fields, error)
            ? rv_screens_look(exchange->server->screens, index_in(exchange), &sequence, error)
            : NULL;
    return frame &&
           rv_answer(exchange,
                     json_pack("{si si si so*}", "sequence", sequence, "width",
                               rv_frame_width(frame), "height", rv_frame_height(frame),
                               "screenshot",
                               sequence == known
                                   ? NULL
                                   : rv_json_base64(rv_frame_to_jpeg(frame, LIVE_QUALITY))));
}

gboolean rv_post_input(RvExchange *exchange, GError **error)
{
    RvInput input = { .text = "" };
    int kind = 0;
    int button = 0;
    const RvField fields[] = {
        { "kind", .choice = &kind, RV_NAMES("move", "click", "drag", "scroll", "type", "key"),
          .is_needed = TRUE },
        { "button", .choice = &button, RV_NAMES("left", "middle", "right") },
        { "x", .number = &input.at.x, .most = RV_FRAME_MAX_SIDE },
        { "y", .number = &input.at.y, .most = RV_FRAME_MAX_SIDE },
        { "to_x", .number = &input.to.x, .most = RV_FRAME_MAX_SIDE },
        { "to_y", .number = &input.to.y, .most = RV_FRAME_MAX_SIDE },
        { "notches", .number = &input.notches, -MOST_NOTCHES, MOST_NOTCHES },
        { "text", &input.text },
        { NULL },
    };
    if (!rv_exchange_read(exchange, fields, error))
        return FALSE;
    if (strlen(input.text) > LONGEST_TEXT)
        return rv_refuse(error, RV_ERROR_BAD_INPUT, "\"text\" is over %d bytes.", LONGEST_TEXT);
    input.kind = kind;
    input.button = button;
    return rv_screens_send(exchange->server->screens, index_in(exchange), &input, error) &&
           rv_answer(exchange, json_object());
}
