/* writer.h: puts a recording in the store from a thread of its own, each distinct frame once.
 *
 * Design: memory is bounded, so a call that brings a frame waits while too many are unwritten.
 * After a failure nothing more is written: a recording has no holes. */
#pragma once

#include "screen/screen.h"
#include "store/store.h"

typedef struct RvWriter RvWriter;

/* Adds a recording. `store` is the writer's alone until it is closed. */
RvWriter *rv_writer_open(RvStore *store, const char *workflow, RvRecordingKind kind,
                         GError **error);

/* `before` may be NULL. */
void rv_writer_add_event(RvWriter *writer, const RvEvent *event, RvFrame *before);
/* The result of the latest event. */
void rv_writer_set_after(RvWriter *writer, RvFrame *after);

gboolean rv_writer_has_failed(RvWriter *writer);

/* Keeps the first `event_count` events, or removes the recording if they hold no input, and frees
 * the writer. Returns whether the recording is kept, which it may be although *error is set. */
gboolean rv_writer_close(RvWriter *writer, guint event_count, GError **error);
