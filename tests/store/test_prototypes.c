#include "scratch.h"

static char *add_picture(RvStore *store, const char *recording)
{
    g_autoptr(RvFrame) frame = noise(1, 8, 8);
    return rv_store_add_picture(store, recording, frame, NULL);
}

static void is_sealed_to_its_picture(void)
{
    g_autoptr(RvStore) store = open_store();
    g_autofree char *own = add_picture(store, NULL);
    g_autofree char *other = add_picture(store, NULL);
    g_autoptr(json_t) written = json_pack("{ss}", "space", SECRET);
    g_assert_true(rv_store_write_prototype(store, own, written, NULL));
    g_autoptr(json_t) read = rv_store_read_prototype(store, own, NULL);
    g_assert_true(json_equal(read, written));
    g_assert_true(json_is_null(rv_store_read_prototype(store, other, NULL)));
    assert_secret_is_sealed();
    assert_sound(store);

    g_autofree char *move = g_strdup_printf("UPDATE prototypes SET picture_id = '%s'", other);
    g_assert_true(run_sql(move));
    g_autoptr(GError) error = NULL;
    g_assert_null(rv_store_read_prototype(store, other, &error));
    assert_trouble(error, "the prototype");
    g_assert_false(rv_store_check(store, NULL));
}

static void goes_with_its_picture(void)
{
    g_autoptr(RvStore) store = open_store();
    g_autofree char *recording = demonstrate(store, "w");
    g_autofree char *picture = add_picture(store, recording);
    g_autoptr(json_t) written = json_object();
    g_assert_true(rv_store_write_prototype(store, picture, written, NULL));
    g_assert_cmpint(read_number("SELECT count(*) FROM prototypes"), ==, 1);
    g_assert_true(rv_store_remove_recording(store, recording, NULL));
    g_assert_true(rv_store_write_prototype(store, picture, written, NULL));
    g_assert_cmpint(read_number("SELECT count(*) FROM prototypes"), ==, 0);
}

int main(int argc, char **argv)
{
    init_tests(&argc, &argv);
    g_test_add_func("/prototypes/sealed", is_sealed_to_its_picture);
    g_test_add_func("/prototypes/forgotten", goes_with_its_picture);
    return run_tests();
}
