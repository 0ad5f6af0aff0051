/* credentials.c: random secrets, and the hashes of passwords. */
#include "library/credentials.h"

#include <sodium.h>
#include <string.h>

char *rv_secret_make(void)
{
    guint8 random[32];
    char hex[2 * sizeof random + 1];
    randombytes_buf(random, sizeof random);
    return g_strdup(sodium_bin2hex(hex, sizeof hex, random, sizeof random));
}

gboolean rv_password_is_fit(const char *password, const char *name, GError **error)
{
    g_autofree char *normal =
        strlen(password) <= RV_LONGEST_PASSWORD && g_utf8_validate(password, -1, NULL)
            ? g_utf8_normalize(password, -1, G_NORMALIZE_NFKC)
            : NULL;
    if (normal && g_utf8_strlen(normal, -1) >= RV_SHORTEST_PASSWORD &&
        !g_regex_match_simple("\\p{Cc}", normal, 0, 0) && g_ascii_strcasecmp(normal, name) != 0)
        return TRUE;
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                "A password is one line of UTF-8 text, of %d characters to %d bytes, and is not "
                "the account's name.",
                RV_SHORTEST_PASSWORD, RV_LONGEST_PASSWORD);
    return FALSE;
}

/* Keyboards differ in how they send an "é". */
static char *normalize(const char *password)
{
    g_autofree char *cut = g_strndup(password, RV_LONGEST_PASSWORD + 1);
    g_autofree char *valid = g_utf8_make_valid(cut, -1);
    return g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
}

char *rv_password_hash(const char *password, GError **error)
{
    g_autofree char *normal = normalize(password);
    char hash[crypto_pwhash_argon2id_STRBYTES];
    if (crypto_pwhash_argon2id_str(hash, normal, strlen(normal),
                                   crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE,
                                   crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE) == 0)
        return g_strdup(hash);
    g_set_error_literal(error, RV_ERROR, RV_ERROR_STORE,
                        "There is too little memory to hash a password.");
    return NULL;
}

gboolean rv_password_matches(const char *hash, const char *password)
{
    if (!hash) {
        g_free(rv_password_hash(password, NULL));
        return FALSE;
    }
    g_autofree char *normal = normalize(password);
    return crypto_pwhash_argon2id_str_verify(hash, normal, strlen(normal)) == 0;
}
