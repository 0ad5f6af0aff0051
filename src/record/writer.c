#include "record/writer.h"

#include "record/entry.h"
#include "record/veil.h"

#include <xxhash.h>

/* Two clicks' worth: enough for a double click not to hold capture up. */
enum { MOST_UNWRITTEN_FRAMES = 6 };

typedef enum { JOB_EVENT, JOB_AFTER, JOB_END } JobKind;

typedef struct {
    JobKind kind;
    RvEvent event;
    RvFrame *frame;
} Job;

struct RvWriter {
    RvStore *store;
    char *recording_id;
    GThread *thread;
    GAsyncQueue *jobs;
    GAsyncQueue *frame_tickets; /* a job with a frame holds one */
    gint failed;

    /* The thread's own, until it has ended. */
    GError *error;
    GHashTable *pictures; /* a frame's digest to its picture's id */
    const char *after_id; /* of the latest event, so far */
    guint entry_count;
    GArray *event_entries; /* guint: where each event is among the entries */
    guint leading_rests;   /* events before the first input */
    RvVeil veil;
};

/* It never leaves memory, so it need not be cryptographic, which would cost more than all the rest
 * of recording. */
static GBytes *digest_of(const RvFrame *frame)
{
    gsize size = 0;
    const guint8 *pixels = g_bytes_get_data(rv_frame_get_pixels(frame), &size);
    struct {
        XXH128_hash_t hash;
        RvBox area;
    } digest = { XXH3_128bits(pixels, size), rv_frame_area(frame) };
    return g_bytes_new(&digest, sizeof digest);
}

static const char *picture_id_of(RvWriter *writer, const RvFrame *frame, GError **error)
{
    g_autoptr(GBytes) digest = digest_of(frame);
    char *id = g_hash_table_lookup(writer->pictures, digest);
    if (id)
        return id;
    id = rv_store_add_picture(writer->store, writer->recording_id, frame, error);
    if (id)
        g_hash_table_insert(writer->pictures, g_steal_pointer(&digest), id);
    return id;
}

static gboolean settle_text(RvWriter *writer, GError **error)
{
    RvVeil *veil = &writer->veil;
    gboolean was_shown = veil->before && veil->echo == RV_ECHO_LETTERS;
    rv_veil_clear(veil);
    return !was_shown || rv_store_reveal_events(writer->store, writer->recording_id, veil->first,
                                                veil->end, error);
}

static gboolean write_event(RvWriter *writer, const RvEvent *event, RvFrame *before, GError **error)
{
    rv_veil_hear(&writer->veil, event, before, writer->entry_count);
    const char *picture_id = before ? picture_id_of(writer, before, error) : NULL;
    if (before && !picture_id)
        return FALSE;
    g_autoptr(json_t) entry = rv_session_entry_for_event(event, picture_id);
    if (!(event->kind == RV_EVENT_TEXT ? rv_store_add_hidden_event : rv_store_add_event)(
            writer->store, writer->recording_id, entry, error))
        return FALSE;
    if (event->kind == RV_EVENT_MOVE && writer->leading_rests == writer->event_entries->len)
        writer->leading_rests++;
    g_array_append_val(writer->event_entries, writer->entry_count);
    writer->entry_count++;
    writer->after_id = NULL;
    return TRUE;
}

static gboolean write_after(RvWriter *writer, const RvFrame *after, GError **error)
{
    if (rv_veil_see(&writer->veil, after) && !settle_text(writer, error))
        return FALSE;
    const char *picture_id = picture_id_of(writer, after, error);
    if (!picture_id || picture_id == writer->after_id)
        return picture_id != NULL;
    g_autoptr(json_t) entry = rv_session_entry_for_after(picture_id);
    if (!rv_store_add_event(writer->store, writer->recording_id, entry, error))
        return FALSE;
    writer->entry_count++;
    writer->after_id = picture_id;
    return TRUE;
}

static gboolean write_job(RvWriter *writer, const Job *job, GError **error)
{
    return job->kind == JOB_EVENT ? write_event(writer, &job->event, job->frame, error)
                                  : write_after(writer, job->frame, error);
}

static gpointer write_until_end(gpointer data)
{
    RvWriter *writer = data;
    for (;;) {
        g_autofree Job *job = g_async_queue_pop(writer->jobs);
        if (job->kind == JOB_END)
            return NULL;
        if (!writer->error && !write_job(writer, job, &writer->error))
            g_atomic_int_set(&writer->failed, TRUE);
        if (job->frame) {
            rv_frame_unref(job->frame);
            g_async_queue_push(writer->frame_tickets, writer);
        }
    }
}

RvWriter *rv_writer_open(RvStore *store, const char *workflow, RvRecordingKind kind, GError **error)
{
    g_autofree char *recording_id = rv_store_add_recording(store, workflow, error);
    if (!recording_id || !rv_store_set_recording_kind(store, recording_id, kind, error))
        return NULL;
    RvWriter *writer = g_new(RvWriter, 1);
    *writer = (RvWriter){ .store = store,
                          .recording_id = g_steal_pointer(&recording_id),
                          .jobs = g_async_queue_new(),
                          .frame_tickets = g_async_queue_new(),
                          .pictures = g_hash_table_new_full(g_bytes_hash, g_bytes_equal,
                                                            (GDestroyNotify)g_bytes_unref, g_free),
                          .event_entries = g_array_new(FALSE, FALSE, sizeof(guint)) };
    for (int i = 0; i < MOST_UNWRITTEN_FRAMES; i++)
        g_async_queue_push(writer->frame_tickets, writer);
    writer->thread = g_thread_new("writer", write_until_end, writer);
    return writer;
}

static void queue(RvWriter *writer, Job job)
{
    if (job.frame) {
        g_async_queue_pop(writer->frame_tickets);
        rv_frame_ref(job.frame);
    }
    g_async_queue_push(writer->jobs, g_memdup2(&job, sizeof job));
}

void rv_writer_add_event(RvWriter *writer, const RvEvent *event, RvFrame *before)
{
    queue(writer, (Job){ JOB_EVENT, *event, before });
}

void rv_writer_set_after(RvWriter *writer, RvFrame *after)
{
    queue(writer, (Job){ .kind = JOB_AFTER, .frame = after });
}

gboolean rv_writer_has_failed(RvWriter *writer)
{
    return g_atomic_int_get(&writer->failed);
}

gboolean rv_writer_close(RvWriter *writer, guint event_count, GError **error)
{
    queue(writer, (Job){ .kind = JOB_END });
    g_thread_join(writer->thread);

    if (!writer->error)
        settle_text(writer, &writer->error);
    rv_veil_clear(&writer->veil);
    GError **first_error = writer->error ? NULL : &writer->error;
    gboolean kept = MIN(event_count, writer->event_entries->len) > writer->leading_rests;
    if (!kept)
        rv_store_remove_recording(writer->store, writer->recording_id, first_error);
    else if (event_count < writer->event_entries->len)
        rv_store_trim_events(writer->store, writer->recording_id,
                             g_array_index(writer->event_entries, guint, event_count), first_error);
    if (writer->error)
        g_propagate_error(error, writer->error);

    g_array_unref(writer->event_entries);
    g_hash_table_unref(writer->pictures);
    g_async_queue_unref(writer->frame_tickets);
    g_async_queue_unref(writer->jobs);
    g_free(writer->recording_id);
    g_free(writer);
    return kept;
}
