#include "workflow/parser.h"

#include <stdarg.h>

void rv_parser_note(RvParser *parser, const char *fault)
{
    if (!parser->fault)
        parser->fault = g_strdup(fault);
}

gboolean rv_parser_unpack(RvParser *parser, json_t *value, const char *shape, ...)
{
    json_error_t problem;
    va_list arguments;
    va_start(arguments, shape);
    gboolean fits = json_vunpack_ex(value, &problem, 0, shape, arguments) == 0;
    va_end(arguments);
    if (!fits)
        rv_parser_note(parser, problem.text);
    return fits;
}

int rv_parser_name(RvParser *parser, const char *name, const char *const *names)
{
    for (int i = 0; name && names[i]; i++)
        if (g_str_equal(name, names[i]))
            return i;
    if (name)
        rv_parser_note(parser, "it uses a word that this program does not know");
    return 0;
}

json_t *rv_parser_list(RvParser *parser, json_t *object, const char *name)
{
    json_t *list = json_object_get(object, name);
    if (list && !json_is_array(list))
        rv_parser_note(parser, "something that should be a list is not");
    return list;
}

void rv_parser_strv(RvParser *parser, json_t *list, GStrv *texts)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    const char *text = NULL;
    for (size_t i = 0; i < json_array_size(list); i++)
        if (rv_parser_unpack(parser, json_array_get(list, i), "s", &text))
            g_strv_builder_add(builder, text);
    rv_texts_replace(texts, g_strv_builder_end(builder));
}
