#include "server/listening.h"

#include <gnutls/gnutls.h>

/* GIO would take another certificate's key, and then fail each handshake in silence. */
static gboolean check_pair(const RvServeOptions *options, GError **error)
{
    gnutls_certificate_credentials_t pair = NULL;
    int status = gnutls_certificate_allocate_credentials(&pair);
    if (status >= 0) {
        status = gnutls_certificate_set_x509_key_file(pair, options->certificate, options->key,
                                                      GNUTLS_X509_FMT_PEM);
        gnutls_certificate_free_credentials(pair);
    }
    return status >= 0 || rv_refuse(error, RV_ERROR_BAD_INPUT, "%s", gnutls_strerror(status));
}

static gboolean set_up_tls(SoupServer *soup, const RvServeOptions *options, GError **error)
{
    if (!options->certificate || !options->key)
        return rv_refuse(error, RV_ERROR_USAGE, "--tls-cert and --tls-key go together.");
    g_autoptr(GTlsCertificate) certificate =
        g_tls_certificate_new_from_files(options->certificate, options->key, error);
    if (!certificate || !check_pair(options, error)) {
        g_prefix_error(error, "--tls-cert and --tls-key must be a certificate and its key, in PEM, "
                              "with no passphrase. ");
        return FALSE;
    }
    soup_server_set_tls_certificate(soup, certificate);
    return TRUE;
}

static gboolean may_go_beyond_loopback(const RvServer *server, GError **error)
{
    return (server->has_tls && server->has_accounts) ||
           rv_refuse(
               error, RV_ERROR_BAD_INPUT, "Serving beyond this machine needs TLS and accounts.%s%s",
               server->has_tls ? "" : " Give --tls-cert and --tls-key.",
               server->has_accounts ? "" : " Add an administrator with \"rpav account add NAME\".");
}

char *rv_listen(SoupServer *soup, RvServer *server, GError **error)
{
    const RvServeOptions *options = server->options;
    const char *host = options->address ? options->address : "127.0.0.1";
    g_autoptr(GInetAddress) address = g_inet_address_new_from_string(host);
    if (!address) {
        rv_refuse(error, RV_ERROR_USAGE,
                  "--listen takes an IP address with no port, such as 0.0.0.0 for all of this "
                  "machine's.");
        return NULL;
    }
    gboolean is_loopback = g_inet_address_get_is_loopback(address);
    server->has_tls = options->certificate || options->key;
    if ((server->has_tls && !set_up_tls(soup, options, error)) ||
        (!is_loopback && !may_go_beyond_loopback(server, error)))
        return NULL;
    if (!is_loopback || (server->has_accounts && !server->is_token_given))
        g_clear_pointer(&server->token, g_free);
    g_autoptr(GSocketAddress) place = g_inet_socket_address_new(address, options->port);
    g_autoptr(GError) trouble = NULL;
    if (!soup_server_listen(soup, place, server->has_tls ? SOUP_SERVER_LISTEN_HTTPS : 0,
                            &trouble)) {
        rv_refuse(error, RV_ERROR_BAD_INPUT, "Cannot serve on port %d. %s. Give another %s.",
                  options->port, trouble->message,
                  options->address ? "--listen or --port" : "--port");
        return NULL;
    }
    g_autoslist(GUri) bound = soup_server_get_uris(soup);
    return g_uri_join(G_URI_FLAGS_NONE, server->has_tls ? "https" : "http", NULL,
                      g_inet_address_get_is_any(address) ? g_get_host_name() : host,
                      g_uri_get_port(bound->data), "/", NULL, NULL);
}
