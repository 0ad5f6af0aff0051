#include "screen/spec.h"

#include "screen/far/local.h"

#include <string.h>

typedef struct {
    const char *scheme;
    RvDesktopOpener *open; /* NULL for an agent, which dials in and so has no user and no port */
    int port;
} Kind;

static const Kind kinds[] = {
    { "agent" },
    { "vnc", rv_vnc_open, RV_VNC_PORT },
    { "rdp", rv_rdp_open, RV_RDP_PORT },
};

static gboolean refuse(GError **error, const char *message)
{
    g_set_error_literal(error, RV_ERROR, RV_ERROR_USAGE, message);
    return FALSE;
}

static gboolean refuse_kind(GError **error)
{
    return refuse(error, "This kind of screen is not known. --screen takes x11, agent://NAME, "
                         "vnc://HOST:PORT or rdp://USER@HOST:PORT.");
}

static gboolean take_region(GHashTable *options, RvBox *region, GError **error)
{
    const char *text = g_hash_table_lookup(options, "region");
    g_auto(GStrv) parts = g_strsplit(text ? text : "", ",", -1);
    int *numbers[] = { &region->x, &region->y, &region->width, &region->height };
    gboolean is_sound = g_strv_length(parts) == G_N_ELEMENTS(numbers);
    for (gsize i = 0; is_sound && i < G_N_ELEMENTS(numbers); i++) {
        gint64 number = 0;
        is_sound = g_ascii_string_to_signed(g_strstrip(parts[i]), 10,
                                            i < 2 ? -RV_FRAME_MAX_SIDE : RV_WIRE_LEAST_SIDE,
                                            RV_FRAME_MAX_SIDE, &number, NULL);
        *numbers[i] = (int)number;
    }
    return !g_hash_table_remove(options, "region") || is_sound ||
           refuse(error, "A region is X,Y,WIDTH,HEIGHT, in pixels, and at least 200 by 200.");
}

static gboolean take_keying(GHashTable *options, RvKeying *keying, GError **error)
{
    const char *text = g_hash_table_lookup(options, "keys");
    *keying = !text                                        ? RV_KEYING_USUAL
              : g_ascii_strcasecmp(text, "unicode") == 0   ? RV_KEYING_UNICODE
              : g_ascii_strcasecmp(text, "scancodes") == 0 ? RV_KEYING_SCAN_CODES
                                                           : RV_KEYING_USUAL;
    return !g_hash_table_remove(options, "keys") || *keying != RV_KEYING_USUAL ||
           refuse(error, "The option \"keys\" takes unicode or scancodes.");
}

char *rv_spec_name_agent(const char *name)
{
    g_autofree char *folded = g_ascii_strdown(name, -1);
    g_autofree char *subject = g_strconcat("agent://", folded, NULL);
    return rv_local_name(subject);
}

/* Screens share a link only if they would have opened the same. */
static char *name_hub(const RvFarAddress *far)
{
    g_autoptr(GString) subject = g_string_new(far->lease);
    g_autoptr(GList) names =
        g_list_sort(g_hash_table_get_keys(far->options), (GCompareFunc)g_strcmp0);
    for (const GList *each = names; each; each = each->next)
        g_string_append_printf(subject, " %s=%s", (const char *)each->data,
                               (const char *)g_hash_table_lookup(far->options, each->data));
    return rv_local_name(subject->str);
}

/* NULL unless the address has all that its kind needs, and no more. */
static const Kind *find_kind(GUri *address)
{
    const char *host = g_uri_get_host(address);
    if (!host || !*host || strlen(g_uri_get_path(address)) > strlen("/") ||
        g_uri_get_fragment(address))
        return NULL;
    gboolean is_bare = !g_uri_get_user(address) && g_uri_get_port(address) < 0;
    for (const Kind *kind = kinds; kind < kinds + G_N_ELEMENTS(kinds); kind++)
        if (g_str_equal(g_uri_get_scheme(address), kind->scheme) && (kind->open || is_bare))
            return kind;
    return NULL;
}

static char *name_lease(const Kind *kind, GUri *address)
{
    const char *user = g_uri_get_user(address);
    int port = g_uri_get_port(address);
    g_autofree char *whole = g_strdup_printf("%s://%s@%s:%d", kind->scheme, user ? user : "",
                                             g_uri_get_host(address), port < 0 ? kind->port : port);
    return g_utf8_casefold(whole, -1);
}

static gboolean parse_far(const char *text, RvFarAddress *far, GError **error)
{
    GUri *address = far->address =
        g_uri_parse(text, G_URI_FLAGS_HAS_PASSWORD | G_URI_FLAGS_PARSE_RELAXED, NULL);
    if (address && g_uri_get_password(address))
        return refuse(error, "Keep the password out of the address, which other users can see. "
                             "\"rpav secret set\" puts it in the vault.");
    const Kind *kind = address ? find_kind(address) : NULL;
    if (!kind)
        return refuse_kind(error);
    if (!take_keying(far->options, &far->keying, error))
        return FALSE;
    if ((far->open = kind->open)) {
        far->lease = name_lease(kind, address);
        far->name = name_hub(far);
    } else {
        far->name = rv_spec_name_agent(g_uri_get_host(address));
        far->lease = g_strconcat(far->name, " lease", NULL);
    }
    return TRUE;
}

gboolean rv_spec_parse(const char *text, RvSpec *spec, GError **error)
{
    static const char named[] = "x11:";
    g_auto(GStrv) parts = g_strsplit(text, "?", 2);
    if (!parts[0] || !g_utf8_validate(text, -1, NULL))
        return refuse_kind(error);
    const char *place = g_strstrip(parts[0]);
    GHashTable *options = spec->far.options = g_uri_parse_params(
        parts[1] ? g_strstrip(parts[1]) : "", -1, "&", G_URI_PARAMS_CASE_INSENSITIVE, NULL);
    if (!options)
        return refuse(error, "A screen's options are written ?NAME=VALUE&NAME=VALUE.");
    gboolean is_named = g_str_has_prefix(place, named);
    spec->display = is_named ? g_strdup(place + strlen(named)) : NULL;
    if (!take_region(options, &spec->region, error) ||
        (!is_named && !g_str_equal(place, "x11") && !parse_far(place, &spec->far, error)))
        return FALSE;
    return spec->far.open || g_hash_table_size(options) == 0 ||
           refuse(error,
                  "That option is not known. x11 takes \"region\", and an agent also \"keys\".");
}

void rv_spec_clear(RvSpec *spec)
{
    g_free(spec->display);
    rv_far_address_clear(&spec->far);
}
