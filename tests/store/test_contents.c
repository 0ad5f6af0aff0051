#include "scratch.h"

#include <string.h>

typedef struct {
    const char *path, *name;
    gboolean usable;
} NameCase;

#define TEN(text) text text text text text text text text text text

static const NameCase names[] = {
    { "/name/french", "Séjours d'été (n° 2)", TRUE },
    { "/name/like-a-path", "../../a/b", TRUE },
    { "/name/like-sql", "x'); DROP TABLE workflows; --%s", TRUE },
    { "/name/longest", TEN(TEN("é")), TRUE },
    { "/name/too-long", TEN(TEN("é")) "x", FALSE },
    { "/name/empty", "", FALSE },
    { "/name/space-at-an-end", "a ", FALSE },
    { "/name/two-lines", "a\nb", FALSE },
    { "/name/not-utf8", "caf\xE9", FALSE },
};

static void check_name(gconstpointer data)
{
    const NameCase *c = data;
    g_autoptr(RvStore) store = open_store();
    g_autoptr(GError) error = NULL;
    if (!c->usable) {
        g_assert_null(rv_store_add_recording(store, c->name, &error));
        g_assert_error(error, RV_ERROR, RV_ERROR_BAD_INPUT);
        return;
    }
    g_autofree char *decomposed = g_utf8_normalize(c->name, -1, G_NORMALIZE_NFD);
    g_free(demonstrate(store, c->name));
    g_free(demonstrate(store, decomposed));
    g_autoptr(GArray) workflows = rv_store_list_workflows(store, NULL);
    g_assert_cmpuint(workflows->len, ==, 1);
    g_assert_cmpstr(g_array_index(workflows, RvWorkflowSummary, 0).name, ==, c->name);
    g_assert_cmpint(g_array_index(workflows, RvWorkflowSummary, 0).demonstrations, ==, 2);
}

static void pictures_read_back(void)
{
    g_autoptr(RvStore) store = open_store();
    for (int side = 1; side < 300; side += 49) {
        g_autoptr(RvFrame) frame = noise(side, side, 1 + side / 2);
        g_autofree char *id = rv_store_add_picture(store, NULL, frame, NULL);
        g_autoptr(RvFrame) again = rv_store_read_picture(store, id, NULL);
        g_assert_true(g_bytes_equal(rv_frame_get_pixels(frame), rv_frame_get_pixels(again)));
        g_assert_cmpint(rv_frame_width(again), ==, side);
        g_assert_cmpint(rv_frame_origin(again).x, ==, rv_frame_origin(frame).x);
        g_assert_cmpint(rv_frame_origin(again).y, ==, rv_frame_origin(frame).y);
    }
}

static void events_keep_their_order_through_a_trim(void)
{
    g_autoptr(RvStore) store = open_store();
    g_autofree char *recording = rv_store_add_recording(store, "w", NULL);
    for (int i = 0; i < 5; i++) {
        g_autoptr(json_t) event = json_integer(i);
        if (i == 4)
            g_assert_true(rv_store_trim_events(store, recording, 2, NULL));
        g_assert_true(rv_store_add_event(store, recording, event, NULL));
    }
    g_autoptr(json_t) events = rv_store_read_events(store, recording, NULL);
    g_autoptr(json_t) wanted = json_pack("[iii]", 0, 1, 4);
    g_assert_true(json_equal(events, wanted));
    assert_sound(store);
}

static void recordings_come_and_go(void)
{
    g_autoptr(RvStore) store = open_store();
    g_autofree char *first = demonstrate(store, "w");
    g_autofree char *empty = rv_store_add_recording(store, "w", NULL);
    g_autofree char *second = demonstrate(store, "w");
    g_auto(GStrv) listed = rv_store_list_recordings(store, "w", NULL);
    const char *wanted[] = { first, second, NULL };
    g_assert_cmpstrv(listed, wanted);

    g_assert_true(rv_store_remove_recording(store, first, NULL));
    g_assert_cmpint(read_number("SELECT count(*) FROM pictures"), ==, 1);
    g_autoptr(GError) error = NULL;
    g_assert_false(rv_store_add_event(store, first, json_null(), &error));
    g_assert_error(error, RV_ERROR, RV_ERROR_NOT_FOUND);
    g_clear_error(&error);

    g_assert_true(rv_store_remove_recording(store, second, NULL));
    g_assert_true(rv_store_remove_recording(store, empty, NULL));
    g_assert_null(rv_store_list_recordings(store, "w", &error));
    g_assert_error(error, RV_ERROR, RV_ERROR_NOT_FOUND);
}

