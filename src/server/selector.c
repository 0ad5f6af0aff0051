/* selector.c: learns a target from a box on a picture, and tells what a run would find for it. */
#include "server/routes.h"
#include "server/screens.h"

typedef enum { PRESS, FIELD, TICK, AREA, LINE, VALUE, TABLE, REGION } Use;

enum { BOX_SLACK = 2 }; /* pixels: a box is drawn by hand */

typedef struct {
    int use;
    RvBox box;
    const char *variable; /* that a line holds; or NULL */
    RvScreenState *state;
    RvValues *values;
    RvStore *store;
} Selection;

static RvTarget *teach_line(const Selection *selection, const RvExample *example)
{
    const RvMark *mark = rv_mark_under(selection->state, example->point);
    if (!mark || mark->is_icon || !selection->variable)
        return NULL;
    g_hash_table_insert(selection->values, g_strdup(selection->variable),
                        g_strdup(rv_state_read(selection->state, mark, 0)->text));
    g_autoptr(RvTarget) target = rv_target_teach(example, 1, RV_USE_PRESS);
    return target && target->kind == RV_TARGET_LINE ? g_steal_pointer(&target) : NULL;
}

static RvTarget *teach(const Selection *selection)
{
    static const RvTargetUse uses[] = {
        [FIELD] = RV_USE_FIELD, [TICK] = RV_USE_TICK, [AREA] = RV_USE_AREA
    };
    RvExample example = { selection->state, rv_box_centre(selection->box), selection->values };
    return selection->use == PRESS  ? rv_target_teach_box(selection->state, selection->box)
           : selection->use == LINE ? teach_line(selection, &example)
                                    : rv_target_teach(&example, 1, uses[selection->use]);
}

static json_t *try_target(const Selection *selection, GError **error)
{
    g_autoptr(RvTarget) target = teach(selection);
    if (!target) {
        rv_refuse(error, RV_ERROR_BAD_INPUT,
                  selection->use == LINE ? "This is not read as one line of a list. Draw the box "
                                           "around the text that the column gives."
                                         : "Nothing there could be found again. Draw the box "
                                           "around a control, or a field that has a label.");
        return NULL;
    }
    if (!rv_library_describe_target(selection->store, target, error))
        return NULL;
    g_autoptr(GError) miss = NULL;
    RvPlace place = { 0 };
    gboolean is_found = rv_locate(target, selection->state, selection->values, &place, &miss);
    g_autofree char *evidence =
        is_found ? rv_locate_evidence(target, selection->state, &place) : NULL;
    g_autoptr(GArray) rivals =
        rv_locate_rivals(target, selection->state, selection->values,
                         is_found ? &place : &(RvPlace){ .box = selection->box });
    json_t *boxes = json_array();
    for (guint i = 0; i < rivals->len; i++)
        json_array_append_new(boxes, rv_box_to_json(g_array_index(rivals, RvBox, i)));
    return json_pack(
        "{so so* sb ss* ss* so sb}", "target", rv_target_to_json(target), "found",
        is_found ? rv_box_to_json(place.box) : NULL, "is_the_box",
        is_found && rv_box_contains(rv_box_grow(selection->box, BOX_SLACK, BOX_SLACK), place.point),
        "evidence", evidence, "problem", miss ? miss->message : NULL, "rivals", boxes, "may_save",
        rv_caption_may_save(target->own.text));
}

static json_t *try_reading(const Selection *selection, GError **error)
{
    RvReadExample example = { selection->state, rv_box_centre(selection->box), NULL,
                              selection->values };
    g_auto(GStrv) headings =
        selection->use == TABLE ? rv_table_headings(selection->state, example.point) : NULL;
    if (headings)
        return json_pack("{s{so} s[]}", "reading", "headings",
                         rv_json_from_texts((const char *const *)headings), "rivals");
    RvReadout readout = { 0 };
    if (selection->use == TABLE || !rv_readout_teach(&example, 1, &readout)) {
        rv_refuse(
            error, RV_ERROR_BAD_INPUT,
            "Nothing there is read for sure. Draw the box around a value that has a label, or "
            "around one heading of a table.");
        return NULL;
    }
    g_autofree char *value = rv_readout_read(&readout, selection->state);
    json_t *answer = json_pack("{s{ss* ss* ss* si} ss* s[]}", "reading", "before", readout.before,
                               "after", readout.after, "label", readout.label, "words",
                               readout.words, "value", value, "rivals");
    rv_readout_clear(&readout);
    return answer;
}

static json_t *try_region(const Selection *selection, GError **error)
{
    g_autoptr(RvRegion) region = rv_region_teach(selection->state, selection->box);
    RvBox box;
    if (!rv_region_find(region, selection->state, &box, error))
        return NULL;
    g_autofree char *text = rv_region_read(selection->state, box);
    return json_pack("{s{so} so ss s[]}", "reading", "region", rv_region_to_json(region), "found",
                     rv_box_to_json(box), "value", text, "rivals");
}

gboolean rv_post_target(RvExchange *exchange, GError **error)
{
    Selection selection = { PRESS, .store = exchange->store };
    const char *picture = NULL;
    json_t *box = NULL;
    const RvField fields[] = {
        { "picture", &picture, .is_needed = TRUE },
        { "boundingBox", .object = &box, .is_needed = TRUE },
        { "use", .choice = &selection.use,
          RV_NAMES("press", "field", "tick", "area", "line", "value", "table", "region") },
        { "variable", &selection.variable },
        { NULL },
    };
    g_autoptr(RvFrame) frame = rv_exchange_read(exchange, fields, error)
                                   ? rv_find_picture(exchange, picture, error)
                                   : NULL;
    g_autoptr(RvReader) reader = frame && rv_read_canvas_box(box, frame, &selection.box, error)
                                     ? rv_library_open_reader(error)
                                     : NULL;
    if (!reader)
        return FALSE;
    g_autoptr(RvScreenState) state = selection.state = rv_state_new(reader, frame);
    g_autoptr(RvValues) values = selection.values = rv_values_new();
    return rv_answer(exchange, (selection.use == REGION  ? try_region
                                : selection.use >= VALUE ? try_reading
                                                         : try_target)(&selection, error));
}
