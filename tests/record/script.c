#include "script.h"

#include "record/recorder.h"

#include <string.h>

enum { DELIVERY_MS = 25, LABEL_PIXELS = 8, LONGEST_SCRIPT_MS = 3600 * 1000 };

typedef struct {
    RvScreen screen;
    GStrv steps;
    guint shown, delivered; /* steps done for the eye, and for the ear */
    gint64 now_ms, signal_ms;
    gboolean lost;
    RvFrame *unseen;
    RvDesktopPoint pointer;
    RvListener listener;
    gpointer listener_data;
} Stage;

static Stage stage;
static char *root;

/* GLib's own isolated folders leak, which the sanitizer reports. */
int script_run_tests(void)
{
    root = g_dir_make_tmp("rpav-XXXXXX", NULL);
    g_assert_nonnull(root);
    int status = g_test_run();
    rv_remove_folder(root);
    g_free(root);
    return status;
}

RvStore *script_open_store(void)
{
    g_autofree char *folder = g_build_filename(root, g_test_get_path(), NULL);
    g_autoptr(GError) error = NULL;
    RvStore *store = rv_store_open(folder, &error);
    g_assert_no_error(error);
    return store;
}

RvRawSession *script_load(RvStore *store)
{
    g_auto(GStrv) ids = rv_store_list_recordings(store, "w", NULL);
    return ids && *ids ? rv_raw_session_load(store, ids[g_strv_length(ids) - 1], NULL) : NULL;
}

/* A label is written a character a pixel, in blue. */
static void show(const char *label)
{
    guint8 pixels[LABEL_PIXELS * RV_PIXEL_BYTES] = { 0 };
    g_assert_cmpuint(strlen(label), <, LABEL_PIXELS);
    for (gsize i = 0; label[i]; i++)
        pixels[i * RV_PIXEL_BYTES] = label[i];
    g_autoptr(GBytes) bytes = g_bytes_new(pixels, sizeof pixels);
    g_clear_pointer(&stage.unseen, rv_frame_unref);
    stage.unseen = rv_frame_new(bytes, LABEL_PIXELS, 1, (RvDesktopPoint){ 0, 0 });
}

char *script_label(RvStore *store, const char *picture_id)
{
    if (!picture_id)
        return g_strdup("-");
    g_autoptr(RvFrame) frame = rv_store_read_picture(store, picture_id, NULL);
    g_assert_nonnull(frame);
    char *label = g_malloc(LABEL_PIXELS);
    for (gsize i = 0; i < LABEL_PIXELS; i++)
        label[i] = (char)rv_frame_get_row(frame, 0)[i * RV_PIXEL_BYTES];
    return label;
}

static const char *const verbs[] = {
    [RV_EVENT_MOVE] = "move",   [RV_EVENT_PRESS] = "press", [RV_EVENT_RELEASE] = "release",
    [RV_EVENT_WHEEL] = "wheel", [RV_EVENT_TEXT] = "text",   [RV_EVENT_CHORD] = "chord",
};

char *script_describe(void)
{
    g_autoptr(RvStore) store = script_open_store();
    g_autoptr(RvRawSession) session = script_load(store);
    GString *said = g_string_new(NULL);
    for (guint i = 0; session && i < session->events->len; i++) {
        const RvRawEvent *raw = &g_array_index(session->events, RvRawEvent, i);
        g_autofree char *before = script_label(store, raw->before);
        g_autofree char *after = script_label(store, raw->after);
        g_string_append_printf(said, "%s%s %s>%s", i ? ", " : "",
                               raw->event.text[0] ? raw->event.text : verbs[raw->event.kind],
                               before, after);
    }
    return g_string_free(said, FALSE);
}

static int number(const char *text)
{
    return (int)g_ascii_strtoll(text, NULL, 10);
}

static void await_events(guint count)
{
    g_autoptr(RvStore) store = script_open_store();
    for (;;) {
        g_autoptr(RvRawSession) session = script_load(store);
        if (session && session->events->len == count)
            return;
        g_usleep(10 * G_TIME_SPAN_MILLISECOND);
    }
}

