#include "cli/coach.h"

#include "cli/cli.h"
#include "cli/person.h"
#include "cli/relay.h"
#include "record/session.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    LISTEN_MS = 10,         /* the overlay must be gone before a click's effect is drawn */
    MOST_VALUES = 12,       /* lines; more would hide the form */
    DOUBLE_CLICK_MS = 450,  /* as for a demonstration */
    DOUBLE_CLICK_REACH = 5, /* pixels */
    TYPING_PAUSE_MS = 1500, /* a clerk who copies from paper looks down for about a second */
};

/* Before a write, the whole row: that is what the person has to hold against the screen. */
static json_t *list_values(const RvProposal *proposal)
{
    const GPtrArray *variables = proposal->workflow->variables;
    json_t *values = json_object();
    for (guint i = 0; i < variables->len && json_object_size(values) < MOST_VALUES; i++) {
        const RvVariable *variable = variables->pdata[i];
        const char *value = g_hash_table_lookup(proposal->values, variable->name);
        if (value && variable->type != RV_TYPE_SECRET &&
            (proposal->step->possible_write || rv_step_uses(proposal->step, variable->name)))
            json_object_set_new(values, variable->name, json_string(value));
    }
    return values;
}

static json_t *list_what_to_approve(const RvProposal *proposal)
{
    const json_t *ruling = proposal->ruling;
    if (!ruling)
        return list_values(proposal);
    g_autofree char *reason = rv_text_in_one_line(rv_json_text(ruling, "reason"));
    json_t *shown =
        json_pack("{sO ss}", "decision", json_object_get(ruling, "answer"), "reason", reason);
    const json_t *quotes = json_object_get(ruling, "quotes");
    for (gsize i = 0; i < MIN(json_array_size(quotes), MOST_VALUES); i++) {
        g_autofree char *name = g_strdup_printf("quote %zu", i + 1);
        g_autofree char *quote = rv_text_in_one_line(json_string_value(json_array_get(quotes, i)));
        json_object_set_new(shown, name, json_string(quote));
    }
    return shown;
}

/* The terminal gets the step's words alone: it may be logged. */
static char *tell_in_full(const RvProposal *proposal, gboolean may_do_it)
{
    GString *words = g_string_new(proposal->words);
    g_autoptr(json_t) values = list_what_to_approve(proposal);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(values, name, value)
        g_string_append_printf(words, "\n{%s}  %s", name, json_string_value(value));
    if (proposal->step->possible_write)
        g_string_append(words, "\nThis may save.");
    if (proposal->step->target && rv_box_is_empty(proposal->box))
        g_string_append(words, "\nIts target is not in sight.");
    g_string_append(words, may_do_it ? "\nCtrl twice: do it.    " RV_NO_KEY
                                       ": skip it.    Or do it yourself."
                                     : "\nCtrl twice: do it.    " RV_NO_KEY ": no, stop this row.");
    return g_string_free(words, FALSE);
}

/* A nod from before the question was up answers nothing. */
static RvReply hear_reply(gint64 since_ms)
{
    for (RvEvent event; rv_person_peek(&event); rv_person_drop_event()) {
        gboolean is_no = event.kind == RV_EVENT_CHORD && g_str_equal(event.text, RV_NO_KEY);
        if (!is_no && event.kind != RV_EVENT_NOD && event.kind != RV_EVENT_RELEASE)
            return RV_REPLY_BY_HAND;
        if (event.kind != RV_EVENT_RELEASE && event.time_ms >= since_ms) {
            rv_person_drop_event();
            return is_no ? RV_REPLY_NO : RV_REPLY_YES;
        }
    }
    return RV_REPLY_NONE;
}

static gboolean is_held_back(void)
{
    RvOrders orders = rv_person_get_orders();
    return orders.stop || orders.pause;
}

