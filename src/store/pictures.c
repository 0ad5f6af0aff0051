/* pictures.c: frames, sealed. They live in the database, so one commit covers a row and its
 * screenshot, and a kill leaves no stray file. */
#include "store/internal.h"

/* The geometry is part of the place, so that the seal vouches for it too. */
static char *picture_place(const char *id, RvBox area)
{
    return g_strdup_printf("%s %d %d %d %d", id, area.x, area.y, area.width, area.height);
}

static RvBox desktop_area(const RvFrame *frame)
{
    RvDesktopPoint origin = rv_frame_origin(frame);
    return rv_box_shift(rv_frame_bounds(frame), origin.x, origin.y);
}

static GBytes *seal_picture(RvStore *store, const char *id, const RvFrame *frame)
{
    g_autofree char *place = picture_place(id, desktop_area(frame));
    return rv_seal(store->key, RV_SEALED_PICTURE, place, rv_frame_get_pixels(frame));
}

static gboolean insert_picture(RvStore *store, const char *id, const char *recording_id, RvBox area,
                               GBytes *sealed, GError **error)
{
    RvQuery insert = {
        "INSERT INTO pictures (id, recording_id, x, y, width, height, sealed, created)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, unixepoch())",
        { rv_sql_text(id), rv_sql_text(recording_id), rv_sql_integer(area.x),
          rv_sql_integer(area.y), rv_sql_integer(area.width), rv_sql_integer(area.height),
          rv_sql_blob(sealed) }
    };
    return rv_database_change(store->database, &insert, error);
}

char *rv_store_insert_evidence(RvStore *store, const RvFrame *frame, GError **error)
{
    g_autofree char *id = rv_random_id();
    g_autoptr(GBytes) sealed = seal_picture(store, id, frame);
    return insert_picture(store, id, NULL, desktop_area(frame), sealed, error)
               ? g_steal_pointer(&id)
               : NULL;
}

/* Only sealed events name a recording's pictures, so the count is what shows that one is lost. */
static gboolean count_picture(RvStore *store, const char *recording_id, GError **error)
{
    g_autofree char *workflow_id = rv_store_find_recording(store, recording_id, error);
    RvQuery update = { "UPDATE recordings SET picture_count = picture_count + 1 WHERE id = ?",
                       { rv_sql_text(recording_id) } };
    return workflow_id && rv_database_change(store->database, &update, error);
}

char *rv_store_add_picture(RvStore *store, const char *recording_id, const RvFrame *frame,
                           GError **error)
{
    g_autofree char *id = rv_random_id();
    g_autoptr(GBytes) sealed = seal_picture(store, id, frame); /* the slow part, before the lock */
    g_autoptr(RvTransaction) transaction = rv_transaction_begin(store->database, error);
    if (!transaction || (recording_id && !count_picture(store, recording_id, error)) ||
        !insert_picture(store, id, recording_id, desktop_area(frame), sealed, error) ||
        !rv_transaction_commit(transaction, error))
        return NULL;
    return g_steal_pointer(&id);
}

RvFrame *rv_store_read_picture(RvStore *store, const char *picture_id, GError **error)
{
    RvQuery query = { "SELECT x, y, width, height, sealed FROM pictures WHERE id = ?",
                      { rv_sql_text(picture_id) } };
    g_autoptr(RvResult) found = rv_database_demand(
        store->database, &query, error, RV_ERROR_NOT_FOUND,
        "The data folder %s has no picture \"%s\". If that id is right, the picture "
        "has expired, or was removed or lost: \"rpav doctor\" checks the folder.",
        store->folder, picture_id);
    if (!found)
        return NULL;
    RvBox area = { (int)rv_result_integer(found, 0, 0), (int)rv_result_integer(found, 0, 1),
                   (int)rv_result_integer(found, 0, 2), (int)rv_result_integer(found, 0, 3) };
    g_autofree char *place = picture_place(picture_id, area);
    GBytes *sealed = rv_result_get_blob(found, 0, 4);
    g_autoptr(GBytes) pixels = rv_unseal(store->key, RV_SEALED_PICTURE, place, sealed, error);
    return pixels
               ? rv_frame_new(pixels, area.width, area.height, (RvDesktopPoint){ area.x, area.y })
               : NULL;
}
