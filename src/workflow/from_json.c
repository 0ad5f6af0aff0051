/* from_json.c: reads the stored form. A reader that meets a fault notes the first one and goes on
 * with a harmless value, so that only the end has to check. */
#include "workflow/format.h"

#include <stdarg.h>

enum { MOST_CLICKS = 3, MOST_NOTCHES = 10000 };

typedef struct {
    char *fault;
} Reader;

static void note(Reader *reader, const char *fault)
{
    if (!reader->fault)
        reader->fault = g_strdup(fault);
}

static gboolean unpack(Reader *reader, json_t *value, const char *shape, ...)
{
    json_error_t problem;
    va_list arguments;
    va_start(arguments, shape);
    gboolean fits = json_vunpack_ex(value, &problem, 0, shape, arguments) == 0;
    va_end(arguments);
    if (!fits)
        note(reader, problem.text);
    return fits;
}

static int read_name(Reader *reader, const char *name, const char *const *names)
{
    for (int i = 0; name && names[i]; i++)
        if (g_str_equal(name, names[i]))
            return i;
    if (name)
        note(reader, "it uses a word that this program does not know");
    return 0;
}

static RvBox read_box(Reader *reader, json_t *value)
{
    RvBox box = { 0 };
    if (value && unpack(reader, value, "[iiii!]", &box.x, &box.y, &box.width, &box.height)) {
        RvBox possible = rv_box_grow((RvBox){ 0 }, RV_FRAME_MAX_SIDE, RV_FRAME_MAX_SIDE);
        if (rv_box_is_empty(box) || MAX(box.width, box.height) > RV_FRAME_MAX_SIDE ||
            !rv_box_contains(possible, (RvFramePoint){ box.x, box.y }))
            note(reader, "a box fits no screen");
    }
    return box;
}

/* A list that is left out is empty. */
static json_t *list_in(Reader *reader, json_t *object, const char *name)
{
    json_t *list = json_object_get(object, name);
    if (list && !json_is_array(list))
        note(reader, "something that should be a list is not");
    return list;
}

static void read_strv(Reader *reader, json_t *list, GStrv *texts)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    const char *text = NULL;
    for (size_t i = 0; i < json_array_size(list); i++)
        if (unpack(reader, json_array_get(list, i), "s", &text))
            g_strv_builder_add(builder, text);
    g_strfreev(*texts);
    *texts = g_strv_builder_end(builder);
}

static RvAnchor read_anchor(Reader *reader, json_t *value)
{
    const char *text = NULL;
    json_t *box = NULL;
    int contrast = 0;
    if (value)
        unpack(reader, value, "{s?s so si}", "text", &text, "box", &box, "contrast", &contrast);
    return (RvAnchor){ g_strdup(text), read_box(reader, box), contrast };
}

static RvKey read_key(Reader *reader, json_t *value)
{
    const char *pattern = "";
    json_t *box = NULL;
    RvKey key = { 0 };
    unpack(reader, value, "{ss s?b s?b s?o}", "pattern", &pattern, "open_start", &key.open_start,
           "open_end", &key.open_end, "box", &box);
    key.pattern = g_strdup(pattern);
    key.box = read_box(reader, box);
    return key;
}

static RvFrame *read_picture(Reader *reader, const char *base64)
{
    gsize size = 0;
    guchar *decoded = g_base64_decode(base64, &size);
    g_autoptr(GBytes) png = g_bytes_new_take(decoded, size);
    RvFrame *picture = rv_frame_from_png(png, NULL);
    if (!picture)
        note(reader, "a picture cannot be read");
    return picture;
}

