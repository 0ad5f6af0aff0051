#include "models/dialects.h"

#include <math.h>
#include <string.h>

static const RvSize FULL_HD = { 1920, 1080 };

static void test_resizing(void)
{
    static const struct {
        RvSize size;
        RvSizing sizing;
        RvSize wanted;
    } cases[] = {
        { { 1366, 768 }, { 28, 3136, 12845056 }, { 1372, 756 } },
        { { 70, 98 }, { 28, 3136, 12845056 }, { 56, 112 } }, /* 2.5 goes down, 3.5 up */
        { { 2800, 1400 }, { 28, 3136, 980000 }, { 1400, 700 } },
        { { 100, 50 }, { 32, 65536, 16777216 }, { 384, 192 } },
        { { 4020, 20 }, { 28, 3136, 12845056 }, { 0, 0 } },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        RvSize got = rv_smart_resize(cases[i].size, cases[i].sizing);
        g_assert_cmpint(got.width, ==, cases[i].wanted.width);
        g_assert_cmpint(got.height, ==, cases[i].wanted.height);
    }
}

/* As a model that is right would, knowing only the picture that it was sent. */
static char *answer_for(const char *dialect, double x, double y, RvSize sent)
{
    int pixel_x = (int)(x * sent.width);
    int pixel_y = (int)(y * sent.height);
    int mil_x = (int)lround(x * 1000);
    int mil_y = (int)lround(y * 1000);
    if (g_str_equal(dialect, "qwen2.5-vl"))
        return g_strdup_printf("[{\"bbox_2d\": [%d, %d, %d, %d]}]", pixel_x - 9, pixel_y - 4,
                               pixel_x + 9, pixel_y + 4);
    if (g_str_equal(dialect, "qwen3-vl"))
        return g_strdup_printf("```json\n[{\"point_2d\": [%d, %d]}]\n```", mil_x, mil_y);
    if (g_str_equal(dialect, "infigui-g1"))
        return g_strdup_printf("[{\"point_2d\":[%d,%d]},{\"point_2d\":[1,1]}]", pixel_x, pixel_y);
    if (g_str_equal(dialect, "ui-tars-1.5"))
        return g_strdup_printf("Action: click(start_box='(%d,%d)')", pixel_x, pixel_y);
    if (g_str_equal(dialect, "seeclick"))
        return g_strdup_printf("(0.%03d,0.%03d)", MIN(mil_x, 999), MIN(mil_y, 999));
    return g_strdup_printf("{\"box_2d\": [%d, %d, %d, %d]}", mil_y - 2, mil_x - 5, mil_y + 2,
                           mil_x + 5);
}

static void test_round_trips(gconstpointer name)
{
    enum { ROUNDS = 5000 };
    const RvDialect *dialect = rv_dialect_named(name);
    g_autoptr(GRand) random = g_rand_new_with_seed(12);
    for (int round = 0; round < ROUNDS; round++) {
        RvSize screen = { g_rand_int_range(random, 640, 7681),
                          g_rand_int_range(random, 480, 2881) };
        RvSizing sizing = round % 2 ? dialect->sizing : dialect->ollama_sizing;
        RvSize sent = rv_smart_resize(screen, sizing);
        /* Or else the server would resize it again, and answer in pixels that nobody knows. */
        RvSize again = rv_smart_resize(sent, sizing);
        g_assert_cmpmem(&again, sizeof again, &sent, sizeof sent);

        double x = g_rand_double(random);
        double y = g_rand_double(random);
        g_autofree char *answer = answer_for(name, x, y, sent);
        RvFramePoint point;
        g_assert_true(rv_dialect_read_point(dialect, answer, sent, screen, &point));
        RvSize steps = dialect->units ? (RvSize){ 1000, 1000 } : sent;
        g_assert_cmpfloat(fabs(point.x - x * screen.width), <=,
                          1 + (double)screen.width / steps.width);
        g_assert_cmpfloat(fabs(point.y - y * screen.height), <=,
                          1 + (double)screen.height / steps.height);
    }
}

