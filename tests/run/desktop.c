/* desktop.c: the office's screen, and the troubles that befall it. */
#include "run/office.h"
#include "support/codecs.h"

#include <string.h>

typedef struct {
    gint64 due_ms;
    RvFramePoint at;
    int clicks, notches; /* both 0, for a key or a move */
    gboolean is_move, is_chord, is_announced;
    char text[RV_EVENT_TEXT_SIZE];
} Input;

static gboolean is_under_way(const Office *office, TroubleKind kind)
{
    for (int i = 0; i < MOST_TROUBLES; i++)
        if (office->mishaps.troubles[i].kind == kind && office->ends_ms[i] > 0)
            return TRUE;
    return FALSE;
}

static void switch_trouble(Office *office, const Trouble *trouble, gboolean is_on)
{
    static const Cover covers[] = {
        [TROUBLE_LOCK] = COVER_LOCK, [TROUBLE_BLACK] = COVER_BLACK, [TROUBLE_TINY] = COVER_TINY
    };
    Billing *billing = &office->billing;
    if (g_test_verbose())
        g_test_message("%.2f: trouble %d %s", (double)billing->now_ms / 1000, trouble->kind,
                       is_on ? "begins" : "ends");
    switch (trouble->kind) {
    case TROUBLE_POPUP:
        billing->view.shows_popup = is_on;
        break;
    case TROUBLE_STALL:
        if (is_on)
            office->busy_until_ms =
                MAX(office->busy_until_ms, billing->now_ms + trouble->lasting_ms);
        break;
    case TROUBLE_LOCK:
    case TROUBLE_BLACK:
    case TROUBLE_TINY:
        billing->view.cover = is_on ? covers[trouble->kind] : COVER_NONE;
        break;
    case TROUBLE_PAUSE:
    case TROUBLE_MEDDLING:
    case TROUBLE_FOCUS:
    case TROUBLE_TICKING:
        office->orders.pause = is_on;
        office->orders.presses += !is_on && trouble->kind != TROUBLE_PAUSE;
        if (!is_on && trouble->kind == TROUBLE_MEDDLING)
            billing_click(billing, rv_box_centre(billing_place("Enregistrer")), 1);
        billing->view.is_ticked ^= !is_on && trouble->kind == TROUBLE_TICKING;
        if (!is_on && trouble->kind == TROUBLE_FOCUS)
            billing->view.focus = FIELD_COUNT;
        break;
    case TROUBLE_STOP:
        office->orders.stop = TRUE;
        break;
    case TROUBLE_KILL:
        office->is_killed |= is_on;
        break;
    case TROUBLE_CRASH:
    case TROUBLE_LOGOUT:
        billing->is_form_asked &= !is_on;
        if (is_on)
            billing->view = (BillingView){ .shows_login = TRUE,
                                           .focus = FIELD_COUNT,
                                           .cover = trouble->kind == TROUBLE_CRASH ? COVER_DESKTOP
                                                                                   : COVER_NONE };
        break;
    default:
        break;
    }
}

static void begin_troubles(Office *office, gboolean is_click, gboolean is_early)
{
    for (int i = 0; i < MOST_TROUBLES; i++) {
        const Trouble *trouble = &office->mishaps.troubles[i];
        if (trouble->is_early == is_early && (trouble->gesture == office->gestures ||
                                              (is_click && trouble->click == office->clicks))) {
            office->ends_ms[i] = office->billing.now_ms + 1 + trouble->lasting_ms;
            switch_trouble(office, trouble, TRUE);
        }
    }
}

static void deliver(Billing *billing, const Input *input)
{
    int saves_asked = billing->saves_asked;
    if (input->is_move)
        billing_point(billing, input->at);
    else if (input->clicks > 0)
        billing_click(billing, input->at, input->clicks);
    else if (input->notches != 0)
        billing_scroll(billing, input->at, input->notches);
    else if (input->is_chord)
        billing_press(billing, input->text);
    else
        billing_type(billing, input->text);
    g_assert_true(billing->saves_asked == saves_asked || input->is_announced);
}