static RvTarget *read_target(Reader *reader, json_t *value)
{
    const char *kind = NULL;
    const char *picture = NULL;
    int text_height = 0;
    if (!value || !unpack(reader, value, "{ss si s?s}", "kind", &kind, "text_height", &text_height,
                          "picture", &picture))
        return NULL;
    RvTarget *target = rv_target_new(read_name(reader, kind, RV_NAMES(RV_TARGET_NAMES)));
    target->text_height = text_height;
    target->is_alone = json_is_true(json_object_get(value, "alone"));
    target->any_column = json_is_true(json_object_get(value, "any_column"));
    target->own = read_anchor(reader, json_object_get(value, "own"));
    target->label = read_anchor(reader, json_object_get(value, "label"));
    target->field = read_box(reader, json_object_get(value, "field"));
    target->picture = picture ? read_picture(reader, picture) : NULL;
    json_t *keys = list_in(reader, value, "keys");
    for (size_t i = 0; i < json_array_size(keys); i++) {
        RvKey key = read_key(reader, json_array_get(keys, i));
        g_array_append_val(target->keys, key);
    }
    json_t *anchors = list_in(reader, value, "anchors");
    for (size_t i = 0; i < json_array_size(anchors); i++) {
        RvAnchor anchor = read_anchor(reader, json_array_get(anchors, i));
        g_array_append_val(target->anchors, anchor);
        if (!anchor.text)
            note(reader, "an anchor has no text");
    }
    if (text_height < 1 || text_height > RV_FRAME_MAX_SIDE ||
        (target->kind == RV_TARGET_LINE) != (target->keys->len > 0))
        note(reader, "a target is incomplete");
    return target;
}

static void read_effect(Reader *reader, json_t *value, RvEffect *effect)
{
    const char *change = NULL;
    unpack(reader, value, "{ss s?b s?b si}", "change", &change, "greys", &effect->greys, "selects",
           &effect->selects, "answer_buttons", &effect->answer_buttons);
    effect->looked_up = g_strdup(json_string_value(json_object_get(value, "looked_up")));
    effect->title = g_strdup(json_string_value(json_object_get(value, "title")));
    effect->warns = json_is_true(json_object_get(value, "warns"));
    effect->change = read_name(reader, change, RV_NAMES(RV_CHANGE_NAMES));
    read_strv(reader, list_in(reader, value, "appears"), &effect->appears);
    read_strv(reader, list_in(reader, value, "vanishes"), &effect->vanishes);
    read_strv(reader, list_in(reader, value, "shows"), &effect->shows);
    read_strv(reader, list_in(reader, value, "clears"), &effect->clears);
}

static void read_details(Reader *reader, json_t *edge, RvStep *step)
{
    const char *word = NULL;
    const char *label = NULL;
    json_t *part = NULL;
    int ticked = -1;
    switch (step->action) {
    case RV_ACTION_CLICK:
    case RV_ACTION_DRAG:
        unpack(reader, edge, "{ss si s?b}", "button", &word, "times", &step->times, "ticked",
               &ticked);
        step->ticking = ticked < 0 ? RV_TICKING_NONE : ticked ? RV_TICKING_ON : RV_TICKING_OFF;
        part = list_in(reader, edge, "modifiers");
        step->button = read_name(reader, word, RV_NAMES(RV_BUTTON_NAMES));
        for (size_t i = 0; i < json_array_size(part); i++)
            if (unpack(reader, json_array_get(part, i), "s", &word))
                step->modifiers |= 1U << read_name(reader, word, RV_NAMES(RV_MODIFIER_NAMES));
        break;
    case RV_ACTION_SCROLL:
        unpack(reader, edge, "{s[ii!]}", "notches", &step->notches_x, &step->notches_y);
        break;
    case RV_ACTION_KEY:
        unpack(reader, edge, "{ss}", "chord", &word);
        step->chord = g_strdup(word);
        break;
    case RV_ACTION_TYPE:
        unpack(reader, edge, "{so ss s?b s?b s?s}", "text", &part, "shown", &word, "capitals",
               &step->typing.capitals, "replaces", &step->typing.replaces, "field_label", &label);
        step->typing.text = read_key(reader, part);
        step->typing.shown = read_name(reader, word, RV_NAMES(RV_SHOWN_NAMES));
        step->typing.label = g_strdup(label);
        break;
    case RV_ACTION_HOVER:
        break;
    }
}

static gboolean is_within(int number, int limit)
{
    return number >= -limit && number <= limit;
}

