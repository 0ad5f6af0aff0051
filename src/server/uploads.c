#include "server/uploads.h"

#include "server/routes.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST_UPLOADS = 16, SHOWN_ROWS = 200, SHOWN_FAULTS = 100 };

struct RvUploads {
    GMutex mutex;
    struct {
        char *id; /* or NULL */
        int file;
    } all[MOST_UPLOADS];
    int next;
};

RvUploads *rv_uploads_new(void)
{
    return g_new0(RvUploads, 1);
}

static void drop(RvUploads *uploads, int index)
{
    if (uploads->all[index].id)
        close(uploads->all[index].file);
    g_clear_pointer(&uploads->all[index].id, g_free);
}

void rv_uploads_free(RvUploads *uploads)
{
    for (int i = 0; i < MOST_UPLOADS; i++)
        drop(uploads, i);
    g_free(uploads);
}

int rv_uploads_open(RvUploads *uploads, const char *id, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&uploads->mutex);
    int copy = -1;
    for (int i = 0; i < MOST_UPLOADS; i++)
        if (g_strcmp0(uploads->all[i].id, id) == 0)
            copy = fcntl(uploads->all[i].file, F_DUPFD_CLOEXEC, 0);
    if (copy < 0)
        rv_refuse(error, RV_ERROR_NOT_FOUND,
                  "The server no longer has this spreadsheet. Choose it again.");
    return copy;
}

char *rv_without_descriptor(const char *message)
{
    g_autoptr(GRegex) path = g_regex_new("/proc/self/fd/[0-9]+: ", G_REGEX_RAW, 0, NULL);
    g_autofree char *rest = g_regex_replace_literal(path, message, -1, 0, "", 0, NULL);
    return g_utf8_make_valid(rest, -1);
}

RvSheet *rv_uploads_read(const RvExchange *exchange, const char *id, const char *workflow,
                         RvSheetOptions options, GError **error)
{
    int file = rv_uploads_open(exchange->server->uploads, id, error);
    if (file < 0)
        return NULL;
    g_autofree char *path = g_strdup_printf(RV_DESCRIPTOR_PATH, file);
    g_autoptr(GError) trouble = NULL;
    RvSheet *sheet =
        workflow ? rv_library_read_rows(exchange->store, workflow, path, options, FALSE, &trouble)
                 : rv_sheet_read(path, options, &trouble);
    close(file);
    if (!sheet) {
        g_autofree char *cause = rv_without_descriptor(trouble->message);
        rv_refuse(error, RV_ERROR_BAD_INPUT, "%s", cause);
    }
    return sheet;
}

gboolean rv_post_sheet(RvExchange *exchange, GError **error)
{
    gsize size = 0;
    const char *bytes = g_bytes_get_data(exchange->body, &size);
    int file = memfd_create("sheet", MFD_CLOEXEC);
    g_autofree char *path = g_strdup_printf(RV_DESCRIPTOR_PATH, file);
    gboolean is_held =
        (file >= 0 && write(file, bytes, size) == (gssize)size) ||
        rv_refuse(error, RV_ERROR_STORE, "The spreadsheet cannot be held in memory: %s.",
                  g_strerror(errno));
    g_auto(GStrv) tabs = is_held ? rv_sheet_list_tabs(path, error) : NULL;
    if (!tabs) {
        close(file);
        return FALSE;
    }
    RvUploads *uploads = exchange->server->uploads;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&uploads->mutex);
    int index = uploads->next;
    uploads->next = (index + 1) % MOST_UPLOADS;
    drop(uploads, index);
    uploads->all[index].id = g_uuid_string_random();
    uploads->all[index].file = file;
    return rv_answer(exchange, json_pack("{ss so}", "id", uploads->all[index].id, "tabs",
                                         rv_json_from_texts((const char *const *)tabs)));
}

/* `workflow` may be NULL. */
static json_t *show_rows(const RvSheet *sheet, const RvWorkflow *workflow)
{
    json_t *columns = json_array();
    json_t *rows = json_array();
    for (guint i = 0; i < MIN(sheet->rows->len, SHOWN_ROWS); i++)
        json_array_append_new(
            rows, rv_json_from_texts((const char *const *)((RvRow *)sheet->rows->pdata[i])->cells));
    for (int column = 0; sheet->columns[column]; column++) {
        json_array_append_new(columns,
                              json_pack("{ss sb}", "name", sheet->columns[column], "used",
                                        workflow && rv_column_is_used(workflow, sheet, column)));
        gboolean is_secret = workflow && rv_is_secret_column(workflow, sheet->columns[column]);
        for (gsize i = 0; is_secret && i < json_array_size(rows); i++)
            json_array_set_new(json_array_get(rows, i), column, json_string("(hidden)"));
    }
    return json_pack("{so so si}", "columns", columns, "rows", rows, "count",
                     (int)sheet->rows->len);
}

/* As `rpav check`. A row with a fault may not keep the others from running; a `problem` does. */
static json_t *check_rows(RvStore *store, const RvSheet *sheet, const RvWorkflow *workflow)
{
    g_autoptr(GError) problem = NULL;
    g_autoptr(GPtrArray) faults = rv_library_fetch_secrets(store, workflow, &problem)
                                      ? rv_batch_list_faults(workflow, sheet, &problem)
                                      : NULL;
    g_autoptr(RvBatch) batch = faults ? rv_batch_new(workflow, sheet, &problem) : NULL;
    json_t *shown = json_array();
    for (guint i = 0; faults && i < MIN(faults->len, SHOWN_FAULTS); i++)
        json_array_append_new(shown, json_string(faults->pdata[i]));
    int equals = 0;
    for (guint i = 0; batch && i < rv_batch_size(batch); i++)
        equals += rv_batch_find_equal(batch, i) > 0;
    g_autoptr(GArray) taught = batch ? rv_library_find_shown_rows(store, batch, &problem) : NULL;
    json_t *numbers = json_array();
    for (guint i = 0; taught && i < taught->len; i++)
        json_array_append_new(
            numbers, json_integer(rv_batch_number(batch, g_array_index(taught, guint, i))));
    return json_pack("{ss* so si si so}", "problem", problem ? problem->message : NULL, "faults",
                     shown, "faulty_rows", faults ? (int)faults->len : 0, "equal_rows", equals,
                     "shown_rows", numbers);
}

gboolean rv_get_sheet(RvExchange *exchange, GError **error)
{
    RvSheetOptions options = { 0 };
    const char *name = NULL;
    int version = RV_DEPLOYED;
    const RvField fields[] = { { "tab", &options.sheet },
                               { "encoding", &options.encoding },
                               { "workflow", &name },
                               { "version", .number = &version, 1, G_MAXINT },
                               { NULL } };
    if (!rv_exchange_read(exchange, fields, error))
        return FALSE;
    g_autoptr(RvWorkflow) workflow =
        name ? rv_library_load_linked(exchange->store, name, &version, error) : NULL;
    g_autoptr(RvSheet) sheet =
        workflow || !name ? rv_uploads_read(exchange, exchange->holes[0], name, options, error)
                          : NULL;
    if (!sheet)
        return FALSE;
    json_t *answer = show_rows(sheet, workflow);
    if (workflow)
        json_object_set_new(answer, "check", check_rows(exchange->store, sheet, workflow));
    return rv_answer(exchange, answer);
}
