/* witness.h: an Xlib application that fills the desk, has the focus, and notes what it is sent.
 *
 * It decodes keys only when it catches up, as a stalled application does. */
#pragma once

#include <X11/Xlib.h>
#include <glib.h>

typedef struct {
    Display *display;
    Window window;
    /* Text as it is, other keys as "<ctrl+a>", buttons as "[+1 10,20]" and "[-1 10,20]". */
    GString *log;
    int keymap_changes;  /* announced by the server */
    int keymap_notices;  /* sent by a client */
    gboolean has_a_ping; /* which it has yet to answer */
    XEvent ping;
} Witness;

Witness *witness_new(void);
void witness_free(Witness *witness);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Witness, witness_free)

/* Returns the log. */
const char *witness_catch_up(Witness *witness);

void witness_accept_pings(Witness *witness);
void witness_answer_ping(Witness *witness);

void witness_paint(Witness *witness, int x, int y, int width, int height, guint32 rgb);
gboolean witness_sees_anything_held(Witness *witness);
gboolean witness_sees_caps_lock(Witness *witness);
