#include "library/certificate.h"

#include <gnutls/x509.h>
#include <sodium.h>
#include <string.h>

static gboolean check(int status, GError **error)
{
    if (status < 0)
        g_set_error(error, RV_ERROR, RV_ERROR_STORE, "The agents' certificate cannot be used: %s",
                    gnutls_strerror(status));
    return status >= 0;
}

static gboolean describe(gnutls_x509_crt_t certificate, GError **error)
{
    enum { VERSION = 3, SERIAL_BYTES = 16 };
    static const time_t NEVER = -1; /* a new certificate would mean pairing every agent again */
    guint8 serial[SERIAL_BYTES] = { 1 }; /* which keeps it positive */
    randombytes_buf(serial + 1, sizeof serial - 1);
    return check(gnutls_x509_crt_set_version(certificate, VERSION), error) &&
           check(gnutls_x509_crt_set_serial(certificate, serial, sizeof serial), error) &&
           check(gnutls_x509_crt_set_dn(certificate, "CN=rpav", NULL), error) &&
           check(gnutls_x509_crt_set_activation_time(certificate, time(NULL)), error) &&
           check(gnutls_x509_crt_set_expiration_time(certificate, NEVER), error) &&
           check(gnutls_x509_crt_set_key_purpose_oid(certificate, GNUTLS_KP_TLS_WWW_SERVER, FALSE),
                 error);
}

json_t *rv_certificate_make(GError **error)
{
    gnutls_x509_privkey_t key = NULL;
    gnutls_x509_crt_t certificate = NULL;
    gnutls_datum_t key_text = { 0 };
    gnutls_datum_t text = { 0 };
    gboolean is_made =
        check(gnutls_x509_privkey_init(&key), error) &&
        check(gnutls_x509_privkey_generate(key, GNUTLS_PK_ECDSA,
                                           GNUTLS_CURVE_TO_BITS(GNUTLS_ECC_CURVE_SECP256R1), 0),
              error) &&
        check(gnutls_x509_crt_init(&certificate), error) && describe(certificate, error) &&
        check(gnutls_x509_crt_set_key(certificate, key), error) &&
        check(gnutls_x509_crt_sign2(certificate, certificate, key, GNUTLS_DIG_SHA256, 0), error) &&
        check(gnutls_x509_crt_export2(certificate, GNUTLS_X509_FMT_PEM, &text), error) &&
        check(gnutls_x509_privkey_export2_pkcs8(key, GNUTLS_X509_FMT_PEM, NULL, GNUTLS_PKCS_PLAIN,
                                                &key_text),
              error);
    json_t *made = is_made ? json_pack("{ss# ss#}", "certificate", text.data, (int)text.size, "key",
                                       key_text.data, (int)key_text.size)
                           : NULL;
    gnutls_free(text.data);
    gnutls_free(key_text.data);
    gnutls_x509_crt_deinit(certificate);
    gnutls_x509_privkey_deinit(key);
    return made;
}

gboolean rv_certificate_pin(const char *pem, guint8 pin[RV_SHA256_BYTES], GError **error)
{
    gnutls_datum_t der = { 0 };
    if (!check(
            gnutls_pem_base64_decode2(NULL, &(gnutls_datum_t){ (guchar *)pem, strlen(pem) }, &der),
            error))
        return FALSE;
    crypto_hash_sha256(pin, der.data, der.size);
    gnutls_free(der.data);
    return TRUE;
}