static void deliver_until(Office *office, gint64 until_ms)
{
    const Input *next = NULL;
    while ((next = g_queue_peek_head(&office->queue)) && next->due_ms <= until_ms) {
        billing_pass_time(&office->billing, MAX(next->due_ms, office->billing.now_ms));
        deliver(&office->billing, next);
        g_free(g_queue_pop_head(&office->queue));
    }
}

void office_sleep(RvClock *clock, int ms)
{
    Office *office = OFFICE_OF(clock);
    gint64 until = office->billing.now_ms + ms;
    deliver_until(office, until);
    for (int i = 0; i < MOST_TROUBLES; i++) {
        if (office->ends_ms[i] > 0 && office->ends_ms[i] <= until) {
            office->ends_ms[i] = 0;
            switch_trouble(office, &office->mishaps.troubles[i], FALSE);
        }
    }
    billing_pass_time(&office->billing, until);
}

static gboolean has_chance(const Office *office, int percent)
{
    return g_rand_int_range(office->random, 0, 100) < percent;
}

static void queue_input(Office *office, Input input, const char *text)
{
    enum { KEY_MS = 70 };
    const Mishaps *mishaps = &office->mishaps;
    if (office->is_killed)
        return;
    input.due_ms = office->busy_until_ms;
    input.is_announced = office->is_announced;
    g_strlcpy(input.text, text, sizeof input.text);
    int copies = 1;
    if (!input.is_move) {
        office->busy_until_ms += input.clicks == 0 && !input.is_chord ? KEY_MS : 0;
        office->is_announced = FALSE;
        office->inputs++;
        office->inputs_in_trouble += office->is_told;
        copies = has_chance(office, mishaps->loss_percent)                                ? 0
                 : mishaps->echo_percent > 0 && has_chance(office, mishaps->echo_percent) ? 2
                                                                                          : 1;
    }
    if (g_test_verbose())
        g_test_message("%.2f: %s \"%s\" at %d,%d; %d time(s) at %.2f",
                       (double)office->billing.now_ms / 1000,
                       input.is_move   ? "move"
                       : input.clicks  ? "click"
                       : input.notches ? "wheel"
                                       : "key",
                       text, input.at.x, input.at.y, copies, (double)input.due_ms / 1000);
    for (int i = 0; i < copies && !is_under_way(office, TROUBLE_DEAFNESS); i++)
        g_queue_push_tail(&office->queue, g_memdup2(&input, sizeof input));
}

static gboolean send_gesture(Office *office, Input input, const char *text)
{
    const Mishaps *mishaps = &office->mishaps;
    if (office->is_killed)
        return TRUE;
    office->gestures++;
    office->clicks += input.clicks > 0;
    begin_troubles(office, input.clicks > 0, TRUE);
    int delay = input.is_move ? 0
                              : g_rand_int_range(office->random, mishaps->least_delay_ms,
                                                 mishaps->most_delay_ms + 1);
    office->busy_until_ms = MAX(office->busy_until_ms, office->billing.now_ms + delay);
    input.at = office->pointer;
    if (input.is_chord || !*text)
        queue_input(office, input, text);
    for (const char *at = text; *at && !input.is_chord; at = g_utf8_next_char(at)) {
        g_autofree char *character = g_utf8_substring(at, 0, 1);
        queue_input(office, input, character);
    }
    deliver_until(office, office->billing.now_ms);
    begin_troubles(office, input.clicks > 0, FALSE);
    return TRUE;
}

