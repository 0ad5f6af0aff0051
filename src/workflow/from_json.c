/* from_json.c: reads the stored form. */
#include "workflow/parser.h"

static RvWorkflow *read_document(RvParser *parser, json_t *document);

static void read_variable(RvParser *parser, json_t *item, RvWorkflow *workflow)
{
    const char *name = NULL;
    const char *type = NULL;
    const char *as_shown = NULL;
    const char *notation = NULL;
    if (!rv_parser_unpack(parser, item, "{ss s?s s?s s?s}", "name", &name, "type", &type,
                          "as_shown", &as_shown, "notation", &notation))
        return;
    RvVariable *variable = rv_workflow_add_variable(workflow, name);
    variable->type = rv_parser_name(parser, type, RV_NAMES(RV_TYPE_NAMES));
    variable->as_shown = g_strdup(as_shown);
    variable->notation = g_strdup(notation);
    rv_parser_unpack(parser, item, "{s?b s?b s?b s?b}", "vault", &variable->is_in_vault,
                     "may_be_month_first", &variable->may_be_month_first, "converted",
                     &variable->is_converted, "read", &variable->is_read);
    rv_parser_strv(parser, rv_parser_list(parser, item, "choices"), &variable->choices);
}

static void read_control(RvParser *parser, json_t *item, RvNode *node)
{
    const char *roles[RV_ROLE_DIALOG + 2] = { NULL };
    for (RvRole role = 0; role <= RV_ROLE_DIALOG; role++)
        roles[role] = rv_role_name(role);
    const char *role = NULL;
    const char *text = NULL;
    if (!rv_parser_unpack(parser, item, "{ss ss}", "role", &role, "text", &text))
        return;
    RvControl control = { rv_parser_name(parser, role, roles), g_strdup(text) };
    g_array_append_val(node->controls, control);
}

static void read_node(RvParser *parser, json_t *item, RvWorkflow *workflow)
{
    const char *id = NULL;
    const char *name = NULL;
    if (!rv_parser_unpack(parser, item, "{ss ss}", "id", &id, "name", &name))
        return;
    RvNode *node = rv_workflow_add_node(workflow, name);
    g_free(node->id);
    node->id = g_strdup(id);
    rv_parser_strv(parser, rv_parser_list(parser, item, "landmarks"), &node->landmarks);
    rv_parser_strv(parser, rv_parser_list(parser, item, "pictures"), &node->pictures);
    json_t *controls = rv_parser_list(parser, item, "controls");
    for (size_t i = 0; i < json_array_size(controls); i++)
        read_control(parser, json_array_get(controls, i), node);
}

static void read_error(RvParser *parser, json_t *item, RvWorkflow *workflow)
{
    const char *class = NULL;
    json_t *way_back = NULL;
    if (!rv_parser_unpack(parser, item, "{ss so}", "class", &class, "way_back", &way_back))
        return;
    RvErrorNode *node = rv_workflow_add_error(workflow, read_document(parser, way_back));
    node->is_business = rv_parser_name(parser, class, RV_NAMES(RV_CLASS_NAMES));
    rv_parser_strv(parser, rv_parser_list(parser, item, "landmarks"), &node->landmarks);
    const RvWorkflow *way = node->way_back;
    if (!node->landmarks[0] || way->errors->len + way->calls->len + way->variables->len > 0)
        rv_parser_note(parser, "an error has no text, or more than steps for its way back");
}

static void read_call(RvParser *parser, json_t *item, RvWorkflow *workflow)
{
    const char *name = NULL;
    gboolean is_opening = FALSE;
    if (rv_parser_unpack(parser, item, "{ss s?b}", "name", &name, "opening", &is_opening))
        rv_workflow_add_call(workflow, name, is_opening);
    if (workflow->calls->len > RV_MOST_CALLS)
        rv_parser_note(parser, "it calls more than 4 workflows");
}

static void read_noise(RvParser *parser, json_t *item, RvWorkflow *workflow)
{
    RvNoise noise = { 0 };
    json_int_t at_ms = 0;
    const char *reason = NULL;
    rv_parser_unpack(parser, item, "{si si sI ss}", "demonstration", &noise.demonstration,
                     "gesture", &noise.gesture, "at_ms", &at_ms, "reason", &reason);
    noise.at_ms = at_ms;
    noise.reason = rv_parser_name(parser, reason, RV_NAMES(RV_NOISE_NAMES));
    g_array_append_val(workflow->noise, noise);
}

static void read_note(RvParser *parser, json_t *item, RvWorkflow *workflow)
{
    const char *text = NULL;
    if (rv_parser_unpack(parser, item, "s", &text))
        g_ptr_array_add(workflow->notes, g_strdup(text));
}

static RvWorkflow *read_document(RvParser *parser, json_t *document)
{
    static const struct {
        const char *name;
        void (*read)(RvParser *parser, json_t *item, RvWorkflow *workflow);
    } lists[] = { { "variables", read_variable }, { "nodes", read_node },
                  { "edges", rv_parser_step },    { "errors", read_error },
                  { "calls", read_call },         { "noise", read_noise },
                  { "notes", read_note } };
    json_int_t format = 0;
    const char *name = "";
    const char *row_key = NULL;
    int demonstrations = 0;
    rv_parser_unpack(parser, document, "{sI ss si s?s}", "format", &format, "name", &name,
                     "demonstrations", &demonstrations, "row_key", &row_key);
    RvWorkflow *workflow = rv_workflow_new(name);
    workflow->demonstrations = demonstrations;
    workflow->row_key = g_strdup(row_key);
    rv_parser_strv(parser, rv_parser_list(parser, document, "business_key"),
                   &workflow->business_key);
    for (gsize n = 0; n < G_N_ELEMENTS(lists); n++) {
        json_t *list = rv_parser_list(parser, document, lists[n].name);
        for (size_t i = 0; i < json_array_size(list); i++)
            lists[n].read(parser, json_array_get(list, i), workflow);
    }
    const char *fault = parser->fault ? NULL : rv_workflow_find_fault(workflow);
    if (fault)
        rv_parser_note(parser, fault);
    if (!parser->fault)
        rv_parser_mark_asked(workflow);
    return workflow;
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
    RvParser parser = { NULL };
    g_autoptr(RvWorkflow) workflow = read_document(&parser, document);
    g_autofree char *fault = parser.fault;
    if (!fault)
        return g_steal_pointer(&workflow);
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                "The workflow is damaged: %s. Build it again from its demonstrations.", fault);
    return NULL;
}