static void read_step(Reader *reader, json_t *edge, RvWorkflow *workflow)
{
    const char *id = NULL;
    const char *from = NULL;
    const char *to = NULL;
    const char *action = NULL;
    const char *when = NULL;
    if (!unpack(reader, edge, "{ss ss ss ss s?s}", "id", &id, "from", &from, "to", &to, "action",
                &action, "when", &when))
        return;
    RvStep *step =
        rv_workflow_add_step(workflow, read_name(reader, action, RV_NAMES(RV_ACTION_NAMES)));
    g_free(step->id);
    step->id = g_strdup(id);
    step->from = g_strdup(from);
    step->to = g_strdup(to);
    step->when = g_strdup(when);
    unpack(reader, edge, "{sb s?b}", "possible_write", &step->possible_write, "optional",
           &step->optional);
    read_strv(reader, list_in(reader, edge, "rereads"), &step->rereads);
    read_details(reader, edge, step);
    step->target = read_target(reader, json_object_get(edge, "target"));
    step->destination = read_target(reader, json_object_get(edge, "destination"));
    read_effect(reader, json_object_get(edge, "effect"), &step->effect);

    gboolean points = step->action != RV_ACTION_KEY && step->action != RV_ACTION_TYPE;
    if (points != (step->target != NULL) || (step->optional && !points) ||
        (step->action == RV_ACTION_DRAG) != (step->destination != NULL) || step->times < 1 ||
        step->times > MOST_CLICKS || !is_within(step->notches_x, MOST_NOTCHES) ||
        !is_within(step->notches_y, MOST_NOTCHES))
        note(reader, "a step does not fit its action");
}

static void read_lists(Reader *reader, json_t *document, RvWorkflow *workflow)
{
    size_t i = 0;
    json_t *item = NULL;
    const char *name = NULL;
    json_array_foreach(list_in(reader, document, "variables"), i, item) {
        const char *as_shown = NULL;
        if (unpack(reader, item, "{ss s?s}", "name", &name, "as_shown", &as_shown))
            rv_workflow_add_variable(workflow, name)->as_shown = g_strdup(as_shown);
    }
    json_array_foreach(list_in(reader, document, "nodes"), i, item) {
        const char *id = NULL;
        if (!unpack(reader, item, "{ss ss}", "id", &id, "name", &name))
            continue;
        RvNode *node = rv_workflow_add_node(workflow, name);
        g_free(node->id);
        node->id = g_strdup(id);
        read_strv(reader, list_in(reader, item, "landmarks"), &node->landmarks);
        read_strv(reader, list_in(reader, item, "pictures"), &node->pictures);
    }
    json_array_foreach(list_in(reader, document, "edges"), i, item)
        read_step(reader, item, workflow);
    json_array_foreach(list_in(reader, document, "notes"), i, item)
        if (unpack(reader, item, "s", &name))
            g_ptr_array_add(workflow->notes, g_strdup(name));
    if (workflow->nodes->len == 0 || workflow->steps->len == 0)
        note(reader, "it has no screen or no step");
}

RvWorkflow *rv_workflow_from_json(json_t *document, GError **error)
{
    json_int_t format = json_integer_value(json_object_get(document, "format"));
    if (format > RV_WORKFLOW_FORMAT) {
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                    "The workflow was built by a newer rpav (format %" JSON_INTEGER_FORMAT
                    "). Upgrade rpav to use it.",
                    format);
        return NULL;
    }
    Reader reader = { NULL };
    const char *name = "";
    int demonstrations = 0;
    unpack(&reader, document, "{sI ss si}", "format", &format, "name", &name, "demonstrations",
           &demonstrations);
    g_autoptr(RvWorkflow) workflow = rv_workflow_new(name);
    workflow->demonstrations = demonstrations;
    read_lists(&reader, document, workflow);
    g_autofree char *fault = reader.fault;
    if (!fault)
        return g_steal_pointer(&workflow);
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                "The workflow is damaged: %s. Build it again from its demonstrations.", fault);
    return NULL;
}
