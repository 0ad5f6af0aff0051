/* read.c: reads all the text of each of the `pictures` in turn, with a reader that has seen nothing
 * before the first. */
#include "driver.h"
#include "library/library.h"

static json_t *read_picture(RvReader *reader, const char *path)
{
    g_autoptr(RvFrame) frame = load_picture(path);
    double start = now_ms();
    g_autoptr(RvScreenState) state = rv_state_new(reader, frame);
    const GArray *lines = rv_state_get_lines(state);
    double ms = now_ms() - start;

    json_t *texts = json_array();
    for (guint i = 0; i < lines->len; i++) {
        const RvTextLine *line = &g_array_index(lines, RvTextLine, i);
        json_array_append_new(texts, json_pack("[so]", line->text, rv_box_to_json(line->box)));
    }
    return json_pack("{sf so}", "ms", ms, "lines", texts);
}

json_t *answer(const json_t *request)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RvReader) reader = rv_library_open_reader(&error);
    check(reader != NULL, error);
    const json_t *pictures = json_object_get(request, "pictures");
    json_t *readings = json_array();
    for (gsize i = 0; i < json_array_size(pictures); i++)
        json_array_append_new(readings,
                              read_picture(reader, json_string_value(json_array_get(pictures, i))));
    return readings;
}
