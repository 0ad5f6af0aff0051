/* A request to the server, as libsoup hands it over: its path, headers, query and body. */
#include "fleet/fleet.h"
#include "fuzz.h"
#include "server/gate.h"
#include "server/routes.h"

enum { MOST = 1000, WIDTH = 64, HEIGHT = 48 };

/* A route's path, with its holes filled, leads back to it. */
static void check_path(const char *method, const char *path)
{
    g_autoptr(GString) allowed = g_string_new(NULL);
    g_auto(GStrv) holes = NULL;
    const RvRoute *route = rv_route_find(method, path, &holes, allowed);
    if (!route)
        return;
    g_assert_cmpstr(route->method, ==, method);
    g_autoptr(GString) written = g_string_new(route->path);
    for (char **hole = holes; *hole; hole++) {
        assert_text(*hole);
        g_autofree char *escaped = g_uri_escape_string(*hole, NULL, FALSE);
        g_assert_cmpuint(g_string_replace(written, "*", escaped, 1), ==, 1);
    }
    g_auto(GStrv) again = NULL;
    g_assert_true(rv_route_find(method, written->str, &again, allowed) == route);
    g_assert_cmpstrv(again, holes);
}

static void check_headers(json_t *headers)
{
    g_autoptr(SoupServerMessage) message = g_object_new(SOUP_TYPE_SERVER_MESSAGE, NULL);
    for (const char *const *name = RV_NAMES("Host", "Origin", "Authorization"); *name; name++) {
        const char *value = rv_json_text(headers, *name);
        if (value && !strpbrk(value, "\r\n"))
            soup_message_headers_append(soup_server_message_get_request_headers(message), *name,
                                        value);
    }
    g_autofree char *token = rv_gate_read_token(message);
    g_assert_true(!token || g_str_has_suffix(rv_json_text(headers, "Authorization"), token));
    if (!rv_gate_is_own_origin(message, FALSE))
        return;
    g_autofree char *host = g_ascii_strdown(rv_json_text(headers, "Host"), -1);
    host[*host == '[' ? strcspn(host, "]") + 1 : strcspn(host, ":")] = '\0';
    g_assert_true(g_strv_contains(RV_NAMES("localhost", "[::1]"), host) ||
                  (g_str_has_prefix(host, "127.") && !host[strspn(host, "0123456789.")]));
}

static void check_box(json_t *given)
{
    static const guint8 black[WIDTH * HEIGHT * RV_PIXEL_BYTES];
    g_autoptr(GBytes) pixels = g_bytes_new_static(black, sizeof black);
    g_autoptr(RvFrame) frame = rv_frame_new(pixels, WIDTH, HEIGHT, (RvDesktopPoint){ 0 });
    g_autoptr(GError) error = NULL;
    RvBox box;
    gboolean is_read = rv_read_canvas_box(given, frame, &box, &error);
    if (check_outcome(is_read, error))
        g_assert_true(MIN(box.x, box.y) >= 0 && MIN(box.width, box.height) > 0 &&
                      box.x + box.width <= WIDTH && box.y + box.height <= HEIGHT);
}

static void check_fields(const RvExchange *exchange)
{
    const char *text = "";
    int number = 1, choice = 0;
    gboolean flag = FALSE;
    json_t *box = NULL, *list = NULL;
    const RvField fields[] = { { "text", &text },
                               { "number", .number = &number, .least = 1, .most = MOST },
                               { "choice", .choice = &choice, .words = RV_NAMES("yes", "no") },
                               { "flag", .flag = &flag },
                               { "box", .object = &box },
                               { "list", .list = &list },
                               { NULL } };
    g_autoptr(GError) error = NULL;
    gboolean is_read = rv_exchange_read(exchange, fields, &error);
    if (!check_outcome(is_read, error))
        return;
    assert_text(text);
    g_assert_true(number >= 1 && number <= MOST);
    g_assert_true(!list || json_is_array(list));
    if (box)
        check_box(box);
}

static void check_terms(const json_t *given)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) terms = rv_terms_from(given, &error);
    if (!check_outcome(terms != NULL, error))
        return;
    g_assert_cmpint(ABS(json_integer_value(json_object_get(terms, "priority"))), <=,
                    RV_MOST_PRIORITY);
    RvWindowOfTime window;
    g_assert_true(rv_terms_find_window(terms, time(NULL), &window, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(json_t) request = as_json(data, size);
    const char *method = rv_json_text(request, "method"), *path = rv_json_text(request, "path");
    const char *query = rv_json_text(request, "query");
    json_t *body = json_object_get(request, "body");
    if (method && path)
        check_path(method, path);
    if (json_object_get(request, "headers"))
        check_headers(json_object_get(request, "headers"));
    g_autoptr(GHashTable) asked = query ? soup_form_decode(query) : NULL;
    check_fields(&(RvExchange){ .query = asked, .json = body });
    if (body)
        check_terms(body);
    return 0;
}
