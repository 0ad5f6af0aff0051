/* recorder.h: watches one demonstration and stores it, for session.h to load.
 *
 * Design: the screen's thread queues input, the caller's thread takes frames and matches them with
 * events by their times, and a third thread writes. So a slow disk delays frames, and loses no
 * event. Each event is written as it comes, so a kill keeps what there was. */
#pragma once

#include "screen/screen.h"
#include "store/store.h"

typedef struct {
    const char *workflow;
    RvRecordingKind kind;
    const char *hot_key; /* the chord that ends the recording */
    RvClock *clock;      /* the one that dates the screen's events */
    /* Called once, when nothing can be missed any more. */
    void (*on_watching)(gpointer data);
    /* When a signal asked for the end, on `clock`; 0 until then. */
    gint64 (*interrupted_ms)(gpointer data);
    gpointer data;
} RvRecordOptions;

/* Frees `screen`, as nothing else ends its listening. A recording with no input is removed, and is
 * an error; one that an error cuts short keeps the input it had. */
gboolean rv_record(RvScreen *screen, RvStore *store, const RvRecordOptions *options,
                   GError **error);
