/* step_from_json.c: reads one edge of the stored form. */
#include "workflow/parser.h"

enum { MOST_NOTCHES = 10000, MOST_WORDS = 100 };

static RvBox read_box(RvParser *parser, json_t *value)
{
    RvBox box = { 0 };
    if (value &&
        rv_parser_unpack(parser, value, "[iiii!]", &box.x, &box.y, &box.width, &box.height)) {
        RvBox possible = rv_box_grow((RvBox){ 0 }, RV_FRAME_MAX_SIDE, RV_FRAME_MAX_SIDE);
        if (rv_box_is_empty(box) || MAX(box.width, box.height) > RV_FRAME_MAX_SIDE ||
            !rv_box_contains(possible, (RvFramePoint){ box.x, box.y }))
            rv_parser_note(parser, "a box fits no screen");
    }
    return box;
}

static RvAnchor read_anchor(RvParser *parser, json_t *value)
{
    const char *text = NULL;
    json_t *box = NULL;
    int contrast = 0;
    if (value)
        rv_parser_unpack(parser, value, "{s?s so si}", "text", &text, "box", &box, "contrast",
                         &contrast);
    return (RvAnchor){ g_strdup(text), read_box(parser, box), contrast };
}

static RvKey read_key(RvParser *parser, json_t *value)
{
    const char *pattern = "";
    json_t *box = NULL;
    RvKey key = { 0 };
    rv_parser_unpack(parser, value, "{ss s?b s?b s?o}", "pattern", &pattern, "open_start",
                     &key.open_start, "open_end", &key.open_end, "box", &box);
    key.pattern = g_strdup(pattern);
    key.box = read_box(parser, box);
    return key;
}

static RvFrame *read_picture(RvParser *parser, const char *base64)
{
    gsize size = 0;
    guchar *decoded = g_base64_decode(base64, &size);
    g_autoptr(GBytes) png = g_bytes_new_take(decoded, size);
    RvFrame *picture = rv_frame_from_png(png, NULL);
    if (!picture)
        rv_parser_note(parser, "a picture cannot be read");
    return picture;
}

static RvTarget *read_target(RvParser *parser, json_t *value)
{
    const char *kind = NULL;
    const char *picture = NULL;
    int text_height = 0;
    if (!value || !rv_parser_unpack(parser, value, "{ss si s?s}", "kind", &kind, "text_height",
                                    &text_height, "picture", &picture))
        return NULL;
    RvTarget *target = rv_target_new(rv_parser_name(parser, kind, RV_NAMES(RV_TARGET_NAMES)));
    target->text_height = text_height;
    target->description = g_strdup(rv_json_text(value, "description"));
    target->is_alone = json_is_true(json_object_get(value, "alone"));
    target->any_window = json_is_true(json_object_get(value, "any_window"));
    target->any_column = json_is_true(json_object_get(value, "any_column"));
    target->drops_down = json_is_true(json_object_get(value, "drops_down"));
    target->own = read_anchor(parser, json_object_get(value, "own"));
    target->label = read_anchor(parser, json_object_get(value, "label"));
    target->field = read_box(parser, json_object_get(value, "field"));
    target->picture = picture ? read_picture(parser, picture) : NULL;
    json_t *keys = rv_parser_list(parser, value, "keys");
    for (size_t i = 0; i < json_array_size(keys); i++) {
        RvKey key = read_key(parser, json_array_get(keys, i));
        g_array_append_val(target->keys, key);
    }
    json_t *anchors = rv_parser_list(parser, value, "anchors");
    for (size_t i = 0; i < json_array_size(anchors); i++) {
        RvAnchor anchor = read_anchor(parser, json_array_get(anchors, i));
        g_array_append_val(target->anchors, anchor);
        if (!anchor.text)
            rv_parser_note(parser, "an anchor has no text");
    }
    if (text_height < 1 || text_height > RV_FRAME_MAX_SIDE ||
        (target->kind == RV_TARGET_LINE) != (target->keys->len > 0))
        rv_parser_note(parser, "a target is incomplete");
    return target;
}

static void read_effect(RvParser *parser, json_t *value, RvEffect *effect)
{
    const char *change = NULL;
    rv_parser_unpack(parser, value, "{ss s?b s?b si}", "change", &change, "greys", &effect->greys,
                     "selects", &effect->selects, "answer_buttons", &effect->answer_buttons);
    effect->looked_up = g_strdup(rv_json_text(value, "looked_up"));
    effect->title = g_strdup(rv_json_text(value, "title"));
    effect->checks = json_is_true(json_object_get(value, "checks"));
    effect->warns = json_is_true(json_object_get(value, "warns"));
    effect->change = rv_parser_name(parser, change, RV_NAMES(RV_CHANGE_NAMES));
    rv_parser_strv(parser, rv_parser_list(parser, value, "appears"), &effect->appears);
    rv_parser_strv(parser, rv_parser_list(parser, value, "vanishes"), &effect->vanishes);
    rv_parser_strv(parser, rv_parser_list(parser, value, "shows"), &effect->shows);
    rv_parser_strv(parser, rv_parser_list(parser, value, "clears"), &effect->clears);
}

