/* What is in the store after a recording, however it ended. */
#include "script.h"

#include "record/entry.h"

#include <string.h>

typedef struct {
    const char *path, *script;
    RvError code;
} Nothing;

static const Nothing nothings[] = {
    { "/nothing/no-input", "500 signal", RV_ERROR_BAD_INPUT },
    { "/nothing/only-a-rest", "100 move 9 9; 2000 chord F12", RV_ERROR_BAD_INPUT },
    { "/nothing/only-the-way-back", "100 press; 150 release; 900 chord ctrl+c; 910 signal",
      RV_ERROR_BAD_INPUT },
    { "/nothing/display-lost", "500 lose", RV_ERROR_SCREEN },
};

static void leaves_no_workflow(gconstpointer data)
{
    const Nothing *nothing = data;
    g_autoptr(GError) error = NULL;
    g_assert_false(script_record(nothing->script, &error));
    g_assert_error(error, RV_ERROR, (int)nothing->code);
    g_clear_error(&error);
    g_autoptr(RvStore) store = script_open_store();
    g_assert_null(rv_store_list_recordings(store, "w", &error));
    g_assert_error(error, RV_ERROR, RV_ERROR_NOT_FOUND);
}

static void an_empty_recording_leaves_earlier_ones(void)
{
    g_assert_true(script_record("100 text a; 500 signal", NULL));
    g_assert_false(script_record("500 signal", NULL));
    g_autofree char *recorded = script_describe();
    g_assert_cmpstr(recorded, ==, "a start>start");
}

static void a_lost_display_keeps_the_beginning(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_false(script_record("100 text a; 100 show a; 300 lose", &error));
    g_assert_error(error, RV_ERROR, RV_ERROR_SCREEN);
    g_assert_nonnull(strstr(error->message, "is kept"));
    g_autofree char *recorded = script_describe();
    g_assert_cmpstr(recorded, ==, "a start>a");
}

static void each_event_is_on_disk_before_the_next(void)
{
    g_assert_true(script_record("100 text a; 200 await 1; 210 text b; 300 await 2; 310 press;"
                                "400 await 3; 500 signal",
                                NULL));
}

static void stores_a_frame_once(void)
{
    g_assert_true(script_record(
        "100 chord Tab; 110 show other; 500 chord Tab; 510 show start; 900 signal", NULL));
    g_autoptr(RvStore) store = script_open_store();
    g_autoptr(RvRawSession) session = script_load(store);
    const RvRawEvent *events = &g_array_index(session->events, RvRawEvent, 0);
    g_assert_cmpstr(events[0].after, ==, events[1].before);
    g_assert_cmpstr(events[0].before, ==, events[1].after);
    g_assert_cmpstr(events[0].before, !=, events[0].after);
}

static RvRawSession *load_entries(json_t *entries, GError **error)
{
    g_autoptr(RvStore) store = script_open_store();
    g_autofree char *id = rv_store_add_recording(store, "w", NULL);
    for (gsize i = 0; i < json_array_size(entries); i++)
        g_assert_true(rv_store_add_event(store, id, json_array_get(entries, i), NULL));
    return rv_raw_session_load(store, id, error);
}

static void every_field_comes_back(void)
{
    static const RvEvent events[] = {
        { RV_EVENT_MOVE, .time_ms = G_MAXINT32 * 3LL, { -1080, -400 } },
        { RV_EVENT_PRESS,
          .time_ms = 2,
          { 3, 4 },
          RV_BUTTON_RIGHT,
          RV_MODIFIER_CTRL | RV_MODIFIER_SUPER },
        { RV_EVENT_RELEASE, .time_ms = 3, { 5, 6 }, RV_BUTTON_MIDDLE },
        { RV_EVENT_WHEEL, .time_ms = 4, .wheel_x = -1 },
        { RV_EVENT_TEXT, .time_ms = 5, .text = "ễ" },
        { RV_EVENT_CHORD, .time_ms = 6, .text = "ctrl+a" },
    };
    g_autoptr(json_t) entries = json_array();
    for (gsize i = 0; i < G_N_ELEMENTS(events); i++)
        json_array_append_new(entries, rv_session_entry_for_event(&events[i], NULL));
    g_autoptr(RvRawSession) session = load_entries(entries, NULL);
    g_assert_cmpuint(session->events->len, ==, G_N_ELEMENTS(events));
    for (gsize i = 0; i < G_N_ELEMENTS(events); i++) {
        const RvEvent *loaded = &g_array_index(session->events, RvRawEvent, i).event;
        g_assert_cmpint(loaded->kind, ==, events[i].kind);
        g_assert_cmpint(loaded->time_ms, ==, events[i].time_ms);
        g_assert_true(loaded->at.x == events[i].at.x && loaded->at.y == events[i].at.y);
        g_assert_cmpint(loaded->button, ==, events[i].button);
        g_assert_cmpuint(loaded->modifiers, ==, events[i].modifiers);
        g_assert_true(loaded->wheel_x == events[i].wheel_x && loaded->wheel_y == events[i].wheel_y);
        g_assert_cmpstr(loaded->text, ==, events[i].text);
    }
}

static void a_killed_burst_ends_on_the_newest_picture(void)
{
    const RvEvent key = { RV_EVENT_TEXT, .text = "a" };
    g_autoptr(json_t) entries = json_pack("[oo]", rv_session_entry_for_event(&key, "newest"),
                                          rv_session_entry_for_event(&key, NULL));
    g_autoptr(RvRawSession) session = load_entries(entries, NULL);
    g_assert_cmpstr(g_array_index(session->events, RvRawEvent, 1).after, ==, "newest");
}

static void refuses_entries_it_does_not_know(void)
{
    static const char *const recordings[] = {
        "[{\"after\": \"nothing\"}]",
        "[{\"kind\": \"pinch\", \"ms\": 1, \"at\": [0, 0]}]",
        "[{\"kind\": \"press\", \"ms\": 1, \"at\": [0, 0], \"button\": \"back\"}]",
        "[{\"kind\": \"text\", \"ms\": 1}]",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(recordings); i++) {
        g_autoptr(json_t) entries = json_loads(recordings[i], 0, NULL);
        g_autoptr(GError) error = NULL;
        g_assert_null(load_entries(entries, &error));
        g_assert_error(error, RV_ERROR, RV_ERROR_STORE);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(nothings); i++)
        g_test_add_data_func(nothings[i].path, &nothings[i], leaves_no_workflow);
    g_test_add_func("/keep/earlier-recordings", an_empty_recording_leaves_earlier_ones);
    g_test_add_func("/keep/display-lost", a_lost_display_keeps_the_beginning);
    g_test_add_func("/keep/as-it-comes", each_event_is_on_disk_before_the_next);
    g_test_add_func("/keep/a-frame-once", stores_a_frame_once);
    g_test_add_func("/load/every-field", every_field_comes_back);
    g_test_add_func("/load/killed-in-a-burst", a_killed_burst_ends_on_the_newest_picture);
    g_test_add_func("/load/unknown-entries", refuses_entries_it_does_not_know);
    return script_run_tests();
}