static void test_answers(void)
{
    static const struct {
        const char *dialect, *answer;
        RvFramePoint point; /* 0, 0 for none */
    } cases[] = {
        { "qwen3-vl", "{\"point_2d\": [9, 9]}?</think>{\"point_2d\": [500, 250]}", { 960, 270 } },
        { "qwen3-vl", "<think>Maybe {\"point_2d\": [9, 9]}" },
        { "qwen3-vl", "{\"point_2d\": [1000, 1000]}", { 1919, 1079 } },
        { "qwen3-vl", "{\"point_2d\": [1200, 40]}" },
        { "qwen3-vl", "{\"point_2d\": [-3, 40]}" },
        { "qwen2.5-vl", "{\"bbox_2d\": [1, 2, 3]}" },
        { "qwen2.5-vl", "{\"bbox_2d\": [1, 2, 3, 4, 5]}" },
        { "qwen2.5-vl", "It is at 100, 200." },
        { "infigui-g1", "[]" },
        { "ui-tars-1.5",
          "Action: click(point='<point>1 1</point>')\nAction: click(point='<point>100 50</point>')",
          { 200, 100 } },
        { "ui-tars-1.5",
          "Action: click(start_box='<|box_start|>(100,50)<|box_end|>')",
          { 200, 100 } },
        { "ui-tars-1.5", "Action: click(start_box='[90, 40, 110, 60]')", { 200, 100 } },
        { "ui-tars-1.5", "Action: scroll(start_box='(100,50)')" },
        { "seeclick", "(0.25,0.5,0.75,1.00)", { 960, 810 } },
        { "gemini", "{\"box_2d\": [0, 500, 200, 1000]}", { 1440, 108 } },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i].answer);
        RvFramePoint point;
        if (!rv_dialect_read_point(rv_dialect_named(cases[i].dialect), cases[i].answer,
                                   (RvSize){ 960, 540 }, FULL_HD, &point))
            point = (RvFramePoint){ 0 };
        g_assert_cmpmem(&point, sizeof point, &cases[i].point, sizeof point);
    }
    const RvDialect *marks = rv_dialect_named("marks");
    g_assert_cmpuint(rv_dialect_read_choice(marks, "Sure! {\"mark\": 7}", 7), ==, 7);
    g_assert_cmpuint(rv_dialect_read_choice(marks, "{\"mark\": 8}", 7), ==, 0);
    g_assert_cmpuint(rv_dialect_read_choice(marks, "{\"mark\": 2, 3}", 7), ==, 0);
}

static void test_names(void)
{
    static const char *const cases[][2] = {
        { "Qwen/Qwen2.5-VL-7B-Instruct-AWQ", "qwen2.5-vl" },
        { "qwen2.5vl:7b", "qwen2.5-vl" },
        { "qwen3-vl:8b", "qwen3-vl" },
        { "0000/ui-tars-1.5-7b-q8_0:7b", "ui-tars-1.5" },
        { "ByteDance-Seed/UI-TARS-7B-DPO", "marks" }, /* 1.0 counts in other units */
        { "InfiX-ai/InfiGUI-G1-3B", "infigui-g1" },
        { "cckevinn/SeeClick", "seeclick" },
        { "gemini-2.5-flash", "gemini" },
        { "gemma4:e4b", "marks" },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        g_assert_cmpstr(rv_dialect_of_model(cases[i][0])->name, ==, cases[i][1]);
    g_autofree char *prompt =
        rv_dialect_ask(rv_dialect_named("InfiGUI-G1"), "WIDTHxHEIGHT %s", FULL_HD);
    g_assert_nonnull(
        strstr(prompt, "is 1920x1080.\nLocate the UI element(s) for \"WIDTHxHEIGHT %s\""));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/resizing", test_resizing);
    for (const char *const *name =
             RV_NAMES("qwen2.5-vl", "qwen3-vl", "infigui-g1", "ui-tars-1.5", "seeclick", "gemini");
         *name; name++) {
        g_autofree char *path = g_strconcat("/round-trips/", *name, NULL);
        g_test_add_data_func(path, *name, test_round_trips);
    }
    g_test_add_func("/answers", test_answers);
    g_test_add_func("/names", test_names);
    return g_test_run();
}
