#include "store/seal.h"

#include "store/trouble.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sodium.h>
#include <string.h>
#include <unistd.h>
#include <zstd.h>

enum {
    KEY_BYTES = crypto_kdf_KEYBYTES,
    NONCE_BYTES = crypto_aead_xchacha20poly1305_ietf_NPUBBYTES,
    TAG_BYTES = crypto_aead_xchacha20poly1305_ietf_ABYTES,
    ID_BYTES = 16,
};

/* The fastest regular level: the recorder seals whole frames while the clerk works. */
enum { COMPRESSION_LEVEL = 1 };

/* Each use has its own key, derived from the file's. The order is part of the format. */
enum { FOR_SEALING, FOR_HASHING, FOR_DIGEST, USE_COUNT };

struct RvSealKey {
    guint8 derived[USE_COUNT][KEY_BYTES];
    char *folder; /* for messages */
};

/* `label` is signed with the value, so it is part of the format. */
static const struct {
    const char *label, *damage;
} kinds[] = {
    [RV_SEALED_PICTURE] = { "picture", "a picture was altered" },
    [RV_SEALED_EVENT] = { "event", "an event of a demonstration was altered or lost" },
    [RV_SEALED_VERSION] = { "version", "a version of a workflow was altered" },
    [RV_SEALED_ROW] = { "row", "the values of a row were altered" },
    [RV_SEALED_REASON] = { "reason", "the reason given for a row was altered" },
    [RV_SEALED_SIGNATURES] = { "signatures", "the signatures of a step were altered" },
    [RV_SEALED_PROTOTYPE] = { "prototype", "the prototype of a screen was altered" },
    [RV_SEALED_RESULTS] = { "results", "what a row read out was altered" },
    [RV_SEALED_STANDING] = { "standing", "the state of a workflow was altered" },
    [RV_SEALED_HISTORY] = { "history", "the history of a workflow was altered" },
    [RV_SEALED_SHOWN_ROWS] = { "shown rows", "the rows of a demonstration were altered" },
    [RV_SEALED_PROGRESS] = { "progress", "the progress of a row was altered" },
    [RV_SEALED_OFFER] = { "offer", "a heal of a step was altered" },
    [RV_SEALED_SETTING] = { "setting", "a setting was altered" },
    [RV_SEALED_SECRET] = { "secret", "a secret of the vault was altered" },
    [RV_SEALED_KEYSTROKE] = { "keystroke", "a hidden key of a demonstration was altered" },
    [RV_SEALED_QUEUED] = { "queued", "a queued row was altered" },
};
G_STATIC_ASSERT(G_N_ELEMENTS(kinds) == RV_SEALED_KINDS);

static void start_sodium(void)
{
    if (sodium_init() < 0)
        g_error("The system gives no random numbers.");
}

/* Returns an errno, or 0. */
static int write_synced(const char *path, const guint8 *bytes, gsize size)
{
    int file = g_open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0)
        return errno;
    errno = ENOSPC; /* a short write sets none */
    int failure = write(file, bytes, size) == (gssize)size && fsync(file) == 0 ? 0 : errno;
    close(file);
    return failure;
}

