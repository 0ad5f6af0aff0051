/* viewer.c: a desktop's address, its password, and why it is refused. */
#include "screen/far/viewer.h"

#include "store/store.h"

#include <string.h>

static gboolean check_options(const RvProtocol *protocol, GHashTable *options, GError **error)
{
    g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(options, NULL);
    for (const char **name = names; *name; name++) {
        if (g_strv_contains(protocol->options, *name))
            continue;
        g_autofree char *known = g_strjoinv(", ", (char **)protocol->options);
        g_set_error(error, RV_ERROR, RV_ERROR_USAGE,
                    "This kind of screen has no option \"%s\". It takes %s, keys and region.",
                    *name, known);
        return FALSE;
    }
    return TRUE;
}

gpointer rv_viewer_new(const RvProtocol *protocol, gsize size, GUri *address, GHashTable *options,
                       GError **error)
{
    const char *scheme = g_uri_get_scheme(address), *host = g_uri_get_host(address);
    const char *user = g_uri_get_user(address);
    /* FreeRDP takes these for a socket's path and a descriptor. */
    if (strpbrk(host, "/|") || g_uri_get_port(address) == 0) {
        g_set_error(error, RV_ERROR, RV_ERROR_USAGE,
                    "This address cannot be used. Write it like \"%s://HOST:%u\".", scheme,
                    protocol->usual_port);
        return NULL;
    }
    if (!check_options(protocol, options, error))
        return NULL;
    RvViewer *viewer = g_malloc0(size);
    viewer->protocol = protocol;
    viewer->host = g_strdup(host);
    viewer->user = user && *user ? g_strdup(user) : NULL;
    viewer->port = g_uri_get_port(address) > 0 ? g_uri_get_port(address) : protocol->usual_port;
    gboolean is_ipv6 = strchr(host, ':') != NULL;
    viewer->name = g_strdup_printf("%s://%s%s%s%s%s:%u", scheme, viewer->user ? viewer->user : "",
                                   viewer->user ? "@" : "", is_ipv6 ? "[" : "", host,
                                   is_ipv6 ? "]" : "", viewer->port);
    if (!rv_trust_read(&viewer->trust, options, error))
        g_clear_pointer(&viewer, rv_viewer_free);
    return viewer;
}

void rv_viewer_free(RvViewer *viewer)
{
    if (viewer->protocol->clear)
        viewer->protocol->clear(viewer);
    g_free(viewer->trust.pin);
    g_free(viewer->trust.authorities);
    g_clear_object(&viewer->cut);
    g_free(viewer->name);
    g_free(viewer->host);
    g_free(viewer->user);
    g_free(viewer->refusal);
    g_free(viewer);
}

gboolean rv_viewer_refuse(RvViewer *viewer, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *why = g_strdup_vprintf(format, values);
    va_end(values);
    if (!viewer->refusal)
        viewer->refusal = g_strconcat(viewer->name, " ", why, NULL);
    return FALSE;
}

static gboolean ask_for_password(RvViewer *viewer, const char *why)
{
    g_autofree char *quoted = g_shell_quote(viewer->name);
    return rv_viewer_refuse(viewer, "%s Give it with: rpav secret set %s", why, quoted);
}

gboolean rv_viewer_refuse_password(RvViewer *viewer)
{
    return ask_for_password(viewer, "did not accept the password, which will not be tried again.");
}

char *rv_viewer_find_password(RvViewer *viewer)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RvStore) store = rv_store_open_default(&error);
    char *password = store ? rv_store_read_secret(store, viewer->name, &error) : NULL;
    if (error && !g_error_matches(error, RV_ERROR, RV_ERROR_NOT_FOUND))
        rv_viewer_refuse(viewer, "needs the vault. %s", error->message);
    return password;
}

char *rv_viewer_need_password(RvViewer *viewer)
{
    char *password = rv_viewer_find_password(viewer);
    if (!password)
        ask_for_password(viewer, "asks for a password that the vault lacks.");
    return password;
}
