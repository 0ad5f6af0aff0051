/* screen.h: eyes and hands on one desktop, whatever leads to it.
 *
 * Design: a back end is a const table; callers use the wrappers and never ask which one they hold.
 * Every input call is a whole gesture, so none returns with a key or a button down, even on error.
 * Threads: one thread grabs and acts. A listener may be called from any. */
#pragma once

#include "base/base.h"
#include "screen/wire/strokes.h"

typedef enum { RV_BUTTON_LEFT, RV_BUTTON_MIDDLE, RV_BUTTON_RIGHT } RvButton;

typedef enum {
    RV_EVENT_MOVE,    /* at */
    RV_EVENT_PRESS,   /* at, button, modifiers */
    RV_EVENT_RELEASE, /* at, button */
    RV_EVENT_WHEEL,   /* at, and one notch in wheel_x or wheel_y */
    RV_EVENT_TEXT,    /* text: what one keystroke, or one dead-key sequence, composed */
    RV_EVENT_CHORD,   /* text: a chord */
    RV_EVENT_NOD,     /* Ctrl alone, twice: no application heeds it, even with a menu open */
    RV_EVENT_MISSED,  /* a person did something while the link was cut; only a run hears of it */
} RvEventKind;

/* A chord is its modifiers, in the order "ctrl+alt+shift+super+", then an X keysym name: "ctrl+a",
 * "shift+Tab", "Return", "BackSpace", "F2". Letters are in lower case, whatever the lock state. */
enum { RV_EVENT_TEXT_SIZE = 64 };

typedef struct {
    RvEventKind kind;
    gboolean is_own; /* this RvScreen sent it */
    gint64 time_ms;  /* on rv_system_clock */
    RvDesktopPoint at;
    RvButton button;
    guint modifiers;      /* RvModifier flags */
    int wheel_x, wheel_y; /* positive is right, and down */
    char text[RV_EVENT_TEXT_SIZE];
} RvEvent;

typedef void (*RvListener)(const RvEvent *event, gpointer data);

/* A still screen is UNCHANGED, not a failure; the first grab is never UNCHANGED.
 * Only NEW sets *frame; only LOST sets *error. */
typedef enum { RV_GRAB_NEW, RV_GRAB_UNCHANGED, RV_GRAB_LOST } RvGrab;

/* Each claim of a screen is a turn, with a random number. */
typedef struct {
    guint32 own;
    guint32 former; /* the turn that sent the latest input before this one; 0 if a person did */
} RvTurn;

typedef struct RvScreen RvScreen;

typedef struct {
    RvGrab (*grab)(RvScreen *screen, RvFrame **frame, GError **error);
    /* Takes the screen's one input lease, then releases what a killed run left held or remapped. */
    gboolean (*claim)(RvScreen *screen, GError **error);
    /* Once claimed. */
    RvTurn (*get_turn)(RvScreen *screen);
    /* Makes the characters of `text` ready to type, so that typing them later disturbs nothing. */
    gboolean (*prepare)(RvScreen *screen, const char *text, GError **error);
    /* A point off the screen is RV_ERROR_NOT_FOUND. */
    gboolean (*move)(RvScreen *screen, RvDesktopPoint to, GError **error);
    /* Clicks, drags and scrolls start where the pointer was last put. */
    gboolean (*click)(RvScreen *screen, RvButton button, int times, guint modifiers,
                      GError **error);
    gboolean (*drag)(RvScreen *screen, RvButton button, RvDesktopPoint to, GError **error);
    gboolean (*scroll)(RvScreen *screen, int notches_x, int notches_y, GError **error);
    /* Refuses text that holds a control character, and then sends nothing. */
    gboolean (*type)(RvScreen *screen, const char *text, GError **error);
    gboolean (*chord)(RvScreen *screen, const char *chord, GError **error);
    /* Hears all input from when it returns until the screen is freed. `hot_keys` are chords,
     * parted by spaces, that the listener hears and applications do not. */
    gboolean (*listen)(RvScreen *screen, const char *hot_keys, RvListener listener, gpointer data,
                       GError **error);
    /* Outlines `box`, which may be empty, and shows `words`; NULL takes both away. They take no
     * focus and no input. While they show, every screen of this process grabs UNCHANGED.
     * RV_ERROR_USAGE where nothing can be drawn. */
    gboolean (*point_out)(RvScreen *screen, RvBox box, const char *words, GError **error);
    /* NULL unless several ways lead to the desktop. Takes the best that is open, and returns
     * whether that is another: all that was seen before is then out of date. Nothing else changes
     * ways; a grab is LOST, with RV_ERROR_REROUTED, once it is time to. */
    gboolean (*choose_way)(RvScreen *screen);
    void (*destroy)(RvScreen *screen);
} RvScreenOps;

/* First member of each back end's own struct. */
struct RvScreen {
    const RvScreenOps *ops;
};

/* `spec` is what --screen takes: see docs/remote.md. NULL means "x11". */
RvScreen *rv_screen_open(const char *spec, GError **error);

/* Only whether it is well written. */
gboolean rv_screen_check_spec(const char *spec, GError **error);

/* For a person's mouse and keyboard, from afar: its input needs no lease, and a run hears it as
 * theirs. */
RvScreen *rv_screen_open_for_person(const char *spec, GError **error);

static inline void rv_screen_free(RvScreen *screen)
{
    screen->ops->destroy(screen);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvScreen, rv_screen_free)

static inline RvGrab rv_screen_grab(RvScreen *screen, RvFrame **frame, GError **error)
{
    return screen->ops->grab(screen, frame, error);
}

static inline gboolean rv_screen_claim(RvScreen *screen, GError **error)
{
    return screen->ops->claim(screen, error);
}

static inline RvTurn rv_screen_get_turn(RvScreen *screen)
{
    return screen->ops->get_turn(screen);
}

static inline gboolean rv_screen_prepare(RvScreen *screen, const char *text, GError **error)
{
    return screen->ops->prepare(screen, text, error);
}

static inline gboolean rv_screen_move(RvScreen *screen, RvDesktopPoint to, GError **error)
{
    return screen->ops->move(screen, to, error);
}

static inline gboolean rv_screen_click(RvScreen *screen, RvButton button, int times,
                                       guint modifiers, GError **error)
{
    return screen->ops->click(screen, button, times, modifiers, error);
}

static inline gboolean rv_screen_drag(RvScreen *screen, RvButton button, RvDesktopPoint to,
                                      GError **error)
{
    return screen->ops->drag(screen, button, to, error);
}

static inline gboolean rv_screen_scroll(RvScreen *screen, int notches_x, int notches_y,
                                        GError **error)
{
    return screen->ops->scroll(screen, notches_x, notches_y, error);
}

static inline gboolean rv_screen_type(RvScreen *screen, const char *text, GError **error)
{
    return screen->ops->type(screen, text, error);
}

static inline gboolean rv_screen_chord(RvScreen *screen, const char *chord, GError **error)
{
    return screen->ops->chord(screen, chord, error);
}

static inline gboolean rv_screen_listen(RvScreen *screen, const char *hot_keys, RvListener listener,
                                        gpointer data, GError **error)
{
    return screen->ops->listen(screen, hot_keys, listener, data, error);
}

static inline gboolean rv_screen_point_out(RvScreen *screen, RvBox box, const char *words,
                                           GError **error)
{
    return screen->ops->point_out(screen, box, words, error);
}

static inline gboolean rv_screen_choose_way(RvScreen *screen)
{
    return screen->ops->choose_way && screen->ops->choose_way(screen);
}
