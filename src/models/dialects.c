#include "models/dialects.h"

/* A token is a square of `side` pixels. Each BY_ gives a dialect's two sizings: on llama-server,
 * whose 4,096 tokens vLLM exceeds, and on Ollama. */
/* clang-format off */
#define TOKENS(side, least, most) { side, (least) * (side) * (side), (most) * (side) * (side) }
#define BY_28(least) TOKENS(28, least, 4096), TOKENS(28, 1024, 1280)
#define BY_32 TOKENS(32, 64, 4096), TOKENS(32, 1024, 2048)
#define BY_1(most) TOKENS(1, 1, most), TOKENS(1, 1, most)
/* clang-format on */
enum { FULL_HD = 1920 * 1080 };

#define JSON_POINT "\"(point|bbox)_2d\"\\s*:\\s*\\["

/* The prompts' fixed words are those that each model was trained on. A model's name may hold its
 * ancestor's, so descendants come first. */
static const RvDialect dialects[] = {
    { "infigui-g1", "infigui", BY_28(4), .system = "You are a helpful assistant.",
      .prompt =
          "The screen's resolution is WIDTHxHEIGHT.\nLocate the UI element(s) for "
          "\"TARGET\", output the coordinates using JSON format: [{\"point_2d\": [x, y]}, ...]",
      .marker = JSON_POINT, .only_points = TRUE },
    { "ui-tars-1.5", "ui[-_]?tars[-_]?1\\.5", BY_28(100),
      .prompt = "You are a GUI agent. You are given a task and your action history, with "
                "screenshots. You need to perform the next action to complete the task. \n\n## "
                "Output Format\n\nAction: ...\n\n\n## Action Space\nclick(point='<point>x1 "
                "y1</point>'')\n\n## User Instruction\nClick TARGET",
      .marker = "Action:\\s*click\\((start_box|point)='(<\\|box_start\\|>|<point>)?[(\\[]?",
      .takes_last = TRUE, .only_points = TRUE },
    { "qwen3-vl", "qwen3[-_]?vl", BY_32, 1000,
      .prompt = "Locate TARGET in this image. Output the point coordinates in JSON format.",
      .marker = JSON_POINT },
    { "qwen2.5-vl", "qwen2[._]5[-_]?vl", BY_28(4),
      .prompt = "Locate TARGET in this image and output the bbox coordinates in JSON format.",
      .marker = JSON_POINT },
    { "seeclick", "seeclick", BY_1(FULL_HD), 1,
      .prompt = "In this UI screenshot, what is the position of the element corresponding to the "
                "command \"TARGET\" (with point)?",
      .marker = "\\(", .only_points = TRUE },
    { "gemini", "gemini", BY_1(4 * FULL_HD), 1000,
      .prompt = "In the screenshot, find TARGET. Answer in JSON, {\"box_2d\": [ymin, xmin, ymax, "
                "xmax]}, each from 0 to 1000; or {} if it is not there.",
      .marker = "\"box_2d\"\\s*:\\s*\\[", .is_y_first = TRUE, .takes_picture = TRUE },
    { "marks", "", BY_1(FULL_HD),
      .prompt = "In the screenshot, controls have a box with a number at its top left. Which is "
                "TARGET? Its caption or its picture may have changed. Answer in JSON, {\"mark\": "
                "NUMBER}, with 0 if it is not there.",
      .marker = "\"mark\"\\s*:\\s*\"?", .takes_picture = TRUE, .chooses = TRUE },
};

const RvDialect *rv_dialect_named(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(dialects); i++)
        if (g_ascii_strcasecmp(name, dialects[i].name) == 0)
            return &dialects[i];
    return NULL;
}

const RvDialect *rv_dialect_of_model(const char *model)
{
    const RvDialect *dialect = dialects;
    while (!g_regex_match_simple(dialect->models, model, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        dialect++;
    return dialect;
}

char *rv_dialect_ask(const RvDialect *dialect, const char *target, RvSize sent)
{
    GString *prompt = g_string_new(dialect->prompt);
    g_autofree char *size = g_strdup_printf("%dx%d", sent.width, sent.height);
    g_string_replace(prompt, "WIDTHxHEIGHT", size, 1);
    g_string_replace(prompt, "TARGET", target, 1);
    return g_string_free(prompt, FALSE);
}