/* Returns an errno, or 0. */
static int sync_folder_of(const char *path)
{
    g_autofree char *parent = g_path_get_dirname(path);
    int directory = g_open(parent, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
    int failure = directory >= 0 && fsync(directory) == 0 ? 0 : errno;
    if (directory >= 0)
        close(directory);
    return failure;
}

char *rv_key_path(const char *folder, const char *file)
{
    return g_path_is_absolute(file) ? g_strdup(file) : g_build_filename(folder, file, NULL);
}

gboolean rv_key_create(const char *folder, const char *file, GError **error)
{
    start_sodium();
    g_autofree char *path = rv_key_path(folder, file);
    g_autofree char *draft = g_strconcat(path, ".new", NULL);
    guint8 secret[KEY_BYTES];
    crypto_kdf_keygen(secret);
    int failure = write_synced(draft, secret, sizeof secret);
    sodium_memzero(secret, sizeof secret);
    if (!failure)
        failure = g_rename(draft, path) != 0 ? errno : sync_folder_of(path);
    if (failure && g_path_is_absolute(file))
        g_set_error(error, RV_ERROR, RV_ERROR_STORE, "Cannot write the key to %s: %s.", path,
                    g_strerror(failure));
    else if (failure)
        rv_trouble_system(folder, failure, error);
    return !failure;
}

static gboolean read_secret(const char *folder, const char *file, guint8 secret[KEY_BYTES + 1],
                            GError **error)
{
    g_autofree char *path = rv_key_path(folder, file);
    int source = g_open(path, O_RDONLY | O_CLOEXEC, 0);
    if (source < 0 && errno != ENOENT && !g_path_is_absolute(file))
        return rv_trouble_system(folder, errno, error);
    if (source < 0)
        return rv_trouble_key(folder, errno == ENOENT ? "is missing" : "cannot be read", path,
                              error);
    gssize size = read(source, secret, KEY_BYTES + 1);
    close(source);
    return size == KEY_BYTES || rv_trouble_key(folder, "was cut short or altered", path, error);
}

RvSealKey *rv_key_read(const char *folder, const char *file, GError **error)
{
    start_sodium();
    guint8 secret[KEY_BYTES + 1]; /* one more, to notice a longer file */
    RvSealKey *key = NULL;
    if (read_secret(folder, file, secret, error)) {
        key = g_new(RvSealKey, 1);
        key->folder = g_strdup(folder);
        for (int use = 0; use < USE_COUNT; use++)
            crypto_kdf_derive_from_key(key->derived[use], KEY_BYTES, use, "rpavdata", secret);
    }
    sodium_memzero(secret, sizeof secret);
    return key;
}

void rv_key_free(RvSealKey *key)
{
    sodium_memzero(key->derived, sizeof key->derived);
    g_free(key->folder);
    g_free(key);
}

GBytes *rv_key_digest(const RvSealKey *key)
{
    return g_bytes_new(key->derived[FOR_DIGEST], KEY_BYTES);
}

GBytes *rv_key_hash(const RvSealKey *key, const char *scope, const char *text)
{
    guint8 hash[crypto_generichash_BYTES];
    crypto_generichash_state state;
    crypto_generichash_init(&state, key->derived[FOR_HASHING], KEY_BYTES, sizeof hash);
    /* The scope's final zero keeps it apart from the text. */
    crypto_generichash_update(&state, (const guint8 *)scope, strlen(scope) + 1);
    crypto_generichash_update(&state, (const guint8 *)text, strlen(text));
    crypto_generichash_final(&state, hash, sizeof hash);
    return g_bytes_new(hash, sizeof hash);
}

GBytes *rv_seal(const RvSealKey *key, RvSealedKind kind, const char *place, GBytes *plain)
{
    gsize plain_size = 0;
    const void *bytes = g_bytes_get_data(plain, &plain_size);
    gsize room = ZSTD_compressBound(plain_size);
    guint8 *sealed = g_malloc(NONCE_BYTES + room + TAG_BYTES);
    guint8 *body = sealed + NONCE_BYTES;
    gsize size = ZSTD_compress(body, room, bytes, plain_size, COMPRESSION_LEVEL);
    if (ZSTD_isError(size)) /* only lack of memory gets here, on which GLib aborts too */
        g_error("Cannot compress: %s", ZSTD_getErrorName(size));

    g_autofree char *label = g_strjoin(" ", kinds[kind].label, place, NULL);
    randombytes_buf(sealed, NONCE_BYTES);
    crypto_aead_xchacha20poly1305_ietf_encrypt(body, NULL, body, size, (const guint8 *)label,
                                               strlen(label), NULL, sealed,
                                               key->derived[FOR_SEALING]);
    return g_bytes_new_take(sealed, NONCE_BYTES + size + TAG_BYTES);
}

static GBytes *decompress(const guint8 *packed, gsize packed_size)
{
    unsigned long long size = ZSTD_getFrameContentSize(packed, packed_size);
    if (size == ZSTD_CONTENTSIZE_UNKNOWN || size == ZSTD_CONTENTSIZE_ERROR)
        return NULL;
    guint8 *plain = g_malloc(size);
    if (ZSTD_decompress(plain, size, packed, packed_size) == size)
        return g_bytes_new_take(plain, size);
    g_free(plain);
    return NULL;
}

GBytes *rv_unseal(const RvSealKey *key, RvSealedKind kind, const char *place, GBytes *sealed,
                  GError **error)
{
    gsize size = 0;
    const guint8 *bytes = g_bytes_get_data(sealed, &size);
    g_autofree char *label = g_strjoin(" ", kinds[kind].label, place, NULL);
    guint8 *packed = g_malloc(size);
    gboolean intact =
        size > NONCE_BYTES + TAG_BYTES &&
        crypto_aead_xchacha20poly1305_ietf_decrypt(
            packed, NULL, NULL, bytes + NONCE_BYTES, size - NONCE_BYTES, (const guint8 *)label,
            strlen(label), bytes, key->derived[FOR_SEALING]) == 0;
    GBytes *plain = intact ? decompress(packed, size - NONCE_BYTES - TAG_BYTES) : NULL;
    g_free(packed);
    if (!plain)
        rv_trouble_damage(key->folder, kinds[kind].damage, error);
    return plain;
}

GBytes *rv_seal_text(const RvSealKey *key, RvSealedKind kind, const char *place, const char *text)
{
    g_autoptr(GBytes) plain = g_bytes_new_static(text, strlen(text));
    return rv_seal(key, kind, place, plain);
}

GBytes *rv_seal_json(const RvSealKey *key, RvSealedKind kind, const char *place,
                     const json_t *value)
{
    g_autofree char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
    g_assert(text);
    return rv_seal_text(key, kind, place, text);
}

json_t *rv_unseal_json(const RvSealKey *key, RvSealedKind kind, const char *place, GBytes *sealed,
                       GError **error)
{
    g_autoptr(GBytes) plain = rv_unseal(key, kind, place, sealed, error);
    if (!plain)
        return NULL;
    json_t *value = json_loadb(g_bytes_get_data(plain, NULL), g_bytes_get_size(plain),
                               JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    if (!value)
        rv_trouble_damage(key->folder, kinds[kind].damage, error);
    return value;
}

char *rv_random_id(void)
{
    guint8 bits[ID_BYTES];
    char text[2 * ID_BYTES + 1];
    randombytes_buf(bits, sizeof bits);
    return g_strdup(sodium_bin2hex(text, sizeof text, bits, sizeof bits));
}