static void the_newest_version_is_read(void)
{
    g_autoptr(RvStore) store = open_store();
    g_autofree char *recording = demonstrate(store, "w");
    g_autoptr(GError) error = NULL;
    int number = 0;
    g_assert_null(rv_store_read_version(store, "w", &number, &error));
    g_assert_error(error, RV_ERROR, RV_ERROR_NOT_FOUND);

    build(store, "w");
    g_autoptr(json_t) document = json_pack("{sf ss}", "scale", 1.0 / 3, "label", "Créer");
    g_assert_cmpint(rv_store_add_version(store, "w", document, NULL), ==, 2);
    g_assert_true(rv_store_remove_recording(store, recording, NULL));
    g_autoptr(json_t) again = rv_store_read_version(store, "w", &number, NULL);
    g_assert_true(json_equal(document, again));
    g_assert_cmpint(number, ==, 2);
}

static void the_database_keeps_versions_from_changing(void)
{
    g_autoptr(RvStore) store = open_store();
    build(store, "w");
    g_assert_false(run_sql("UPDATE versions SET created = 0"));
    g_assert_false(run_sql("DELETE FROM versions"));
    g_assert_false(run_sql("INSERT OR REPLACE INTO versions SELECT * FROM versions"));
    g_assert_false(run_sql("TRUNCATE versions CASCADE"));
    g_assert_true(run_sql("UPDATE workflows SET created = 0"));
}

static gboolean holds(GBytes *all, const void *bytes, gsize size)
{
    return memmem(g_bytes_get_data(all, NULL), g_bytes_get_size(all), bytes, size) != NULL;
}

/* Noise does not compress, so only encryption can hide it. */
static void no_plain_value_is_in_the_folder(void)
{
    enum { ROUNDS = 10, PROBE_BYTES = 12 };
    g_autoptr(RvStore) store = open_store();
    fill(store);
    g_autofree char *recording = demonstrate(store, "w");
    g_autoptr(RvJournal) journal = rv_store_open_journal(store, "w", 1, NULL);
    for (int seed = 0; seed < ROUNDS; seed++) {
        g_autoptr(RvFrame) frame = noise(seed, 4, 4);
        const guint8 *pixels = rv_frame_get_row(frame, 0);
        g_autofree char *text = g_base64_encode(pixels, PROBE_BYTES);
        g_autoptr(json_t) value = json_string(text);
        g_autofree char *picture = NULL;
        g_assert_true(rv_store_add_event(store, recording, value, NULL));
        g_assert_cmpint(rv_store_add_version(store, "w", value, NULL), >, 0);
        g_assert_cmpint(journal->ops->take(journal, text, FALSE, NULL), ==, RV_TAKE_GRANTED);
        g_assert_true(journal->ops->settle(journal, RV_ROW_FAILED, text, frame, &picture, NULL));

        g_autoptr(GBytes) all = snapshot();
        g_assert_true(holds(all, picture, strlen(picture))); /* the search does find plain text */
        g_assert_false(holds(all, text, strlen(text)));
        g_assert_false(holds(all, pixels, PROBE_BYTES));
        g_assert_false(holds(all, SECRET, strlen(SECRET)));
    }
}

int main(int argc, char **argv)
{
    init_tests(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        g_test_add_data_func(names[i].path, &names[i], check_name);
    g_test_add_func("/pictures/read-back", pictures_read_back);
    g_test_add_func("/events/keep-their-order", events_keep_their_order_through_a_trim);
    g_test_add_func("/recordings/come-and-go", recordings_come_and_go);
    g_test_add_func("/versions/newest-is-read", the_newest_version_is_read);
    g_test_add_func("/versions/never-change", the_database_keeps_versions_from_changing);
    g_test_add_func("/seal/no-plain-value", no_plain_value_is_in_the_folder);
    return run_tests();
}
