#include "screen/spec.h"

#include "screen/far/local.h"

#include <string.h>

static const struct {
    const char *scheme;
    RvDesktopOpener *open;
    int port;
} kinds[] = {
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

static gint compare_texts(gconstpointer a, gconstpointer b)
{
    return g_strcmp0(a, b);
}

/* Screens share a link only if they would have opened the same. */
static char *name_hub(const RvFarAddress *far)
{
    g_autoptr(GString) subject = g_string_new(far->lease);
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(far->options), compare_texts);
    for (const GList *each = names; each; each = each->next)
        g_string_append_printf(subject, " %s=%s", (const char *)each->data,
                               (const char *)g_hash_table_lookup(far->options, each->data));
    return rv_local_name(subject->str);
}

static gboolean parse_far(const char *text, RvFarAddress *far, GError **error)
{
    GUri *address = far->address =
        g_uri_parse(text, G_URI_FLAGS_HAS_PASSWORD | G_URI_FLAGS_PARSE_RELAXED, NULL);
    if (address && g_uri_get_password(address))
        return refuse(error, "Keep the password out of the address, which other users can see. "
                             "\"rpav secret set\" puts it in the vault.");
    const char *host = address ? g_uri_get_host(address) : NULL;
    gboolean is_whole = host && *host && strlen(g_uri_get_path(address)) <= strlen("/") &&
                        !g_uri_get_fragment(address);
    for (gsize i = 0; is_whole && i < G_N_ELEMENTS(kinds); i++) {
        if (!g_str_equal(g_uri_get_scheme(address), kinds[i].scheme))
            continue;
        const char *user = g_uri_get_user(address);
        int port = g_uri_get_port(address);
        if (!(far->open = kinds[i].open) && (user || port >= 0))
            break;
        g_autofree char *lease = g_strdup_printf("%s://%s@%s:%d", kinds[i].scheme, user ? user : "",
                                                 host, port < 0 ? kinds[i].port : port);
        if (!take_keying(far->options, &far->keying, error))
            return FALSE;
        far->lease = far->open ? g_utf8_casefold(lease, -1) : NULL;
        far->name = far->open ? name_hub(far) : rv_spec_name_agent(host);
        far->lease = far->lease ? far->lease : g_strconcat(far->name, " lease", NULL);
        return TRUE;
    }
    return refuse_kind(error);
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
