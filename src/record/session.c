#include "record/session.h"

#include "record/entry.h"

#include <string.h>

static const char *const kind_names[] = {
    [RV_EVENT_MOVE] = "rest",   [RV_EVENT_PRESS] = "press", [RV_EVENT_RELEASE] = "release",
    [RV_EVENT_WHEEL] = "wheel", [RV_EVENT_TEXT] = "text",   [RV_EVENT_CHORD] = "chord",
};

static const char *const button_names[] = {
    [RV_BUTTON_LEFT] = "left",
    [RV_BUTTON_MIDDLE] = "middle",
    [RV_BUTTON_RIGHT] = "right",
};

json_t *rv_session_entry_for_event(const RvEvent *event, const char *before)
{
    json_t *entry =
        json_pack("{ss sI s[ii] ss*}", "kind", kind_names[event->kind], "ms",
                  (json_int_t)event->time_ms, "at", event->at.x, event->at.y, "before", before);
    if (event->kind == RV_EVENT_PRESS || event->kind == RV_EVENT_RELEASE)
        json_object_set_new(entry, "button", json_string(button_names[event->button]));
    if (event->modifiers)
        json_object_set_new(entry, "modifiers", json_integer(event->modifiers));
    if (event->kind == RV_EVENT_WHEEL)
        json_object_set_new(entry, "wheel", json_pack("[ii]", event->wheel_x, event->wheel_y));
    if (event->text[0])
        json_object_set_new(entry, "text", json_string(event->text));
    return entry;
}

json_t *rv_session_entry_for_after(const char *picture_id)
{
    return json_pack("{ss}", "after", picture_id);
}

static int index_of(const char *name, const char *const *names, int count)
{
    for (int i = 0; i < count; i++)
        if (g_str_equal(name, names[i]))
            return i;
    return -1;
}

static gboolean append_event(GArray *events, json_t *entry)
{
    RvEvent event = { 0 };
    const char *kind = "";
    const char *button = button_names[RV_BUTTON_LEFT];
    const char *text = "";
    const char *before = NULL;
    json_int_t time_ms = 0;
    int modifiers = 0;
    if (json_unpack(entry, "{ss sI s[ii] s?s s?s s?i s?[ii] s?s}", "kind", &kind, "ms", &time_ms,
                    "at", &event.at.x, &event.at.y, "before", &before, "button", &button,
                    "modifiers", &modifiers, "wheel", &event.wheel_x, &event.wheel_y, "text",
                    &text) != 0)
        return FALSE;
    int kind_index = index_of(kind, kind_names, G_N_ELEMENTS(kind_names));
    int button_index = index_of(button, button_names, G_N_ELEMENTS(button_names));
    if (kind_index < 0 || button_index < 0 || strlen(text) >= sizeof event.text)
        return FALSE;
    event.kind = kind_index;
    event.button = button_index;
    event.time_ms = time_ms;
    event.modifiers = modifiers;
    g_strlcpy(event.text, text, sizeof event.text);
    RvRawEvent raw = { event, g_strdup(before), NULL,
                       json_is_true(json_object_get(entry, "hidden")) };
    g_array_append_val(events, raw);
    return TRUE;
}

static gboolean set_last_after(GArray *events, const char *picture_id)
{
    if (events->len == 0)
        return FALSE;
    RvRawEvent *last = &g_array_index(events, RvRawEvent, events->len - 1);
    g_free(last->after);
    last->after = g_strdup(picture_id);
    return TRUE;
}

/* After a kill, the newest picture there is stands in for the result that was never seen. */
static void supply_last_after(GArray *events)
{
    for (guint i = events->len; i > 0; i--) {
        const RvRawEvent *raw = &g_array_index(events, RvRawEvent, i - 1);
        if (raw->after)
            return;
        if (raw->before) {
            set_last_after(events, raw->before);
            return;
        }
    }
}

static void clear_raw_event(gpointer data)
{
    RvRawEvent *raw = data;
    g_free(raw->before);
    g_free(raw->after);
}

RvRawSession *rv_raw_session_load(RvStore *store, const char *recording_id, GError **error)
{
    g_autoptr(json_t) entries = rv_store_read_events(store, recording_id, error);
    if (!entries)
        return NULL;
    g_autoptr(RvRawSession) session = g_new(RvRawSession, 1);
    session->events = g_array_new(FALSE, FALSE, sizeof(RvRawEvent));
    g_array_set_clear_func(session->events, clear_raw_event);
    for (gsize i = 0; i < json_array_size(entries); i++) {
        json_t *entry = json_array_get(entries, i);
        const char *after = rv_json_text(entry, "after");
        if (after ? set_last_after(session->events, after) : append_event(session->events, entry))
            continue;
        g_set_error(error, RV_ERROR, RV_ERROR_STORE,
                    "Entry %zu of a recording cannot be understood. It may come from a newer "
                    "rpav: update this one, or record the task again.",
                    i + 1);
        return NULL;
    }
    supply_last_after(session->events);
    return g_steal_pointer(&session);
}

void rv_raw_session_free(RvRawSession *session)
{
    g_array_unref(session->events);
    g_free(session);
}
