#include "scratch.h"

#include <glib/gstdio.h>
#include <unistd.h>

typedef enum { REMOVE, RESIZE, SHORTEN, OVERWRITE, SQL } Harm;

typedef struct {
    const char *path;
    Harm harm;
    int size;
    const char *target; /* a file, or SQL */
    const char *words;
} Case;

/* These keep the folder from opening. */
static const Case refusals[] = {
    { "/open/database-missing", REMOVE, 0, RV_DATABASE_FILE, "database is missing" },
    { "/open/database-emptied", RESIZE, 0, RV_DATABASE_FILE, "was emptied" },
    { "/open/database-of-one-page", RESIZE, 4096, RV_DATABASE_FILE, "is damaged" },
    { "/open/database-lacks-a-page", SHORTEN, 4096, RV_DATABASE_FILE, "is damaged" },
    { "/open/database-lacks-a-byte", SHORTEN, 1, RV_DATABASE_FILE, "database was cut short" },
    { "/open/database-garbage", OVERWRITE, 9000, RV_DATABASE_FILE, "not a database" },
    { "/open/database-foreign", SQL, 0, "PRAGMA application_id = 7", "another program's" },
    { "/open/database-newer", SQL, 0, "PRAGMA user_version = 99", "newer rpav (schema 99" },
    { "/open/key-missing", REMOVE, 0, RV_KEY_FILE, "key file is missing" },
    { "/open/key-emptied", RESIZE, 0, RV_KEY_FILE, "key file was cut short" },
    { "/open/key-cut", SHORTEN, 1, RV_KEY_FILE, "key file was cut short" },
    { "/open/key-longer", RESIZE, 33, RV_KEY_FILE, "key file was cut short or altered" },
    { "/open/key-wrong", OVERWRITE, 32, RV_KEY_FILE, "not the key of its database" },
};

/* These are found by the deep check. */
static const Case faults[] = {
    { "/check/picture-cut", SQL, 0, "UPDATE pictures SET sealed = substr(sealed, 1, 99)",
      "a picture was altered" },
    { "/check/picture-emptied", SQL, 0, "UPDATE pictures SET sealed = x''",
      "a picture was altered" },
    { "/check/picture-resized", SQL, 0, "UPDATE pictures SET width = 9999",
      "a picture was altered" },
    { "/check/picture-swapped", SQL, 0,
      "UPDATE pictures SET id = 'other' WHERE recording_id NOTNULL", "a picture was altered" },
    { "/check/picture-missing", SQL, 0, "DELETE FROM pictures WHERE recording_id NOTNULL",
      "a picture of a demonstration is missing" },
    { "/check/evidence-missing", SQL, 0, "DELETE FROM pictures WHERE recording_id ISNULL",
      "a picture or another record is missing" },
    { "/check/event-altered", SQL, 0, "UPDATE events SET sealed = zeroblob(80)", "an event" },
    { "/check/event-missing", SQL, 0, "UPDATE events SET position = 1", "an event" },
    { "/check/version-altered", SQL, 0,
      "DROP TRIGGER versions_never_change; UPDATE versions SET sealed = zeroblob(80)",
      "a version" },
    { "/check/values-swapped", SQL, 0, "UPDATE ledger SET sealed_values = sealed_reason",
      "the values of a row" },
    { "/check/reason-swapped", SQL, 0, "UPDATE ledger SET sealed_reason = sealed_values",
      "the reason" },
    { "/check/signatures-moved", SQL, 0, "UPDATE signatures SET step_id = 'other'",
      "the signatures" },
    { "/check/page-lost", SQL, 0,
      "PRAGMA writable_schema = ON; DELETE FROM sqlite_schema WHERE name = 'ledger_by_picture'",
      "pages of its database" },
};

static void fill_then_harm(const Case *c)
{
    RvStore *store = open_store();
    fill(store);
    assert_sound(store);
    rv_store_close(store);

    g_autofree char *path = scratch_file(c->target);
    g_autofree char *garbage = g_strnfill(c->size, 'x');
    GStatBuf status;
    switch (c->harm) {
    case REMOVE:
        g_assert_no_errno(g_unlink(path));
        break;
    case RESIZE:
        g_assert_no_errno(truncate(path, c->size));
        break;
    case SHORTEN:
        g_assert_no_errno(g_stat(path, &status));
        g_assert_no_errno(truncate(path, status.st_size - c->size));
        break;
    case OVERWRITE:
        g_assert_true(g_file_set_contents(path, garbage, -1, NULL));
        break;
    case SQL:
        g_assert_true(run_sql(c->target));
        break;
    }
}

static void is_refused_untouched(gconstpointer data)
{
    const Case *c = data;
    fill_then_harm(c);
    g_autoptr(GBytes) before = snapshot();
    g_autoptr(GError) error = NULL;
    g_assert_null(try_store(&error));
    assert_trouble(error, c->words);
    g_autoptr(GBytes) after = snapshot();
    g_assert_true(g_bytes_equal(before, after));
}

static void is_found_by_the_check(gconstpointer data)
{
    const Case *c = data;
    fill_then_harm(c);
    g_autoptr(RvStore) store = open_store();
    g_autoptr(GError) error = NULL;
    g_assert_false(rv_store_check(store, &error));
    assert_trouble(error, c->words);
}

static void a_bad_picture_is_never_returned(void)
{
    g_autoptr(RvStore) store = open_store();
    g_autoptr(RvFrame) frame = noise(1, 6, 4);
    g_autofree char *id = rv_store_add_picture(store, NULL, frame, NULL);
    g_autoptr(GError) error = NULL;
    g_assert_true(run_sql("UPDATE pictures SET width = 4, height = 6"));
    g_assert_null(rv_store_read_picture(store, id, &error));
    assert_trouble(error, "a picture was altered");
    g_clear_error(&error);
    g_assert_true(run_sql("DELETE FROM pictures"));
    g_assert_null(rv_store_read_picture(store, id, &error));
    g_assert_error(error, RV_ERROR, RV_ERROR_NOT_FOUND);
}

static void any_changed_byte_breaks_a_seal(void)
{
    g_autoptr(RvStore) store = open_store();
    g_autoptr(GBytes) plain = g_bytes_new_static(SECRET, sizeof SECRET);
    g_autoptr(GBytes) sealed = rv_seal(store->key, RV_SEALED_ROW, "here", plain);
    gsize size = g_bytes_get_size(sealed);
    for (gsize i = 0; i < size; i++) {
        guint8 *bytes = g_memdup2(g_bytes_get_data(sealed, NULL), size);
        bytes[i] ^= 1;
        g_autoptr(GBytes) changed = g_bytes_new_take(bytes, size);
        g_assert_null(rv_unseal(store->key, RV_SEALED_ROW, "here", changed, NULL));
    }
    g_autoptr(GBytes) opened = rv_unseal(store->key, RV_SEALED_ROW, "here", sealed, NULL);
    g_assert_true(g_bytes_equal(opened, plain));
}

int main(int argc, char **argv)
{
    init_tests(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(refusals); i++)
        g_test_add_data_func(refusals[i].path, &refusals[i], is_refused_untouched);
    for (gsize i = 0; i < G_N_ELEMENTS(faults); i++)
        g_test_add_data_func(faults[i].path, &faults[i], is_found_by_the_check);
    g_test_add_func("/read/bad-picture", a_bad_picture_is_never_returned);
    g_test_add_func("/seal/any-changed-byte", any_changed_byte_breaks_a_seal);
    return run_tests();
}
