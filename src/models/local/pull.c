/* pull.c: fills a model's partial folder, from the hub or from a folder, and installs it. */
#include "models/local/hub.h"
#include "models/local/shelf.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define PLAN_FILE "sources" /* the checksums of what a partial folder is being filled with */

enum {
    LARGEST_FILE = G_MAXINT, /* bytes: the format's own limit */
    PIECE = 1 << 18,
    SHA256_DIGITS = 64,
};

typedef struct {
    const RvLocalSpec *spec;
    RvLocalProgress *progress;
    gpointer data;
    GCancellable *cancellable;
    char *installed, *partial;
    SoupSession *hub; /* NULL for a folder */
    RvSource sources[RV_MOST_FILES];
    gint64 done, total; /* the bytes of the files that are whole, and of all */
    gboolean has_begun;
} Pull;

static void clear_pull(Pull *pull)
{
    g_free(pull->installed);
    g_free(pull->partial);
    g_clear_object(&pull->hub);
    for (int i = 0; i < RV_MOST_FILES; i++) {
        g_free(pull->sources[i].place);
        g_free(pull->sources[i].digest);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pull, clear_pull)

/* 0 for anything but a file. */
static gint64 size_of(const char *path)
{
    GStatBuf status;
    return g_stat(path, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
}

/* The folder is a copy of the repository, or holds the files side by side. */
static gboolean find_in_folder(const char *folder, const char *file, RvSource *source,
                               GError **error)
{
    g_autofree char *nested = g_build_filename(folder, file, NULL);
    source->place = size_of(nested) ? g_strdup(nested) : rv_shelf_file(folder, file);
    source->size = size_of(source->place);
    g_autofree char *sums = rv_shelf_read_sums(folder);
    source->digest = sums ? rv_shelf_find_sum(sums, file) : NULL;
    g_autofree char *name = g_filename_display_name(folder);
    if (source->size == 0)
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                    "There is no %s in %s. Name a folder that holds the model's files.", file,
                    name);
    return source->size > 0;
}

/* What an earlier pull has left is kept if it was after the same files. */
static gboolean prepare_folder(const Pull *pull, GError **error)
{
    g_autoptr(GString) plan = g_string_new(NULL);
    for (int i = 0; pull->hub && pull->spec->files[i]; i++)
        g_string_append_printf(plan, "%s\n", pull->sources[i].digest);
    g_autofree char *path = rv_shelf_file(pull->partial, PLAN_FILE);
    g_autofree char *former = NULL;
    if (pull->hub && g_file_get_contents(path, &former, NULL, NULL) &&
        g_str_equal(former, plan->str))
        return TRUE;
    rv_remove_folder(pull->partial);
    return (g_mkdir(pull->partial, S_IRWXU) == 0 &&
            g_file_set_contents(path, plan->str, -1, NULL)) ||
           rv_shelf_refuse_writing(errno, error);
}

static gboolean has_digest(const char *path, const char *wanted)
{
    g_autofree char *digest = rv_shelf_digest(path, strlen(wanted) != SHA256_DIGITS);
    return g_strcmp0(digest, wanted) == 0;
}

static gboolean copy(Pull *pull, GInputStream *from, int to, gint64 at, gint64 size, GError **error)
{
    g_autofree char *piece = g_malloc(PIECE);
    while (at < size) {
        pull->progress(pull->done + at, pull->total, pull->data);
        gssize count =
            g_input_stream_read(from, piece, MIN(PIECE, size - at), pull->cancellable, NULL);
        if (count <= 0) {
            g_set_error_literal(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                                pull->hub ? "The download was cut. Pull again to resume it."
                                          : "The folder's file cannot be read to its end.");
            return FALSE;
        }
        gssize written = write(to, piece, count);
        if (written < count)
            return rv_shelf_refuse_writing(written < 0 ? errno : ENOSPC, error);
        at += count;
    }
    return TRUE;
}

static gboolean fetch(Pull *pull, const RvSource *source, const char *path, GError **error)
{
    gint64 at = size_of(path);
    if (at >= source->size)
        return TRUE;
    /* Runs need the same disk for their ledger. */
    struct statvfs disk;
    if (statvfs(pull->partial, &disk) == 0 &&
        disk.f_bavail * disk.f_frsize < (guint64)(source->size - at))
        return rv_shelf_refuse_writing(ENOSPC, error);
    g_autoptr(GFile) file = g_file_new_for_path(source->place);
    g_autoptr(GInputStream) from =
        pull->hub ? rv_download_open(pull->hub, source, &at, pull->cancellable, error)
                  : G_INPUT_STREAM(g_file_read(file, pull->cancellable, error));
    if (!from)
        return FALSE;
    int to = g_open(path, O_WRONLY | O_CREAT | O_CLOEXEC | (at > 0 ? O_APPEND : O_TRUNC),
                    S_IRUSR | S_IWUSR);
    gboolean is_copied = to >= 0 ? copy(pull, from, to, at, source->size, error)
                                 : rv_shelf_refuse_writing(errno, error);
    if (to >= 0 && (fsync(to) | close(to)) != 0 && is_copied)
        is_copied = rv_shelf_refuse_writing(errno, error);
    /* Left to itself, it would wait for all the rest. */
    g_autoptr(GCancellable) at_once = g_cancellable_new();
    g_cancellable_cancel(at_once);
    g_input_stream_close(from, at_once, NULL);
    return is_copied;
}

/* Adds the file's line to `sums`. */
static gboolean bring(Pull *pull, int index, GString *sums, GError **error)
{
    const RvSource *source = &pull->sources[index];
    g_autofree char *name = g_path_get_basename(pull->spec->files[index]);
    g_autofree char *path = rv_shelf_file(pull->partial, name);
    g_autofree char *former = rv_shelf_file(pull->installed, name);
    gboolean is_kept = source->digest && has_digest(former, source->digest) && !link(former, path);
    if (!is_kept && !fetch(pull, source, path, error))
        return FALSE;
    if (source->digest && !has_digest(path, source->digest)) {
        g_unlink(path);
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                    "%s does not match its checksum, so nothing was installed. %s", name,
                    pull->hub ? "Pull again to download it anew." : "Copy it there again.");
        return FALSE;
    }
    pull->done += source->size;
    pull->progress(pull->done, pull->total, pull->data);
    g_autofree char *digest = rv_shelf_digest(path, FALSE);
    g_string_append_printf(sums, "%s  %s\n", digest, name);
    return TRUE;
}