static void act(GStrv words)
{
    if (g_str_equal(words[1], "show"))
        show(words[2]);
    else if (g_str_equal(words[1], "signal"))
        stage.signal_ms = number(words[0]);
    else if (g_str_equal(words[1], "lose"))
        stage.lost = TRUE;
    else if (g_str_equal(words[1], "await"))
        await_events(number(words[2]));
}

static void deliver(GStrv words)
{
    for (RvEventKind kind = 0; kind < G_N_ELEMENTS(verbs); kind++) {
        if (!g_str_equal(words[1], verbs[kind]))
            continue;
        RvEvent event = { kind, .time_ms = number(words[0]), .wheel_y = kind == RV_EVENT_WHEEL };
        if (kind == RV_EVENT_MOVE)
            stage.pointer = (RvDesktopPoint){ number(words[2]), number(words[3]) };
        else if (words[2])
            g_strlcpy(event.text, words[2], sizeof event.text);
        event.at = stage.pointer;
        stage.listener(&event, stage.listener_data);
    }
}

static void play(guint *done, gint64 until_ms, void (*perform)(GStrv words))
{
    while (stage.steps[*done] && number(stage.steps[*done]) <= until_ms) {
        g_auto(GStrv) words = g_strsplit(g_strstrip(stage.steps[(*done)++]), " ", -1);
        perform(words);
    }
}

static gint64 stage_now(RvClock *clock G_GNUC_UNUSED)
{
    return stage.now_ms;
}

static void stage_sleep(RvClock *clock G_GNUC_UNUSED, int ms)
{
    stage.now_ms += ms;
    g_assert_cmpint(stage.now_ms, <, LONGEST_SCRIPT_MS);
    play(&stage.shown, stage.now_ms, act);
    play(&stage.delivered, stage.now_ms - DELIVERY_MS, deliver);
}

static RvGrab stage_grab(RvScreen *screen G_GNUC_UNUSED, RvFrame **frame, GError **error)
{
    if (stage.lost) {
        g_set_error(error, RV_ERROR, RV_ERROR_SCREEN, "The display was lost.");
        return RV_GRAB_LOST;
    }
    if (!stage.unseen)
        return RV_GRAB_UNCHANGED;
    *frame = g_steal_pointer(&stage.unseen);
    return RV_GRAB_NEW;
}

static gboolean stage_listen(RvScreen *screen G_GNUC_UNUSED, const char *hot_key G_GNUC_UNUSED,
                             RvListener listener, gpointer data, GError **error G_GNUC_UNUSED)
{
    stage.listener = listener;
    stage.listener_data = data;
    return TRUE;
}

static void stage_destroy(RvScreen *screen G_GNUC_UNUSED)
{
    play(&stage.delivered, stage.now_ms, deliver);
    g_clear_pointer(&stage.unseen, rv_frame_unref);
    g_strfreev(stage.steps);
}

static void assert_listening(gpointer data G_GNUC_UNUSED)
{
    g_assert_true(stage.listener != NULL);
}

static gint64 signal_time(gpointer data G_GNUC_UNUSED)
{
    return stage.signal_ms;
}

gboolean script_record(const char *script, GError **error)
{
    /* It has no input operations: a recorder that sent any would crash. */
    static const RvScreenOps ops = { .grab = stage_grab,
                                     .listen = stage_listen,
                                     .destroy = stage_destroy };
    stage = (Stage){ .screen = { &ops }, .steps = g_strsplit(script, ";", -1) };
    show("start");
    RvClock clock = { stage_now, stage_sleep };
    RvRecordOptions options = { "w",         RV_SHOWS_TASK, "F12", &clock, assert_listening,
                                signal_time, NULL };
    g_autoptr(RvStore) store = script_open_store();
    return rv_record(&stage.screen, store, &options, error);
}
