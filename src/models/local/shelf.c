#include "models/local/shelf.h"

#include "store/store.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <glib/gstdio.h>
#include <gnutls/crypto.h>
#include <sodium.h>
#include <string.h>
#include <sys/file.h>

const RvLocalSpec *rv_shelf_get(RvLocalKind kind)
{
    static const RvLocalSpec *const specs[RV_LOCAL_COUNT] = { [RV_LOCAL_CLIP] = &rv_clip_spec,
                                                              [RV_LOCAL_OWL] = &rv_owl_spec,
                                                              [RV_LOCAL_PPOCR] = &rv_ppocr_spec };
    return specs[kind];
}

const RvLocalSpec *rv_shelf_find(const char *name, GError **error)
{
    for (RvLocalKind kind = 0; kind < RV_LOCAL_COUNT; kind++)
        if (g_ascii_strcasecmp(name, rv_shelf_get(kind)->name) == 0)
            return rv_shelf_get(kind);
    g_set_error_literal(error, RV_ERROR, RV_ERROR_NOT_FOUND,
                        "No local model has this name. See \"rpav models list\".");
    return NULL;
}

char *rv_shelf_path(const RvLocalSpec *spec, const char *suffix)
{
    g_autofree char *home = rv_store_default_folder();
    return g_strconcat(home, "/models/", spec->name, suffix, NULL);
}

char *rv_shelf_file(const char *folder, const char *file)
{
    g_autofree char *name = g_path_get_basename(file);
    return g_build_filename(folder, name, NULL);
}

char *rv_shelf_read_sums(const char *folder)
{
    g_autofree char *path = rv_shelf_file(folder, RV_SUMS_FILE);
    char *sums = NULL;
    return g_file_get_contents(path, &sums, NULL, NULL) ? sums : NULL;
}

char *rv_shelf_find_sum(const char *sums, const char *file)
{
    g_autofree char *name = g_path_get_basename(file);
    g_autofree char *line =
        g_strdup_printf("([[:xdigit:]]{64}) [ *](?:.*[/\\\\])?\\Q%s\\E\r?$", name);
    g_autoptr(GRegex) regex = g_regex_new(line, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *sum =
        g_regex_match(regex, sums, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
    return sum ? g_ascii_strdown(sum, -1) : NULL;
}

/* GnuTLS, as it uses the processor's own instructions: each load goes through this. */
char *rv_shelf_digest(const char *path, gboolean as_git)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    gnutls_digest_algorithm_t algorithm = as_git ? GNUTLS_DIG_SHA1 : GNUTLS_DIG_SHA256;
    gnutls_hash_hd_t hash = NULL;
    if (!file || gnutls_hash_init(&hash, algorithm) != 0)
        return NULL;
    g_autofree char *header = g_strdup_printf("blob %zu", g_mapped_file_get_length(file));
    gnutls_hash(hash, header, as_git ? strlen(header) + 1 : 0);
    gnutls_hash(hash, g_mapped_file_get_contents(file), g_mapped_file_get_length(file));
    guint8 digest[crypto_hash_sha256_BYTES];
    gnutls_hash_deinit(hash, digest);
    gsize size = gnutls_hash_get_len(algorithm);
    return sodium_bin2hex(g_malloc(2 * size + 1), 2 * size + 1, digest, size);
}

gboolean rv_shelf_refuse_writing(int number, GError **error)
{
    g_set_error(error, RV_ERROR, RV_ERROR_STORE, "The model cannot be written: %s.",
                number == ENOSPC || number == EDQUOT || number == EFBIG
                    ? "the data folder's disk is too full. Free some space, then pull it again"
                    : g_strerror(number));
    return FALSE;
}

GInputStream *rv_shelf_lock(const RvLocalSpec *spec, GError **error)
{
    /* This makes the data folder. It is not kept open, so that the key can be changed meanwhile. */
    g_autoptr(RvStore) store = rv_store_open_default(error);
    if (!store)
        return NULL;
    g_autofree char *path = rv_shelf_path(spec, ".lock");
    g_autofree char *models = g_path_get_dirname(path);
    int file = g_mkdir_with_parents(models, S_IRWXU) == 0
                   ? g_open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)
                   : -1;
    g_autoptr(GInputStream) lock = file >= 0 ? g_unix_input_stream_new(file, TRUE) : NULL;
    if (lock && flock(file, LOCK_EX | LOCK_NB) == 0)
        return g_steal_pointer(&lock);
    if (errno == EWOULDBLOCK)
        g_set_error(error, RV_ERROR, RV_ERROR_CONFLICT,
                    "%s is being pulled. Let that end, or stop it.", spec->title);
    else
        rv_shelf_refuse_writing(errno, error);
    return NULL;
}