/* Files that came with no checksum prove themselves by loading. */
static gboolean is_proved(const Pull *pull, GError **error)
{
    gboolean is_checked = TRUE;
    for (int i = 0; pull->spec->files[i]; i++)
        is_checked &= pull->sources[i].digest != NULL;
    g_autoptr(GError) cause = NULL;
    g_autoptr(RvLocal) model = is_checked ? NULL : rv_local_load(pull->spec, pull->partial, &cause);
    if (cause)
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                    "Nothing was installed. No " RV_SUMS_FILE " in the folder lists the model's "
                    "files, so it was tried, and failed: %s.",
                    cause->message);
    return is_checked || model;
}

static gboolean install(Pull *pull, const char *folder, GError **error)
{
    const RvLocalSpec *spec = pull->spec;
    for (int i = 0; spec->files[i]; i++) {
        RvSource *source = &pull->sources[i];
        if (!(folder ? find_in_folder(folder, spec->files[i], source, error)
                     : rv_download_describe(pull->hub, spec->repository, spec->files[i], source,
                                            pull->cancellable, error)))
            return FALSE;
        if (source->size > LARGEST_FILE) {
            g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                        "%s has over 2 GB, so it is not this model's.", spec->files[i]);
            return FALSE;
        }
        pull->total += source->size;
    }
    g_autoptr(GString) sums = g_string_new(NULL);
    pull->has_begun = TRUE;
    gboolean is_whole = prepare_folder(pull, error);
    for (int i = 0; is_whole && spec->files[i]; i++)
        is_whole = bring(pull, i, sums, error);
    g_autofree char *path = rv_shelf_file(pull->partial, RV_SUMS_FILE);
    g_autofree char *checksum = rv_shelf_find_sum(sums->str, spec->files[0]);
    if (!is_whole ||
        !(g_file_set_contents(path, sums->str, -1, NULL) ||
          rv_shelf_refuse_writing(errno, error)) ||
        !is_proved(pull, error) ||
        !rv_shelf_audit(spec, "model installed",
                        json_pack("{ss ss ss}", "from", folder ? "a folder" : spec->repository,
                                  "sha256", checksum, "licence", spec->licence),
                        error))
        return FALSE;
    g_autofree char *plan = rv_shelf_file(pull->partial, PLAN_FILE);
    g_unlink(plan);
    rv_remove_folder(pull->installed);
    return g_rename(pull->partial, pull->installed) == 0 || rv_shelf_refuse_writing(errno, error);
}

gboolean rv_local_pull(const char *name, const char *folder, RvLocalProgress *progress,
                       gpointer data, GCancellable *cancellable, GError **error)
{
    const RvLocalSpec *spec = rv_shelf_find(name, error);
    g_autoptr(GInputStream) lock = spec ? rv_shelf_lock(spec, error) : NULL;
    if (!lock)
        return FALSE;
    /* The session's own sources must not land in a server's loop. */
    g_autoptr(GMainContext) context = g_main_context_new();
    g_autoptr(GMainContextPusher) pusher = g_main_context_pusher_new(context);
    g_auto(Pull) pull = { spec,
                          progress,
                          data,
                          cancellable,
                          rv_shelf_path(spec, ""),
                          rv_shelf_path(spec, RV_PARTIAL),
                          folder ? NULL : rv_download_connect() };
    if (install(&pull, folder, error))
        return TRUE;
    if (folder && pull.has_begun) /* a copy is never resumed */
        rv_remove_folder(pull.partial);
    if (g_cancellable_is_cancelled(cancellable)) {
        g_clear_error(error);
        g_set_error_literal(error, RV_ERROR, RV_ERROR_STOPPED, "The pull was stopped.");
    }
    return FALSE;
}
