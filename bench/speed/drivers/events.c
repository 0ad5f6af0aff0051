/* events.c: lists the text and time of each keystroke in the last recording of a `workflow`, in the
 * data `folder`. One whose text is kept in the vault has none here. */
#include "driver.h"
#include "record/session.h"

json_t *answer(const json_t *request)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RvStore) store = rv_store_open(rv_json_text(request, "folder"), &error);
    check(store != NULL, error);
    g_auto(GStrv) ids = rv_store_list_recordings(store, rv_json_text(request, "workflow"), &error);
    check(ids && ids[0], error);
    g_autoptr(RvRawSession) session =
        rv_raw_session_load(store, ids[g_strv_length(ids) - 1], &error);
    check(session != NULL, error);

    json_t *keys = json_array();
    for (guint i = 0; i < session->events->len; i++) {
        const RvRawEvent *raw = &g_array_index(session->events, RvRawEvent, i);
        if (raw->event.kind == RV_EVENT_TEXT || raw->event.kind == RV_EVENT_CHORD)
            json_array_append_new(
                keys, json_pack("[sI]", raw->event.text, (json_int_t)raw->event.time_ms));
    }
    return keys;
}
