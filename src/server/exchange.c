#include "server/exchange.h"

#include <gio/gio.h>
#include <math.h>
#include <string.h>

gboolean rv_refuse(GError **error, RvError code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(RV_ERROR, (int)code, format, arguments));
    va_end(arguments);
    return FALSE;
}

static json_t *from_query(const RvField *field, const char *text)
{
    gint64 number = 0;
    if (field->number && g_ascii_string_to_signed(text, 10, G_MININT, G_MAXINT, &number, NULL))
        return json_integer(number);
    return g_utf8_validate(text, -1, NULL) ? json_string(text) : json_null();
}

static gboolean read_number(const RvField *field, const json_t *value, GError **error)
{
    double number = json_number_value(value);
    if (!json_is_number(value) || number != floor(number) || number < field->least ||
        number > field->most)
        return rv_refuse(error, RV_ERROR_BAD_INPUT, "\"%s\" must be a whole number from %d to %d.",
                         field->name, field->least, field->most);
    *field->number = (int)number;
    return TRUE;
}

static gboolean read_choice(const RvField *field, const json_t *value, GError **error)
{
    for (int i = 0; field->words[i]; i++) {
        if (g_strcmp0(json_string_value(value), field->words[i]) == 0) {
            *field->choice = i;
            return TRUE;
        }
    }
    g_autofree char *words = g_strjoinv("\", \"", (GStrv)field->words);
    return rv_refuse(error, RV_ERROR_BAD_INPUT, "\"%s\" must be one of \"%s\".", field->name,
                     words);
}

static gboolean read_field(const RvField *field, json_t *value, const char *text, GError **error)
{
    if (field->number || field->choice)
        return (field->number ? read_number : read_choice)(field, value, error);
    if (field->text && json_is_string(value))
        *field->text = text;
    else if (field->flag && json_is_boolean(value))
        *field->flag = json_is_true(value);
    else if (field->object && json_is_object(value))
        *field->object = value;
    else if (field->list && json_is_array(value))
        *field->list = value;
    else
        return rv_refuse(error, RV_ERROR_BAD_INPUT, "\"%s\" must be %s.", field->name,
                         field->text     ? "a text"
                         : field->flag   ? "true or false"
                         : field->object ? "an object"
                                         : "a list");
    return TRUE;
}

gboolean rv_exchange_read(const RvExchange *exchange, const RvField *fields, GError **error)
{
    for (const RvField *field = fields; field->name; field++) {
        const char *asked = !exchange->json && exchange->query
                                ? g_hash_table_lookup(exchange->query, field->name)
                                : NULL;
        g_autoptr(json_t) value = asked ? from_query(field, asked)
                                        : json_incref(json_object_get(exchange->json, field->name));
        if (!value && field->is_needed)
            return rv_refuse(error, RV_ERROR_BAD_INPUT, "\"%s\" is missing.", field->name);
        if (value && !read_field(field, value, asked ? asked : json_string_value(value), error))
            return FALSE;
    }
    return TRUE;
}

gboolean rv_read_canvas_box(json_t *given, const RvFrame *frame, RvBox *box, GError **error)
{
    static const double OVERSHOOT = 1; /* pixels: a scaled canvas rounds past its edge */
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;
    if (json_unpack(given, "{sF sF sF sF}", "x", &x, "y", &y, "width", &width, "height", &height) !=
        0)
        return rv_refuse(error, RV_ERROR_BAD_INPUT,
                         "\"boundingBox\" needs four numbers: x, y, width and height.");
    RvBox bounds = rv_frame_bounds(frame);
    if (x < -OVERSHOOT || y < -OVERSHOOT || width <= 0 || height <= 0 ||
        x + width > bounds.width + OVERSHOOT || y + height > bounds.height + OVERSHOOT)
        return rv_refuse(error, RV_ERROR_BAD_INPUT,
                         "The box is empty, or not inside the picture, which is %d by %d pixels.",
                         bounds.width, bounds.height);
    RvBox rounded = { (int)lround(x), (int)lround(y), (int)(lround(x + width) - lround(x)),
                      (int)(lround(y + height) - lround(y)) };
    *box = rv_box_intersect(rounded, bounds);
    return !rv_box_is_empty(*box) ||
           rv_refuse(error, RV_ERROR_BAD_INPUT, "The box holds no whole pixel. Draw it larger.");
}

gboolean rv_answer(RvExchange *exchange, json_t *members)
{
    enum { FLOAT_DIGITS = 9 }; /* a vector's numbers come back the same */
    if (!members)
        return FALSE;
    g_autoptr(json_t) all = json_pack("{sb}", "success", TRUE);
    json_object_update_new(all, members);
    char *text = json_dumps(all, JSON_COMPACT | JSON_REAL_PRECISION(FLOAT_DIGITS));
    return rv_answer_bytes(exchange, "application/json", g_bytes_new_take(text, strlen(text)));
}

gboolean rv_answer_bytes(RvExchange *exchange, const char *type, GBytes *bytes)
{
    exchange->type = type;
    exchange->answer = bytes;
    return bytes != NULL;
}

json_t *rv_json_base64(GBytes *bytes)
{
    g_autofree char *text = g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_bytes_unref(bytes);
    return json_string_nocheck(text);
}

GBytes *rv_resource(const char *path)
{
    g_autofree char *whole = g_strconcat("/rpav/", path, NULL);
    return g_resources_lookup_data(whole, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}
