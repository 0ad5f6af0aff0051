/* viewer_trust.c: whether a certificate is the right one. libvncclient knows no pin, and FreeRDP
 * lets a wrong one through. */
#include "screen/far/viewer.h"

#include <unistd.h>

static gboolean read_pin(RvTrust *trust, const char *text, GError **error)
{
    g_autoptr(GString) digits = g_string_ascii_down(g_string_new(text));
    g_string_replace(digits, ":", "", 0);
    trust->pin = g_strdup(digits->str);
    if (g_regex_match_simple("^[0-9a-f]{64}\\z", trust->pin, 0, 0))
        return TRUE;
    g_set_error(error, RV_ERROR, RV_ERROR_USAGE,
                "The option \"pin\" takes a certificate's SHA-256: 64 hexadecimal digits.");
    return FALSE;
}

gboolean rv_trust_read(RvTrust *trust, GHashTable *options, GError **error)
{
    const char *pin = g_hash_table_lookup(options, "pin");
    const char *path = trust->authorities = g_strdup(g_hash_table_lookup(options, "ca"));
    if (!path || (g_file_test(path, G_FILE_TEST_IS_REGULAR) && access(path, R_OK) == 0))
        return !pin || read_pin(trust, pin, error);
    g_set_error(error, RV_ERROR, RV_ERROR_USAGE,
                "The option \"ca\" must name a readable file of certificates, and \"%s\" is none.",
                path);
    return FALSE;
}

static char *take_fingerprint(gnutls_x509_crt_t certificate)
{
    gnutls_datum_t der = { 0 };
    gnutls_x509_crt_export2(certificate, GNUTLS_X509_FMT_DER, &der);
    char *fingerprint = g_compute_checksum_for_data(G_CHECKSUM_SHA256, der.data, der.size);
    gnutls_free(der.data);
    return fingerprint;
}

static gboolean is_vouched_for(gnutls_x509_crt_t *chain, guint length, const char *host,
                               const char *authorities)
{
    gnutls_typed_vdata_st demands[] = {
        { GNUTLS_DT_DNS_HOSTNAME, (guint8 *)host },
    };
    gnutls_x509_trust_list_t trusted = NULL;
    guint faults = 0;
    if (gnutls_x509_trust_list_init(&trusted, 0) < 0)
        return FALSE;
    if (authorities)
        gnutls_x509_trust_list_add_trust_file(trusted, authorities, NULL, GNUTLS_X509_FMT_PEM, 0,
                                              0);
    else
        gnutls_x509_trust_list_add_system_trust(trusted, 0, 0);
    int status = gnutls_x509_trust_list_verify_crt2(trusted, chain, length, demands,
                                                    G_N_ELEMENTS(demands), 0, &faults, NULL);
    gnutls_x509_trust_list_deinit(trusted, TRUE);
    return status == 0 && faults == 0;
}

gboolean rv_viewer_check_chain(RvViewer *viewer, gnutls_x509_crt_t *chain, guint length,
                               const char *host)
{
    RvTrust *trust = &viewer->trust;
    trust->is_given = FALSE;
    if (length == 0)
        return rv_viewer_refuse(viewer, "shows a certificate that cannot be read.");
    g_autofree char *seen = take_fingerprint(chain[0]);
    trust->is_given = trust->pin ? g_strcmp0(seen, trust->pin) == 0
                                 : is_vouched_for(chain, length, host, trust->authorities);
    for (guint i = 0; i < length; i++)
        gnutls_x509_crt_deinit(chain[i]);
    return trust->is_given ||
           rv_viewer_refuse(viewer,
                            "shows a certificate that %s. If its administrator confirms this "
                            "SHA-256, give the option pin=%s",
                            trust->pin
                                ? "is not the pinned one"
                                : "no known authority vouches for, today and under this name",
                            seen);
}
