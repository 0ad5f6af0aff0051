/* folders.c: a schedule's files. One of a folder is moved out of the way once it is queued; were
 * the move to fail, its key would keep it from being queued twice. */
#include "fleet/duties.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

gboolean rv_schedule_queue(RvStore *store, const json_t *schedule, const RvSheet *sheet,
                           const char *occasion, GError **error)
{
    const char *name = rv_json_text(schedule, "name");
    g_autofree char *key =
        g_strjoin("\n", "schedule", rv_json_text(schedule, "id"), occasion, NULL);
    g_autoptr(json_t) terms = json_copy((json_t *)schedule);
    json_object_set_new(terms, "source", json_sprintf(RV_FROM_SCHEDULE "%s", name));
    g_autoptr(json_t) batch =
        rv_fleet_enqueue(store, rv_json_text(schedule, "workflow"), sheet, terms, key, error);
    if (batch)
        rv_log("batch queued",
               json_pack("{ss sO sO sO}", "schedule", name, "batch", json_object_get(batch, "id"),
                         "rows", json_object_get(batch, "size"), "left_out",
                         json_object_get(batch, "left_out")));
    return batch != NULL;
}

static gboolean queue_file(RvStore *store, const json_t *schedule, const char *path,
                           const char *occasion, GError **error)
{
    RvSheetOptions options = { rv_json_text(schedule, "encoding"),
                               rv_json_text(schedule, "sheet") };
    g_autoptr(RvSheet) sheet = rv_library_read_rows(store, rv_json_text(schedule, "workflow"), path,
                                                    options, FALSE, error);
    /* A file's name may be a patient's, and this goes to the log. */
    if (!sheet && error) {
        g_autofree char *shown = g_filename_display_name(path);
        g_autoptr(GString) message = g_string_new((*error)->message);
        g_string_replace(message, shown, "The file", 0);
        g_free((*error)->message);
        (*error)->message = g_strdup(message->str);
    }
    return sheet && rv_schedule_queue(store, schedule, sheet, occasion, error);
}

/* A copy keeps the time of the last write, but not that of the last change. */
static gboolean has_settled(const json_t *schedule, const GStatBuf *status)
{
    return time(NULL) - status->st_ctime > json_integer_value(json_object_get(schedule, "settle"));
}

static gboolean refuse_folder(const char *what, GError **error)
{
    g_set_error(error, RV_ERROR, RV_ERROR_NOT_FOUND, "Its path cannot be %s: %s.", what,
                g_strerror(errno));
    return FALSE;
}

/* `refusal` may be NULL. */
static gboolean put_away(const char *folder, const char *name, const GError *refusal,
                         GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *stamp = g_date_time_format(now, "%F %H.%M.%S");
    g_autofree char *shelf = g_build_filename(folder, refusal ? "refused" : "queued", stamp, NULL);
    g_autofree char *from = g_build_filename(folder, name, NULL);
    g_autofree char *to = g_build_filename(shelf, name, NULL);
    g_autofree char *why = g_build_filename(shelf, "why.log", NULL);
    if (g_mkdir_with_parents(shelf, S_IRWXU | S_IRWXG) != 0 ||
        (g_rename(from, to) != 0 && errno != ENOENT))
        return refuse_folder("tidied", error);
    FILE *note = refusal ? g_fopen(why, "ae") : NULL;
    if (note) {
        fprintf(note, "%s: %s\n", name, refusal->message);
        fclose(note);
    }
    return TRUE;
}

typedef struct {
    char *name;
    GStatBuf status;
} File;

static void clear_file(gpointer file)
{
    g_free(((File *)file)->name);
}

static int by_arrival(gconstpointer a, gconstpointer b)
{
    const File *one = a;
    const File *other = b;
    gint64 later = one->status.st_ctime - other->status.st_ctime;
    return later ? (later > 0) - (later < 0) : strcmp(one->name, other->name);
}

/* Not the locks and drafts that spreadsheets keep beside a file. */
static GArray *list_files(const char *folder, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    if (!listing) {
        refuse_folder("read", error);
        return NULL;
    }
    GArray *files = g_array_new(FALSE, FALSE, sizeof(File));
    g_array_set_clear_func(files, clear_file);
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        File file;
        if (!g_regex_match_simple("\\A[^.~].*\\.(csv|tsv|txt|xlsx?|ods)\\z", name,
                                  G_REGEX_CASELESS | G_REGEX_RAW, 0) ||
            g_lstat(path, &file.status) != 0 || !S_ISREG(file.status.st_mode))
            continue;
        file.name = g_strdup(name);
        g_array_append_val(files, file);
    }
    g_array_sort(files, by_arrival);
    return files;
}

static gboolean queue_folder(RvStore *store, const json_t *schedule, gboolean *is_early,
                             GError **error)
{
    const char *folder = rv_json_text(schedule, "path");
    g_autoptr(GArray) files = list_files(folder, error);
    g_autoptr(GError) refusal = NULL;
    for (guint i = 0; files && i < files->len; i++) {
        const File *file = &g_array_index(files, File, i);
        if ((*is_early = !has_settled(schedule, &file->status)))
            break;
        g_autofree char *path = g_build_filename(folder, file->name, NULL);
        g_autofree char *occasion =
            g_strdup_printf("%s %jd.%ld", file->name, (intmax_t)file->status.st_ctime,
                            file->status.st_ctim.tv_nsec);
        g_autoptr(GError) fault = NULL;
        if (g_access(folder, W_OK) != 0 || g_access(path, R_OK) != 0)
            return refuse_folder("read and written", error);
        queue_file(store, schedule, path, occasion, &fault);
        /* If the fault is not the file's, it stays, and so do those after it. */
        if (fault && !g_error_matches(fault, RV_ERROR, RV_ERROR_BAD_INPUT)) {
            g_propagate_error(error, g_steal_pointer(&fault));
            return FALSE;
        }
        if (!put_away(folder, file->name, fault, error))
            return FALSE;
        if (fault && !refusal)
            refusal = g_steal_pointer(&fault);
    }
    if (refusal)
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT, RV_A_FILE_WAS_REFUSED " %s",
                    refusal->message);
    return files && !refusal;
}

gboolean rv_schedule_queue_files(RvStore *store, const json_t *schedule, gint64 due,
                                 gboolean *is_early, GError **error)
{
    const char *path = rv_json_text(schedule, "path");
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return refuse_folder("read", error);
    if (S_ISDIR(status.st_mode))
        return queue_folder(store, schedule, is_early, error);
    g_autofree char *occasion = g_strdup_printf("%" G_GINT64_FORMAT, due);
    *is_early = !has_settled(schedule, &status);
    return *is_early || queue_file(store, schedule, path, occasion, error);
}
