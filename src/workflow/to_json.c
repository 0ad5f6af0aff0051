/* to_json.c: writes the stored form. */
#include "workflow/format.h"

static json_t *write_box(RvBox box)
{
    return rv_box_is_empty(box) ? NULL : rv_box_to_json(box);
}

/* NULL, which leaves the member out, for an empty list. */
static json_t *write_texts(const char *const *texts, guint count)
{
    json_t *list = count > 0 ? json_array() : NULL;
    for (guint i = 0; i < count; i++)
        json_array_append_new(list, json_string(texts[i]));
    return list;
}

static json_t *write_strv(GStrv texts)
{
    return write_texts((const char *const *)texts, g_strv_length(texts));
}

static json_t *write_flag(gboolean flag)
{
    return flag ? json_true() : NULL;
}

static json_t *write_anchor(const RvAnchor *anchor)
{
    if (rv_box_is_empty(anchor->box))
        return NULL;
    return json_pack("{ss* so si}", "text", anchor->text, "box", write_box(anchor->box), "contrast",
                     anchor->contrast);
}

static json_t *write_key(const RvKey *key)
{
    return json_pack("{ss so* so* so*}", "pattern", key->pattern, "open_start",
                     write_flag(key->open_start), "open_end", write_flag(key->open_end), "box",
                     write_box(key->box));
}

static json_t *write_picture(const RvFrame *picture)
{
    if (!picture)
        return NULL;
    g_autoptr(GBytes) png = rv_frame_to_png(picture);
    g_autofree char *text = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    return json_string(text);
}

json_t *rv_target_to_json(const RvTarget *target)
{
    if (!target)
        return NULL;
    json_t *keys = target->keys->len > 0 ? json_array() : NULL;
    for (guint i = 0; i < target->keys->len; i++)
        json_array_append_new(keys, write_key(&g_array_index(target->keys, RvKey, i)));
    json_t *anchors = json_array();
    for (guint i = 0; i < target->anchors->len; i++)
        json_array_append_new(anchors, write_anchor(&g_array_index(target->anchors, RvAnchor, i)));
    return json_pack("{ss si so* so* so* so* so* so* so* so* so so* ss*}", "kind",
                     RV_NAMES(RV_TARGET_NAMES)[target->kind], "text_height", target->text_height,
                     "own", write_anchor(&target->own), "label", write_anchor(&target->label),
                     "field", write_box(target->field), "keys", keys, "any_column",
                     write_flag(target->any_column), "drops_down", write_flag(target->drops_down),
                     "alone", write_flag(target->is_alone), "any_window",
                     write_flag(target->any_window), "anchors", anchors, "picture",
                     write_picture(target->picture), "description", target->description);
}

static json_t *write_effect(const RvEffect *effect)
{
    return json_pack("{ss so* so* so* so* so* so* so* ss* ss* so* si}", "change",
                     RV_NAMES(RV_CHANGE_NAMES)[effect->change], "appears",
                     write_strv(effect->appears), "vanishes", write_strv(effect->vanishes), "shows",
                     write_strv(effect->shows), "clears", write_strv(effect->clears), "greys",
                     write_flag(effect->greys), "selects", write_flag(effect->selects), "checks",
                     write_flag(effect->checks), "looked_up", effect->looked_up, "title",
                     effect->title, "warns", write_flag(effect->warns), "answer_buttons",
                     effect->answer_buttons);
}

static json_t *write_modifiers(guint modifiers)
{
    const char *const *names = RV_NAMES(RV_MODIFIER_NAMES);
    json_t *list = modifiers ? json_array() : NULL;
    for (guint i = 0; names[i]; i++)
        if (modifiers & (1U << i))
            json_array_append_new(list, json_string(names[i]));
    return list;
}

/* NULL for the first word, which goes without saying. */
static const char *unless_first(const char *const *names, int index)
{
    return index > 0 ? names[index] : NULL;
}

static json_t *write_count(int count)
{
    return count ? json_integer(count) : NULL;
}

static json_t *write_reading(const RvReadingOut *reading)
{
    const RvReadout *value = &reading->value;
    return json_pack("{ss ss* ss* ss* so* so* so* so*}", "into", reading->name, "before",
                     value->before, "after", value->after, "label", value->label, "words",
                     write_count(value->words), "headings", write_strv(reading->headings), "fresh",
                     write_flag(reading->is_fresh), "gives_sub_rows",
                     write_flag(reading->gives_sub_rows));
}

static json_t *write_guard(const RvStep *step)
{
    const RvGuard *guard = &step->guard;
    return json_pack(
        "{ss* so* ss* so* ss*}", "when", guard->column, "is", write_strv(guard->values), "occasion",
        unless_first(RV_NAMES(RV_OCCASION_NAMES), guard->occasion), "screen",
        write_strv(guard->screen), "repeat", unless_first(RV_NAMES(RV_REPEAT_NAMES), step->repeat));
}

