/* What a model wrote, in each dialect. A point is on the screen, and a choice among the boxes. */
#include "fuzz.h"
#include "models/dialects.h"

enum { BOXES = 40 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const RvSize sent = { 1288, 728 }, screen = { 1920, 1080 };
    g_autofree char *answer = as_text(data, size);
    for (const char *const *name = RV_NAMES("infigui-g1", "ui-tars-1.5", "qwen3-vl", "qwen2.5-vl",
                                            "seeclick", "gemini", "marks");
         *name; name++) {
        const RvDialect *dialect = rv_dialect_named(*name);
        RvFramePoint point;
        if (dialect->chooses)
            g_assert_cmpuint(rv_dialect_read_choice(dialect, answer, BOXES), <=, BOXES);
        else if (rv_dialect_read_point(dialect, answer, sent, screen, &point))
            g_assert_true(rv_box_contains((RvBox){ 0, 0, screen.width, screen.height }, point));
    }
    return 0;
}
