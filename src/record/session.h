/* session.h: layer 0, one demonstration as it was seen and heard.
 *
 * Design: events are kept raw; `learn` makes gestures of them. Of the pointer's moves only its
 * rests are kept, as RV_EVENT_MOVE: these are the hovers. Frames stay in the store until asked for,
 * since a long demonstration would not fit in memory. */
#pragma once

#include "screen/screen.h"
#include "store/store.h"

/* While recording, these say: read out the value, or the table, under the pointer. */
#define RV_VALUE_HOT_KEY "ctrl+shift+F9"
#define RV_TABLE_HOT_KEY "ctrl+shift+F8"
/* In a run that asks: no, or skip. */
#define RV_NO_KEY "ctrl+shift+F11"
/* In any run: as `rpav pause`. The agent's tray sends it. */
#define RV_PAUSE_KEY "ctrl+shift+Pause"

/* `before` is the last frame taken before the event, which never shows the event's own effect. For
 * a press it shows the hover; for a rest it is the last frame before the pointer got there.
 * `after` is the settled result: the last frame before the next event, or, when the pointer went
 * somewhere else for that event, the last one before it got there.
 * Each is a picture's id in the store. Inside a burst (typing, a turning wheel, press to release)
 * they are NULL: its first event has `before`, and its last has `after`. */
typedef struct {
    RvEvent event;
    char *before, *after;
    gboolean is_hidden; /* its text is kept in the vault, as the screen did not show it */
} RvRawEvent;

typedef struct {
    GArray *events; /* RvRawEvent, in order */
} RvRawSession;

RvRawSession *rv_raw_session_load(RvStore *store, const char *recording_id, GError **error);

/* still.c: adds a recording of one event on a screenshot, which is both its `before` and `after`.
 */
gboolean rv_raw_session_add_still(RvStore *store, const char *workflow, RvRecordingKind kind,
                                  const RvFrame *frame, const RvEvent *event, GError **error);

/* part.c: adds the events of those times, with their pictures, to another recording. */
gboolean rv_raw_session_copy_part(RvStore *store, const RvRawSession *session, gint64 from_ms,
                                  gint64 to_ms, const char *recording_id, GError **error);

void rv_raw_session_free(RvRawSession *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvRawSession, rv_raw_session_free)