static json_t *write_details(const RvStep *step)
{
    const RvTyping *typing = &step->typing;
    switch (step->action) {
    case RV_ACTION_CLICK:
    case RV_ACTION_DRAG:
        return json_pack("{ss si so* so*}", "button", RV_NAMES(RV_BUTTON_NAMES)[step->button],
                         "times", step->times, "modifiers", write_modifiers(step->modifiers),
                         "ticked",
                         step->ticking ? json_boolean(step->ticking == RV_TICKING_ON) : NULL);
    case RV_ACTION_SCROLL:
        return json_pack("{s[ii]}", "notches", step->notches_x, step->notches_y);
    case RV_ACTION_KEY:
        return json_pack("{ss}", "chord", step->chord);
    case RV_ACTION_TYPE:
        return json_pack("{so ss so* so* so* ss*}", "text", write_key(&typing->text), "shown",
                         RV_NAMES(RV_SHOWN_NAMES)[typing->shown], "capitals",
                         write_flag(typing->capitals), "replaces", write_flag(typing->replaces),
                         "in_cell", write_flag(typing->in_cell), "field_label", typing->label);
    case RV_ACTION_READ:
        return write_reading(&step->reading);
    default:
        return step->question ? rv_question_to_json(step) : json_object();
    }
}

static json_t *write_step(const RvStep *step)
{
    g_autofree char *says = rv_step_describe(step);
    json_t *edge =
        json_pack("{ss ss ss ss ss sb so* so*}", "id", step->id, "says", says, "from", step->from,
                  "to", step->to, "action", rv_action_name(step->action), "possible_write",
                  step->possible_write, "usual_ms", write_count(step->usual_ms), "looks_for_twins",
                  write_flag(step->looks_for_twins));
    json_object_update_new(edge, write_guard(step));
    json_object_update_new(edge, write_details(step));
    json_object_update_new(
        edge, json_pack("{so* so* so* so* so}", "checks", write_strv(step->checks), "rereads",
                        write_strv(step->rereads), "target", rv_target_to_json(step->target),
                        "destination", rv_target_to_json(step->destination), "effect",
                        write_effect(&step->effect)));
    return edge;
}

static json_t *write_variable(const RvVariable *variable)
{
    return json_pack("{ss ss so* ss* ss* so* so* so* so*}", "name", variable->name, "type",
                     rv_type_name(variable->type), "vault", write_flag(variable->is_in_vault),
                     "as_shown", variable->as_shown, "notation", variable->notation,
                     "may_be_month_first", write_flag(variable->may_be_month_first), "converted",
                     write_flag(variable->is_converted), "choices", write_strv(variable->choices),
                     "read", write_flag(variable->is_read));
}

static json_t *write_node(const RvNode *node)
{
    json_t *controls = node->controls->len > 0 ? json_array() : NULL;
    for (guint i = 0; i < node->controls->len; i++) {
        RvControl control = g_array_index(node->controls, RvControl, i);
        json_array_append_new(controls, json_pack("{ss ss}", "role", rv_role_name(control.role),
                                                  "text", control.text));
    }
    return json_pack("{ss ss so* so* so*}", "id", node->id, "name", node->name, "landmarks",
                     write_strv(node->landmarks), "controls", controls, "pictures",
                     write_strv(node->pictures));
}

static void add_to_list(json_t *document, const char *list, json_t *item)
{
    if (!json_object_get(document, list))
        json_object_set_new(document, list, json_array());
    json_array_append_new(json_object_get(document, list), item);
}

static json_t *add_short_lists(json_t *document, const RvWorkflow *workflow)
{
    for (guint i = 0; i < workflow->errors->len; i++) {
        const RvErrorNode *node = g_ptr_array_index(workflow->errors, i);
        add_to_list(document, "errors",
                    json_pack("{ss so so}", "class", RV_NAMES(RV_CLASS_NAMES)[node->is_business],
                              "landmarks", write_strv(node->landmarks), "way_back",
                              rv_workflow_to_json(node->way_back)));
    }
    for (guint i = 0; i < workflow->calls->len; i++) {
        const RvCall *call = g_ptr_array_index(workflow->calls, i);
        add_to_list(
            document, "calls",
            json_pack("{ss so*}", "name", call->name, "opening", write_flag(call->is_opening)));
    }
    for (guint i = 0; i < workflow->noise->len; i++) {
        const RvNoise *noise = &g_array_index(workflow->noise, RvNoise, i);
        add_to_list(document, "noise",
                    json_pack("{si si sI ss}", "demonstration", noise->demonstration, "gesture",
                              noise->gesture, "at_ms", (json_int_t)noise->at_ms, "reason",
                              RV_NAMES(RV_NOISE_NAMES)[noise->reason]));
    }
    return document;
}

json_t *rv_workflow_to_json(const RvWorkflow *workflow)
{
    json_t *variables = json_array();
    for (guint i = 0; i < workflow->variables->len; i++) {
        const RvVariable *variable = g_ptr_array_index(workflow->variables, i);
        if (!variable->is_borrowed)
            json_array_append_new(variables, write_variable(variable));
    }
    json_t *nodes = json_array();
    for (guint i = 0; i < workflow->nodes->len; i++)
        json_array_append_new(nodes, write_node(g_ptr_array_index(workflow->nodes, i)));
    json_t *edges = json_array();
    for (guint i = 0; i < workflow->steps->len; i++)
        json_array_append_new(edges, write_step(rv_workflow_get_step(workflow, i)));
    json_t *document = json_pack(
        "{si ss si ss* so* so so so so*}", "format", RV_WORKFLOW_FORMAT, "name", workflow->name,
        "demonstrations", workflow->demonstrations, "row_key", workflow->row_key, "business_key",
        write_strv(workflow->business_key), "variables", variables, "nodes", nodes, "edges", edges,
        "notes", write_texts((const char *const *)workflow->notes->pdata, workflow->notes->len));
    return add_short_lists(document, workflow);
}
