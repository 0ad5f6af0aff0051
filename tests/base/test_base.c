#include "base/base.h"

#include <spng.h>
#include <stdlib.h>

enum { SEED = 7, ROUNDS = 200 };

static RvFrame *noise(GRand *dice, int width, int height)
{
    gsize size = (gsize)width * height * RV_PIXEL_BYTES;
    guint8 *pixels = g_malloc(size);
    for (gsize i = 0; i < size; i++)
        pixels[i] = g_rand_int(dice);
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, size);
    return rv_frame_new(bytes, width, height, (RvDesktopPoint){ -5, 9 });
}

static void png_keeps_every_colour(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(RvFrame) frame = noise(dice, 1 + round % 37, 1 + round % 11);
        g_autoptr(GBytes) png = rv_frame_to_png(frame);
        g_autoptr(RvFrame) again = rv_frame_from_png(png, NULL);
        g_assert_true(rv_box_is_empty(rv_frame_difference(frame, again)));
    }
}

static void png_lies_on_white(void)
{
    static const guint8 rgba[] = { 10, 20, 30, 255, 10, 20, 30, 0, 0, 0, 255, 102 };
    static const guint8 bgrx[] = { 30, 20, 10, 0, 255, 255, 255, 0, 255, 153, 153, 0 };
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_ihdr(encoder, &(struct spng_ihdr){ 3, 1, 8, SPNG_COLOR_TYPE_TRUECOLOR_ALPHA });
    int failure = spng_encode_image(encoder, rgba, sizeof rgba, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    size_t size = 0;
    void *file = spng_get_png_buffer(encoder, &size, &failure);
    spng_ctx_free(encoder);
    g_autoptr(GBytes) png = g_bytes_new_with_free_func(file, size, free, file);
    g_autoptr(RvFrame) frame = rv_frame_from_png(png, NULL);
    g_assert_cmpmem(rv_frame_get_row(frame, 0), sizeof bgrx, bgrx, sizeof bgrx);
}

static void png_refuses_a_cut_file(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    g_autoptr(RvFrame) frame = noise(dice, 20, 20);
    g_autoptr(GBytes) png = rv_frame_to_png(frame);
    for (gsize size = 0; size < g_bytes_get_size(png) / 2; size += 13) {
        g_autoptr(GBytes) cut = g_bytes_new_from_bytes(png, 0, size);
        g_autoptr(GError) error = NULL;
        g_assert_null(rv_frame_from_png(cut, &error));
        g_assert_error(error, RV_ERROR, RV_ERROR_BAD_INPUT);
    }
}

static void difference_is_the_box_around_the_changes(void)
{
    enum { SIDE = 24 };
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(RvFrame) frame = noise(dice, SIDE, SIDE);
        gsize size = g_bytes_get_size(rv_frame_get_pixels(frame));
        guint8 *pixels = g_memdup2(rv_frame_get_row(frame, 0), size);
        RvBox wanted = { 0 };
        for (int n = 0; n < round % 3; n++) {
            RvBox dot = { g_rand_int_range(dice, 0, SIDE), g_rand_int_range(dice, 0, SIDE), 1, 1 };
            pixels[(dot.y * SIDE + dot.x) * RV_PIXEL_BYTES + n]++;
            wanted = rv_box_union(wanted, dot);
        }
        pixels[RV_PIXEL_BYTES - 1]++; /* the unused byte does not count */
        g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, size);
        g_autoptr(RvFrame) changed = rv_frame_new(bytes, SIDE, SIDE, rv_frame_origin(frame));
        RvBox found = rv_frame_difference(frame, changed);
        g_assert_cmpmem(&found, sizeof found, &wanted, sizeof wanted);
    }
}

static void fold_drops_case_accents_and_marks(void)
{
    g_autofree char *folded = rv_text_fold(" N° d'Hôpital 2 :");
    g_assert_cmpstr(folded, ==, "ndhopital2");
}

static char *random_word(GRand *dice)
{
    static const char *const letters[] = { "a", "b", "é", "€" };
    GString *word = g_string_new(NULL);
    for (int n = g_rand_int_range(dice, 0, 8); n > 0; n--)
        g_string_append(word, letters[g_rand_int_range(dice, 0, G_N_ELEMENTS(letters))]);
    return g_string_free(word, FALSE);
}

static void distance_is_a_metric(void)
{
    g_assert_cmpint(rv_text_distance("Gériatrie", "Geriatre"), ==, 2);
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    for (int round = 0; round < ROUNDS; round++) {
        g_autofree char *a = random_word(dice);
        g_autofree char *b = random_word(dice);
        g_autofree char *c = random_word(dice);
        g_assert_cmpint(rv_text_distance(a, b) == 0, ==, g_str_equal(a, b));
        g_assert_cmpint(rv_text_distance(a, b), ==, rv_text_distance(b, a));
        g_assert_cmpint(rv_text_distance(a, c), <=,
                        rv_text_distance(a, b) + rv_text_distance(b, c));
    }
}

static void lists_follow_an_array(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    g_autoptr(GPtrArray) model = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    g_auto(GStrv) texts = g_new0(char *, 1);
    for (int round = 0; round < ROUNDS; round++) {
        guint index = g_rand_int_range(dice, 0, ROUNDS / 10);
        if (index < model->len) {
            g_ptr_array_remove_index(model, index);
            rv_texts_remove(texts, index);
        } else {
            g_ptr_array_add(model, g_strdup_printf("%d", round));
            rv_texts_append(&texts, g_strdup_printf("%d", round));
        }
        g_assert_cmpstrv(texts, (GStrv)model->pdata);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/png/keeps-every-colour", png_keeps_every_colour);
    g_test_add_func("/png/lies-on-white", png_lies_on_white);
    g_test_add_func("/png/refuses-a-cut-file", png_refuses_a_cut_file);
    g_test_add_func("/frame/difference", difference_is_the_box_around_the_changes);
    g_test_add_func("/text/fold", fold_drops_case_accents_and_marks);
    g_test_add_func("/text/distance-is-a-metric", distance_is_a_metric);
    g_test_add_func("/text/lists-follow-an-array", lists_follow_an_array);
    return g_test_run();
}
