#include "server/screens.h"

#include "server/routes.h"

#include <string.h>

enum { LIVE_QUALITY = 80, MOST_NOTCHES = 100, LONGEST_TEXT = 1000 /* bytes */ };

static const char AGENT[] = "agent://";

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
    GMutex mutex;
    GPtrArray *seats; /* none is removed, as pages and jobs know them by their positions */
    guint given;      /* the first ones; the rest are agents */
};

static void free_seat(gpointer data)
{
    Seat *seat = data;
    g_clear_pointer(&seat->eyes.screen, rv_screen_free);
    g_clear_pointer(&seat->hands.screen, rv_screen_free);
    g_clear_pointer(&seat->frame, rv_frame_unref);
    g_free(seat->spec);
    g_free(seat);
}

static void add_seat(RvScreens *screens, const char *spec)
{
    Seat *seat = g_new0(Seat, 1);
    seat->spec = g_strdup(spec);
    g_ptr_array_add(screens->seats, seat);
}

RvScreens *rv_screens_new(const char *const *specs)
{
    RvScreens *screens = g_new0(RvScreens, 1);
    screens->seats = g_ptr_array_new_with_free_func(free_seat);
    for (; specs[screens->given]; screens->given++)
        add_seat(screens, specs[screens->given]);
    return screens;
}

void rv_screens_free(RvScreens *screens)
{
    g_ptr_array_unref(screens->seats);
    g_free(screens);
}

int rv_screens_seat_agent(RvScreens *screens, const char *name)
{
    g_autofree char *spec = g_strconcat(AGENT, name, NULL);
    g_autofree char *with_options = g_strconcat(spec, "?", NULL);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&screens->mutex);
    for (guint i = 0; i < screens->seats->len; i++) {
        const Seat *seat = screens->seats->pdata[i];
        if (g_str_equal(seat->spec, spec) || g_str_has_prefix(seat->spec, with_options))
            return (int)i;
    }
    add_seat(screens, spec);
    return (int)screens->seats->len - 1;
}

static Seat *find_seat(RvScreens *screens, int index, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&screens->mutex);
    if (index >= 0 && index < (int)screens->seats->len)
        return screens->seats->pdata[index];
    rv_refuse(error, RV_ERROR_NOT_FOUND, "There is no such screen. The server has %u, from 0.",
              screens->seats->len);
    return NULL;
}

const char *rv_screens_get_spec(RvScreens *screens, int index, GError **error)
{
    const Seat *seat = find_seat(screens, index, error);
    return seat ? seat->spec : NULL;
}

static gboolean ensure_open(Link *link, const char *spec, GError **error)
{
    if (link->screen)
        rv_screen_choose_way(link->screen);
    else
        link->screen = rv_screen_open_for_person(spec, error);
    return link->screen != NULL;
}

static RvFrame *look(Seat *seat, int *sequence, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&seat->eyes.mutex);
    RvFrame *frame = NULL;
    if (!ensure_open(&seat->eyes, seat->spec, error) ||
        rv_screen_grab(seat->eyes.screen, &frame, error) == RV_GRAB_LOST) {
        g_clear_pointer(&seat->eyes.screen, rv_screen_free);
        /* They would keep a refused link from being dialled again. */
        g_autoptr(GMutexLocker) hands = g_mutex_locker_new(&seat->hands.mutex);
        g_clear_pointer(&seat->hands.screen, rv_screen_free);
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

RvFrame *rv_screens_look(RvScreens *screens, int index, int *sequence, GError **error)
{
    Seat *seat = find_seat(screens, index, error);
    return seat ? look(seat, sequence, error) : NULL;
}

static gboolean act(RvScreen *screen, RvDesktopPoint origin, const RvInput *input, GError **error)
{
    if (input->kind >= RV_INPUT_TYPE)
        return (input->kind == RV_INPUT_TYPE ? rv_screen_type
                                             : rv_screen_chord)(screen, input->text, error);
    if (!rv_screen_move(screen, rv_frame_point_to_desktop(input->at, origin), error))
        return FALSE;
    switch (input->kind) {
    case RV_INPUT_CLICK:
        return rv_screen_click(screen, input->button, 1, 0, error);
    case RV_INPUT_DRAG:
        return rv_screen_drag(screen, input->button, rv_frame_point_to_desktop(input->to, origin),
                              error);
    case RV_INPUT_SCROLL:
        return rv_screen_scroll(screen, 0, input->notches, error);
    default:
        return TRUE;
    }
}

gboolean rv_screens_send(RvScreens *screens, int index, const RvInput *input, GError **error)
{
    Seat *seat = find_seat(screens, index, error);
    g_autoptr(RvFrame) frame = seat ? look(seat, NULL, error) : NULL;
    if (!frame)
        return FALSE;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&seat->hands.mutex);
    if (ensure_open(&seat->hands, seat->spec, error) &&
        act(seat->hands.screen, rv_frame_origin(frame), input, error))
        return TRUE;
    g_clear_pointer(&seat->hands.screen, rv_screen_free);
    return FALSE;
}

static json_t *describe_given(const RvServer *server, Seat *seat)
{
    g_autoptr(GError) trouble = NULL;
    g_autoptr(RvFrame) frame = look(seat, NULL, &trouble);
    json_t *monitors = json_array();
    for (const RvBox *each = frame ? rv_frame_get_monitors(frame) : NULL;
         each && !rv_box_is_empty(*each); each++)
        json_array_append_new(monitors, rv_box_to_json(*each));
    return json_pack("{ss so sb ss*}", "name", seat->spec, "monitors", monitors, "is_the_browsers",
                     server->options->opens_browser && g_str_equal(seat->spec, "x11"), "problem",
                     trouble ? trouble->message : NULL);
}

/* Without a look: a clerk's screen leaves her desk only when somebody chooses it. */
static json_t *describe_agent(const Seat *seat, const json_t *statuses)
{
    const char *status = json_string_value(json_object_get(statuses, seat->spec + strlen(AGENT)));
    return json_pack("{ss s[] sb ss}", "name", seat->spec, "monitors", "is_the_browsers", FALSE,
                     "agent_status", status ? status : "revoked");
}

gboolean rv_get_screens(RvExchange *exchange, GError **error G_GNUC_UNUSED)
{
    const RvServer *server = exchange->server;
    g_autoptr(json_t) broker = rv_broker_ask(RV_BROKER_TELL);
    json_t *statuses = json_object_get(broker, "statuses");
    for (void *each = json_object_iter(statuses); each;
         each = json_object_iter_next(statuses, each))
        rv_screens_seat_agent(server->screens, json_object_iter_key(each));
    json_t *list = json_array();
    Seat *seat = NULL;
    for (guint i = 0; (seat = find_seat(server->screens, (int)i, NULL)); i++)
        json_array_append_new(list, i < server->screens->given ? describe_given(server, seat)
                                                               : describe_agent(seat, statuses));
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
