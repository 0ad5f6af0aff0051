/* still.c: a recording of one gesture on a screenshot, whose result was never seen. */
#include "record/entry.h"
#include "record/session.h"

gboolean rv_raw_session_add_still(RvStore *store, const char *workflow, RvRecordingKind kind,
                                  const RvFrame *frame, const RvEvent *event, GError **error)
{
    g_autofree char *id = rv_store_add_recording(store, workflow, error);
    if (!id)
        return FALSE;
    g_autofree char *picture_id = rv_store_set_recording_kind(store, id, kind, error)
                                      ? rv_store_add_picture(store, id, frame, error)
                                      : NULL;
    g_autoptr(json_t) entry = rv_session_entry_for_event(event, picture_id);
    if (picture_id && rv_store_add_event(store, id, entry, error))
        return TRUE;
    rv_store_remove_recording(store, id, NULL);
    return FALSE;
}
