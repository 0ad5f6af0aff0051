/* The entries of a recording. */
#include "fuzz.h"
#include "record/entry.h"
#include "record/session.h"

static json_t *stored;

/* It takes the place of the store's. */
json_t *rv_store_read_events(RvStore *store G_GNUC_UNUSED, const char *recording_id G_GNUC_UNUSED,
                             GError **error G_GNUC_UNUSED)
{
    return json_incref(stored);
}

/* The entries that its events give, or NULL if it is refused. */
static json_t *rewrite(json_t *entries)
{
    stored = entries;
    g_autoptr(GError) error = NULL;
    g_autoptr(RvRawSession) session = rv_raw_session_load(NULL, "", &error);
    if (!check_outcome(session != NULL, error))
        return NULL;
    json_t *written = json_array();
    for (guint i = 0; i < session->events->len; i++) {
        const RvRawEvent *raw = &g_array_index(session->events, RvRawEvent, i);
        json_array_append_new(written, rv_session_entry_for_event(&raw->event, raw->before));
        if (raw->after)
            json_array_append_new(written, rv_session_entry_for_after(raw->after));
    }
    return written;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(json_t) entries = as_json(data, size);
    g_autoptr(json_t) once = entries ? rewrite(entries) : NULL;
    g_autoptr(json_t) twice = once ? rewrite(once) : NULL;
    g_assert_true(!once || json_equal(once, twice));
    return 0;
}
