/* What the adapters do without a runtime. test_local.py holds them against their references. */
#include "models/local/adapters.h"
#include "models/local/square.h"

#include <math.h>
#include <string.h>

enum { SEED = 12, ROUNDS = 40 };

static GBytes *bytes_of(const char *text)
{
    return g_bytes_new_static(text, strlen(text));
}

static void tokenizer_merges_by_rank(void)
{
    g_autoptr(GBytes) file =
        bytes_of("{\"model\": {\"merges\": [\"b c</w>\", [\"a\", \"b\"], \"Ã ©</w>\"], \"vocab\": {"
                 "\"<|startoftext|>\": 1, \"<|endoftext|>\": 2, \"a\": 3, \"ab\": 4, \"bc</w>\": 5,"
                 "\"Ã©</w>\": 6, \"7</w>\": 7, \"a</w>\": 8}}}");
    g_autoptr(json_t) tokenizer = rv_tokenizer_new(file);
    g_autoptr(GArray) tokens = rv_tokenizer_encode(tokenizer, " ABC\taba77 E\u0301 z");
    static const gint64 wanted[] = { 1, 3, 5, 4, 8, 7, 7, 6, 2, 2 };
    g_assert_cmpmem(tokens->data, tokens->len * sizeof(gint64), wanted, sizeof wanted);
}

static void other_files_are_refused(void)
{
    for (const char *const *text = RV_NAMES("", "<html>", "{}", "character_dict: [a"); *text;
         text++) {
        g_autoptr(GBytes) file = bytes_of(*text);
        g_assert_null(rv_tokenizer_new(file));
        g_assert_null(rv_ppocr_read_alphabet(file));
    }
}

static void blank_parts_twins(void)
{
    g_autoptr(GBytes) file =
        bytes_of("PostProcess:\r\n  character_dict:\r\n  - '1'\r\n  - ''''\r\n  - \"\\u20ac\"\r\n"
                 "PreProcess: [x]\r\n");
    g_autoptr(json_t) alphabet = rv_ppocr_read_alphabet(file);
    static const int likeliest[] = { 1, 1, 0, 1, 2, 4, 4, 3, 0 };
    float chances[G_N_ELEMENTS(likeliest)][5] = { 0 };
    g_assert_cmpuint(json_array_size(alphabet), ==, G_N_ELEMENTS(chances[0]));
    for (gsize i = 0; i < G_N_ELEMENTS(likeliest); i++)
        chances[i][likeliest[i]] = 0.5F;
    g_autoptr(GArray) letters = rv_ppocr_decode(chances[0], G_N_ELEMENTS(likeliest), alphabet);
    static const RvLetter wanted[] = {
        { '1', 0.5F }, { '1', 0.5F }, { '\'', 0.5F }, { ' ', 0.5F }, { 0x20ac, 0.5F }
    };
    g_assert_cmpmem(letters->data, letters->len * sizeof(RvLetter), wanted, sizeof wanted);
}

static void boxes_scale_by_the_long_side(void)
{
    static const float logits[][2] = { { 0, 1 }, { 2, 0 }, { -3, -3 }, { 5, 5 }, { 0, -1 } };
    static const float boxes[][4] = {
        { 0.51F, 0.25F, 0.1F, 0.1F },                             /* under the next */
        { 0.5F, 0.25F, 0.1F, 0.1F },  { 0.1F, 0.1F, 0.1F, 0.1F }, /* too faint */
        { 0.2F, 0.6F, 0.1F, 0.4F },                               /* in the padding */
        { 0.98F, 0.48F, 0.1F, 0.1F },                             /* over the corner */
    };
    g_autoptr(GArray) kept =
        rv_owl_decode(logits[0], boxes[0], G_N_ELEMENTS(boxes), 2, (RvBox){ 0, 0, 1000, 500 });
    const RvDetection *all = (const RvDetection *)kept->data;
    static const RvBox wanted[] = { { 450, 200, 100, 100 }, { 930, 430, 70, 70 } };
    g_assert_cmpuint(kept->len, ==, 2);
    for (int i = 0; i < 2; i++)
        g_assert_cmpmem(&all[i].box, sizeof(RvBox), &wanted[i], sizeof(RvBox));
    g_assert_cmpuint(all[0].phrase, ==, 0);
    g_assert_cmpfloat_with_epsilon(all[0].score, 0.881, 0.001);
}

/* Of any shape, a red picture stays red as far as it reaches, and the rest is black. */
static void square_keeps_the_shape(void)
{
    enum { SIDE = 32, BLUR = 3 };
    static const double RED = 1.9303, NO_RED = -1.7923, NO_BLUE = -1.4802;
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    for (int round = 0; round < ROUNDS; round++) {
        int width = round < 2 ? 1 : g_rand_int_range(dice, SIDE, 300);
        int height = round < 2 ? 1 : g_rand_int_range(dice, 1, 300);
        guint32 *pixels = g_new(guint32, (gsize)width * height);
        for (int i = 0; i < width * height; i++)
            pixels[i] = GUINT32_TO_LE(0xff0000);
        g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, sizeof *pixels * width * height);
        g_autoptr(RvFrame) frame = rv_frame_new(bytes, width, height, (RvDesktopPoint){ 0 });
        g_autofree float *planes = rv_square_new(frame, SIDE, round % 2);
        int right = width * SIDE / MAX(width, height);
        int bottom = height * SIDE / MAX(width, height);
        for (int i = 0; i < SIDE * SIDE; i++) {
            int past = MAX(i % SIDE - right, i / SIDE - bottom);
            if (abs(past) >= BLUR)
                g_assert_cmpfloat_with_epsilon(planes[i], past < 0 ? RED : NO_RED, 0.001);
            g_assert_cmpfloat_with_epsilon(planes[2 * SIDE * SIDE + i], NO_BLUE, 0.001);
        }
    }
}

static void stop(gint64 done G_GNUC_UNUSED, gint64 total G_GNUC_UNUSED, gpointer cancellable)
{
    g_cancellable_cancel(cancellable);
}

static void stopped_pull_installs_nothing(void)
{
    g_autofree char *folder = g_dir_make_tmp("rpav-XXXXXX", NULL);
    g_autofree char *weights = g_build_filename(folder, "vision_model.onnx", NULL);
    g_setenv("RPAV_HOME", folder, TRUE);
    g_assert_true(g_file_set_contents(weights, "weights", -1, NULL));
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    g_assert_false(rv_local_pull("clip", folder, stop, cancellable, cancellable, &error));
    g_assert_error(error, RV_ERROR, RV_ERROR_STOPPED);
    g_autoptr(json_t) models = rv_local_list(TRUE);
    g_assert_cmpstr(rv_json_text(json_array_get(models, RV_LOCAL_CLIP), "state"), ==, "absent");
    rv_remove_folder(folder);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tokenizer/merges-by-rank", tokenizer_merges_by_rank);
    g_test_add_func("/adapters/other-files-are-refused", other_files_are_refused);
    g_test_add_func("/ppocr/blank-parts-twins", blank_parts_twins);
    g_test_add_func("/owl/boxes-scale-by-the-long-side", boxes_scale_by_the_long_side);
    g_test_add_func("/square/keeps-the-shape", square_keeps_the_shape);
    g_test_add_func("/pull/stopped", stopped_pull_installs_nothing);
    return g_test_run();
}