/* Takes `drawn` over. */
static RvFrame *send_picture(const Mishaps *mishaps, RvFrame *drawn)
{
    g_autoptr(RvFrame) sent = mishaps->jpeg_quality ? through_jpeg(drawn, mishaps->jpeg_quality)
                              : mishaps->has_256_colours ? through_256_colours(drawn)
                                                         : rv_frame_ref(drawn);
    rv_frame_unref(drawn);
    if (mishaps->origin.x == 0 && mishaps->origin.y == 0)
        return g_steal_pointer(&sent);
    return rv_frame_new(rv_frame_get_pixels(sent), rv_frame_width(sent), rv_frame_height(sent),
                        mishaps->origin);
}

static RvGrab grab(RvScreen *screen, RvFrame **frame, GError **error)
{
    Office *office = OFFICE_OF(screen);
    int lost_after = office->mishaps.lose_screen_after;
    if (office->is_killed || (lost_after > 0 && office->clicks >= lost_after)) {
        g_set_error_literal(error, RV_ERROR, RV_ERROR_SCREEN, "The screen is lost.");
        return RV_GRAB_LOST;
    }
    const BillingView *view = &office->billing.view;
    if (office->has_drawn &&
        (is_under_way(office, TROUBLE_FREEZE) || memcmp(view, &office->drawn, sizeof *view) == 0))
        return RV_GRAB_UNCHANGED;
    if (!is_under_way(office, TROUBLE_FREEZE))
        office->drawn = *view;
    office->has_drawn = TRUE;
    *frame = send_picture(&office->mishaps, office->draw(&office->drawn, office->mishaps.look));
    return RV_GRAB_NEW;
}

static gboolean claim(RvScreen *screen, GError **error G_GNUC_UNUSED)
{
    Office *office = OFFICE_OF(screen);
    office->has_drawn = FALSE;
    office->turn = (RvTurn){ office->turn.own + 1, office->was_touched ? 0 : office->turn.own };
    office->was_touched = FALSE;
    return TRUE;
}

static RvTurn get_turn(RvScreen *screen)
{
    return OFFICE_OF(screen)->turn;
}

static gboolean prepare(RvScreen *screen G_GNUC_UNUSED, const char *text G_GNUC_UNUSED,
                        GError **error G_GNUC_UNUSED)
{
    return TRUE;
}

static gboolean move(RvScreen *screen, RvDesktopPoint to, GError **error G_GNUC_UNUSED)
{
    Office *office = OFFICE_OF(screen);
    office->pointer = billing_point_from(&office->billing.view, office->mishaps.look,
                                         rv_desktop_point_to_frame(to, office->mishaps.origin));
    return send_gesture(office, (Input){ .is_move = TRUE }, "");
}

static gboolean scroll(RvScreen *screen, int notches_x G_GNUC_UNUSED, int notches_y,
                       GError **error G_GNUC_UNUSED)
{
    return send_gesture(OFFICE_OF(screen), (Input){ .notches = notches_y }, "");
}

static gboolean click(RvScreen *screen, RvButton button G_GNUC_UNUSED, int times,
                      guint modifiers G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    return send_gesture(OFFICE_OF(screen), (Input){ .clicks = times }, "");
}

/* The application has no use for one. */
static gboolean drag(RvScreen *screen, RvButton button G_GNUC_UNUSED, RvDesktopPoint to,
                     GError **error)
{
    OFFICE_OF(screen)->drags++;
    return move(screen, to, error);
}

static gboolean type(RvScreen *screen, const char *text, GError **error G_GNUC_UNUSED)
{
    return send_gesture(OFFICE_OF(screen), (Input){ 0 }, text);
}

static gboolean chord(RvScreen *screen, const char *text, GError **error G_GNUC_UNUSED)
{
    return send_gesture(OFFICE_OF(screen), (Input){ .is_chord = TRUE }, text);
}

const RvScreenOps OFFICE_SCREEN = { .grab = grab,
                                    .claim = claim,
                                    .get_turn = get_turn,
                                    .prepare = prepare,
                                    .move = move,
                                    .click = click,
                                    .drag = drag,
                                    .scroll = scroll,
                                    .type = type,
                                    .chord = chord };