RvReply rv_coach_ask(RvCoach *coach, const RvProposal *proposal, gboolean may_do_it)
{
    rv_person_converse(TRUE);
    RvReply reply = hear_reply(G_MAXINT64);
    if (reply == RV_REPLY_NONE) {
        g_autofree char *words = tell_in_full(proposal, may_do_it);
        gint64 since_ms = rv_system_ms();
        /* A screen that is lost ends the run at its next look. */
        g_autoptr(GError) trouble = NULL;
        gboolean shows = rv_screen_point_out(coach->screen, proposal->box, words, &trouble) ||
                         (trouble->code == RV_ERROR_USAGE && rv_relay_is_open());
        if (!shows && trouble->code == RV_ERROR_USAGE) {
            fprintf(stderr, "rpav: %s\n", trouble->message);
            rv_person_stop();
        }
        fprintf(stderr, "rpav: %s?\n", proposal->words);
        rv_relay_ask(json_pack("{ss ss so sb sb}", "id", proposal->step->id, "says",
                               proposal->words, "values", list_what_to_approve(proposal),
                               "may_save", proposal->step->possible_write, "may_correct",
                               may_do_it));
        while (shows && !is_held_back() && (reply = hear_reply(since_ms)) == RV_REPLY_NONE &&
               (reply = rv_relay_hear()) == RV_REPLY_NONE)
            rv_system_clock()->sleep_ms(rv_system_clock(), LISTEN_MS);
        rv_relay_tell("answered", NULL);
        rv_screen_point_out(coach->screen, (RvBox){ 0 }, NULL, NULL);
    }
    if (may_do_it && (reply == RV_REPLY_BY_HAND || reply == RV_REPLY_NO))
        return reply;
    rv_person_converse(FALSE);
    return reply == RV_REPLY_BY_HAND ? RV_REPLY_NONE : reply;
}

static RvAction action_of(const RvEvent *event)
{
    return event->kind == RV_EVENT_TEXT    ? RV_ACTION_TYPE
           : event->kind == RV_EVENT_CHORD ? RV_ACTION_KEY
           : event->kind == RV_EVENT_WHEEL ? RV_ACTION_SCROLL
                                           : RV_ACTION_CLICK;
}

/* Whether the event is more of the deed, which it then becomes part of. */
static gboolean goes_on_with(RvDeed *deed, GString *text, const RvEvent *event)
{
    gboolean is_near = abs(event->at.x - deed->point.x) <= DOUBLE_CLICK_REACH &&
                       abs(event->at.y - deed->point.y) <= DOUBLE_CLICK_REACH;
    if (deed->action == RV_ACTION_TYPE && g_str_equal(event->text, "BackSpace") && text->len > 0) {
        g_string_truncate(text, g_utf8_prev_char(text->str + text->len) - text->str);
        return TRUE;
    }
    if (event->kind == RV_EVENT_NOD || action_of(event) != deed->action ||
        (event->kind == RV_EVENT_PRESS && !is_near))
        return FALSE;
    if (event->kind == RV_EVENT_RELEASE && !is_near)
        deed->action = RV_ACTION_DRAG;
    g_string_append(text, event->text);
    return TRUE;
}

RvDeed rv_coach_await_deed(RvCoach *coach)
{
    RvEvent event = { 0 };
    rv_person_peek(&event);
    rv_person_drop_event();
    RvDeed deed = { action_of(&event), { event.at.x, event.at.y } };
    g_string_assign(coach->text, event.text);
    int pause_ms = deed.action == RV_ACTION_TYPE ? TYPING_PAUSE_MS : DOUBLE_CLICK_MS;
    for (RvEvent last = event; deed.action != RV_ACTION_KEY && !is_held_back();) {
        if (rv_person_peek(&event)) {
            if (!goes_on_with(&deed, coach->text, &event))
                break;
            rv_person_drop_event();
            last = event;
        } else if (last.kind != RV_EVENT_PRESS && rv_system_ms() - last.time_ms >= pause_ms) {
            break;
        } else {
            rv_system_clock()->sleep_ms(rv_system_clock(), LISTEN_MS);
        }
    }
    deed.text = coach->text->str;
    return deed;
}
