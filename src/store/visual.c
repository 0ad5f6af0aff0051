/* visual.c: the folder visual_embeddings, whose vectors are in NumPy's format.
 *
 * Design: that format has no room for a vector's space, so a second file names it. With the
 * checksum of the first, so that a write that was cut between the two never passes for whole. */
#include "store/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#define VECTOR_SUFFIX ".npy"
#define SPACE_SUFFIX ".space"
#define FIRST_SPACE "built-in-image/1" /* of a vector that has no such file */
#define STEP_ID "[A-Za-z0-9_-]{1,64}"

/* The magic, format 1.0, and the length of the rest of a header of this size. */
static const char NPY_START[10] = "\x93NUMPY\x01\x00\x76";
enum { NPY_HEADER_BYTES = 128 };
G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

static GString *npy_header(guint count)
{
    GString *header = g_string_new_len(NPY_START, sizeof NPY_START);
    g_autofree char *fields =
        g_strdup_printf("{'descr': '<f4', 'fortran_order': False, 'shape': (%u,), }", count);
    g_string_append_printf(header, "%-*s\n", (int)(NPY_HEADER_BYTES - sizeof NPY_START - 1),
                           fields);
    return header;
}

static gboolean is_whole(const char *pattern, const char *text)
{
    g_autofree char *whole = g_strconcat("\\A", pattern, "\\z", NULL);
    return g_regex_match_simple(whole, text, G_REGEX_RAW, 0);
}

static char *path_of(const RvStore *store, const char *id, const char *suffix)
{
    return g_strconcat(store->folder, "/" RV_VISUALS_FOLDER "/", id, suffix, NULL);
}

/* Makes the picture's file, which no other thread or process can then take. */
static char *take_id(RvStore *store, const char *step_id, GError **error)
{
    g_autofree char *folder = path_of(store, "", "");
    g_mkdir(folder, S_IRWXU);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *time = g_date_time_format(now, "%Y%m%d_%H%M%S");
    for (int copy = 1;; copy++) {
        g_autofree char *id = copy == 1 ? g_strdup_printf("emb_%s_%s", step_id, time)
                                        : g_strdup_printf("emb_%s_%s_%d", step_id, time, copy);
        g_autofree char *path = path_of(store, id, RV_VISUAL_PICTURE_SUFFIX);
        int file = g_open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
        if (file >= 0) {
            close(file);
            return g_steal_pointer(&id);
        }
        if (errno != EEXIST) {
            rv_trouble_system(store->folder, errno, error);
            return NULL;
        }
    }
}

static GBytes *label_for(const char *space, GBytes *npy)
{
    g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, npy);
    char *label = g_strdup_printf("%s %s\n", space, checksum);
    return g_bytes_new_take(label, strlen(label));
}

gboolean rv_store_replace_visual(RvStore *store, const char *id, const RvVisual *vector,
                                 GError **error)
{
    g_autoptr(GBytes) npy = g_string_free_to_bytes(
        g_string_append_len(npy_header(vector->count), (const char *)vector->values,
                            (gssize)(vector->count * sizeof(float))));
    g_autoptr(GBytes) label = label_for(vector->space, npy);
    g_autofree char *label_path = path_of(store, id, SPACE_SUFFIX);
    g_autofree char *path = path_of(store, id, VECTOR_SUFFIX);
    return rv_write_privately(label_path, label, error) && rv_write_privately(path, npy, error);
}

char *rv_store_add_visual(RvStore *store, const char *step_id, const RvVisual *vector,
                          const RvFrame *picture, GError **error)
{
    if (!is_whole(STEP_ID, step_id)) {
        g_set_error_literal(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                            "A stepId is 1 to 64 plain letters, digits, \"-\" and \"_\".");
        return NULL;
    }
    g_autofree char *id = take_id(store, step_id, error);
    if (!id)
        return NULL;
    g_autoptr(GBytes) png = rv_frame_to_png(picture);
    g_autofree char *picture_path = path_of(store, id, RV_VISUAL_PICTURE_SUFFIX);
    g_autofree char *label_path = path_of(store, id, SPACE_SUFFIX);
    if (rv_write_privately(picture_path, png, error) &&
        rv_store_replace_visual(store, id, vector, error))
        return g_steal_pointer(&id);
    g_unlink(picture_path);
    g_unlink(label_path);
    return NULL;
}

static GBytes *read_file(RvStore *store, const char *id, const char *suffix, GError **error)
{
    g_autofree char *path = path_of(store, id, suffix);
    char *bytes = NULL;
    gsize size = 0;
    if (is_whole("emb_" STEP_ID "_[0-9_]+", id) && g_file_get_contents(path, &bytes, &size, NULL))
        return g_bytes_new_take(bytes, size);
    g_set_error_literal(error, RV_ERROR, RV_ERROR_NOT_FOUND, "There is no embedding with this id.");
    return NULL;
}

gboolean rv_store_read_visual(RvStore *store, const char *id, const RvVisual *vector,
                              GError **error)
{
    g_autoptr(GBytes) npy = read_file(store, id, VECTOR_SUFFIX, error);
    if (!npy)
        return FALSE;
    g_autoptr(GString) header = npy_header(vector->count);
    gsize size = vector->count * sizeof(float);
    const char *bytes = g_bytes_get_data(npy, NULL);
    if (g_bytes_get_size(npy) != header->len + size ||
        memcmp(bytes, header->str, header->len) != 0) {
        g_set_error(error, RV_ERROR, RV_ERROR_STORE,
                    "The file of this embedding is not %u single-precision numbers any more.",
                    vector->count);
        return FALSE;
    }
    g_autoptr(GBytes) label = read_file(store, id, SPACE_SUFFIX, NULL);
    g_autoptr(GBytes) wanted = label_for(vector->space, npy);
    if (label ? !g_bytes_equal(label, wanted) : !g_str_equal(vector->space, FIRST_SPACE)) {
        g_set_error_literal(error, RV_ERROR, RV_ERROR_CONFLICT,
                            "This embedding is of another space.");
        return FALSE;
    }
    memcpy(vector->values, bytes + header->len, size);
    return TRUE;
}

GBytes *rv_store_read_visual_picture(RvStore *store, const char *id, GError **error)
{
    return read_file(store, id, RV_VISUAL_PICTURE_SUFFIX, error);
}

GStrv rv_store_list_visuals(RvStore *store)
{
    g_autofree char *path = path_of(store, "", "");
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    GPtrArray *ids = g_ptr_array_new();
    for (const char *name = NULL; folder && (name = g_dir_read_name(folder));)
        if (g_str_has_suffix(name, VECTOR_SUFFIX))
            g_ptr_array_add(ids, g_strndup(name, strlen(name) - strlen(VECTOR_SUFFIX)));
    g_ptr_array_add(ids, NULL);
    return (GStrv)g_ptr_array_free(ids, FALSE);
}
