#include "base/json.h"

static gboolean is_deeper_than(json_t *value, int depth)
{
    if (!json_is_array(value) && !json_is_object(value))
        return FALSE;
    gboolean is_deeper = depth == 0;
    for (size_t i = 0; i < json_array_size(value) && !is_deeper; i++)
        is_deeper = is_deeper_than(json_array_get(value, i), depth - 1);
    for (void *member = json_object_iter(value); member && !is_deeper;
         member = json_object_iter_next(value, member))
        is_deeper = is_deeper_than(json_object_iter_value(member), depth - 1);
    return is_deeper;
}

json_t *rv_json_parse(const char *text, gsize size, int deepest, char **fault)
{
    json_error_t problem;
    g_autoptr(json_t) document = json_loadb(text, size, JSON_REJECT_DUPLICATES, &problem);
    if (document ? is_deeper_than(document, deepest)
                 : json_error_code(&problem) == json_error_stack_overflow)
        *fault = g_strdup_printf("is nested more than %d deep", deepest);
    else if (!document) /* the parser's own words would quote it */
        *fault = g_strdup_printf("is damaged: it is not JSON at line %d, column %d", problem.line,
                                 problem.column);
    else
        return g_steal_pointer(&document);
    return NULL;
}

json_t *rv_json_from_texts(const char *const *texts)
{
    json_t *list = json_array();
    for (; *texts; texts++)
        json_array_append_new(list, json_string(*texts));
    return list;
}