static void read_reading(RvParser *parser, json_t *edge, RvReadingOut *reading)
{
    const char *name = "";
    const char *before = NULL;
    const char *after = NULL;
    const char *label = NULL;
    int words = 0;
    rv_parser_unpack(parser, edge, "{ss s?s s?s s?s s?i s?b s?b}", "into", &name, "before", &before,
                     "after", &after, "label", &label, "words", &words, "fresh", &reading->is_fresh,
                     "gives_sub_rows", &reading->gives_sub_rows);
    reading->name = g_strdup(name);
    reading->value = (RvReadout){ g_strdup(before), g_strdup(after), g_strdup(label), words };
    rv_parser_strv(parser, rv_parser_list(parser, edge, "headings"), &reading->headings);
    if (words < 0 || words > MOST_WORDS || !(before || after || label || reading->headings[0]))
        rv_parser_note(parser, "a step does not say what to read");
}

static void read_guard(RvParser *parser, json_t *edge, RvStep *step)
{
    const char *column = NULL;
    const char *occasion = NULL;
    const char *repeat = NULL;
    rv_parser_unpack(parser, edge, "{s?s s?s s?s}", "when", &column, "occasion", &occasion,
                     "repeat", &repeat);
    step->guard.column = g_strdup(column);
    step->guard.occasion = rv_parser_name(parser, occasion, RV_NAMES(RV_OCCASION_NAMES));
    step->repeat = rv_parser_name(parser, repeat, RV_NAMES(RV_REPEAT_NAMES));
    rv_parser_strv(parser, rv_parser_list(parser, edge, "is"), &step->guard.values);
    rv_parser_strv(parser, rv_parser_list(parser, edge, "screen"), &step->guard.screen);
}

static void read_details(RvParser *parser, json_t *edge, RvStep *step)
{
    const char *word = NULL;
    const char *label = NULL;
    json_t *part = NULL;
    int ticked = -1;
    switch (step->action) {
    case RV_ACTION_CLICK:
    case RV_ACTION_DRAG:
        rv_parser_unpack(parser, edge, "{ss si s?b}", "button", &word, "times", &step->times,
                         "ticked", &ticked);
        step->ticking = ticked < 0 ? RV_TICKING_NONE : ticked ? RV_TICKING_ON : RV_TICKING_OFF;
        part = rv_parser_list(parser, edge, "modifiers");
        step->button = rv_parser_name(parser, word, RV_NAMES(RV_BUTTON_NAMES));
        for (size_t i = 0; i < json_array_size(part); i++)
            if (rv_parser_unpack(parser, json_array_get(part, i), "s", &word))
                step->modifiers |= 1U << rv_parser_name(parser, word, RV_NAMES(RV_MODIFIER_NAMES));
        break;
    case RV_ACTION_SCROLL:
        rv_parser_unpack(parser, edge, "{s[ii!]}", "notches", &step->notches_x, &step->notches_y);
        break;
    case RV_ACTION_KEY:
        rv_parser_unpack(parser, edge, "{ss}", "chord", &word);
        step->chord = g_strdup(word);
        break;
    case RV_ACTION_TYPE:
        rv_parser_unpack(parser, edge, "{so ss s?b s?b s?b s?s}", "text", &part, "shown", &word,
                         "capitals", &step->typing.capitals, "replaces", &step->typing.replaces,
                         "in_cell", &step->typing.in_cell, "field_label", &label);
        step->typing.text = read_key(parser, part);
        step->typing.shown = rv_parser_name(parser, word, RV_NAMES(RV_SHOWN_NAMES));
        step->typing.label = g_strdup(label);
        break;
    case RV_ACTION_READ:
        read_reading(parser, edge, &step->reading);
        break;
    case RV_ACTION_HOVER:
        break;
    default:
        rv_parser_question(parser, edge, step);
    }
}

static gboolean is_within(int number, int limit)
{
    return number >= -limit && number <= limit;
}

void rv_parser_step(RvParser *parser, json_t *edge, RvWorkflow *workflow)
{
    const char *id = NULL;
    const char *from = NULL;
    const char *to = NULL;
    const char *action = NULL;
    if (!rv_parser_unpack(parser, edge, "{ss ss ss ss}", "id", &id, "from", &from, "to", &to,
                          "action", &action))
        return;
    RvStep *step =
        rv_workflow_add_step(workflow, rv_parser_name(parser, action, RV_NAMES(RV_ACTION_NAMES)));
    g_free(step->id);
    step->id = g_strdup(id);
    step->from = g_strdup(from);
    step->to = g_strdup(to);
    read_guard(parser, edge, step);
    rv_parser_unpack(parser, edge, "{sb s?i s?b}", "possible_write", &step->possible_write,
                     "usual_ms", &step->usual_ms, "looks_for_twins", &step->looks_for_twins);
    rv_parser_strv(parser, rv_parser_list(parser, edge, "rereads"), &step->rereads);
    rv_parser_strv(parser, rv_parser_list(parser, edge, "checks"), &step->checks);
    read_details(parser, edge, step);
    step->target = read_target(parser, json_object_get(edge, "target"));
    step->destination = read_target(parser, json_object_get(edge, "destination"));
    read_effect(parser, json_object_get(edge, "effect"), &step->effect);

    gboolean points = rv_action_points(step->action);
    if (points != (step->target != NULL) || step->usual_ms < 0 ||
        (step->question && step->possible_write) ||
        (step->action == RV_ACTION_DRAG) != (step->destination != NULL) || step->times < 1 ||
        step->times > RV_MOST_CLICKS || !is_within(step->notches_x, MOST_NOTCHES) ||
        !is_within(step->notches_y, MOST_NOTCHES))
        rv_parser_note(parser, "a step does not fit its action");
}