gboolean rv_shelf_audit(const RvLocalSpec *spec, const char *event, json_t *details, GError **error)
{
    g_autoptr(json_t) entry = json_pack("{ss}", "model", spec->name);
    json_object_update_new(entry, details);
    g_autoptr(RvStore) store = rv_store_open_default(error);
    return store && rv_store_audit(store, event, g_steal_pointer(&entry), error);
}

static json_t *describe(const RvLocalSpec *spec, gboolean tries)
{
    g_autofree char *folder = rv_shelf_path(spec, "");
    g_autofree char *partial = rv_shelf_path(spec, RV_PARTIAL);
    gboolean is_there = g_file_test(folder, G_FILE_TEST_EXISTS);
    g_autoptr(GError) trouble = NULL;
    g_autoptr(RvLocal) model = is_there && tries ? rv_local_load(spec, folder, &trouble) : NULL;
    if (is_there && tries && !model)
        rv_local_blame(spec, &trouble);
    const char *state = trouble                                    ? "unusable"
                        : is_there                                 ? "installed"
                        : g_file_test(partial, G_FILE_TEST_EXISTS) ? "partial"
                                                                   : "absent";
    return json_pack("{ss ss ss ss ss si ss ss*}", "name", spec->name, "title", spec->title,
                     "purpose", spec->purpose, "licence", spec->licence, "repository",
                     spec->repository, "megabytes", spec->megabytes, "state", state, "trouble",
                     trouble ? trouble->message : NULL);
}

json_t *rv_local_list(gboolean tries)
{
    json_t *list = json_array();
    for (RvLocalKind kind = 0; kind < RV_LOCAL_COUNT; kind++)
        json_array_append_new(list, describe(rv_shelf_get(kind), tries));
    return list;
}

json_t *rv_local_describe(const char *name, gboolean tries, GError **error)
{
    const RvLocalSpec *spec = rv_shelf_find(name, error);
    return spec ? describe(spec, tries) : NULL;
}

gboolean rv_local_remove(const char *name, GError **error)
{
    const RvLocalSpec *spec = rv_shelf_find(name, error);
    g_autoptr(GInputStream) lock = spec ? rv_shelf_lock(spec, error) : NULL;
    if (!lock)
        return FALSE;
    g_autofree char *folder = rv_shelf_path(spec, "");
    g_autofree char *partial = rv_shelf_path(spec, RV_PARTIAL);
    gboolean is_there = g_file_test(folder, G_FILE_TEST_EXISTS);
    if (!is_there && !g_file_test(partial, G_FILE_TEST_EXISTS)) {
        g_set_error(error, RV_ERROR, RV_ERROR_NOT_FOUND, "%s is not installed.", spec->title);
        return FALSE;
    }
    rv_remove_folder(partial); /* first: it may be what fills the disk */
    if (is_there && !rv_shelf_audit(spec, "model removed", json_object(), error))
        return FALSE;
    rv_remove_folder(folder);
    return !g_file_test(folder, G_FILE_TEST_EXISTS) || rv_shelf_refuse_writing(EACCES, error);
}
