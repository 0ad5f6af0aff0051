#include "witness.h"

#include "desk.h"

#include <X11/Xutil.h>
#include <xkbcommon/xkbcommon.h>

Witness *witness_new(void)
{
    Witness *witness = g_new0(Witness, 1);
    Display *display = XOpenDisplay(NULL);
    g_assert_nonnull(display);
    witness->display = display;
    witness->log = g_string_new(NULL);
    witness->window = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, DESK_WIDTH,
                                          DESK_HEIGHT, 0, 0, 0);
    XSelectInput(display, witness->window, KeyPressMask | ButtonPressMask | ButtonReleaseMask);
    XMapWindow(display, witness->window);
    XSetInputFocus(display, witness->window, RevertToPointerRoot, CurrentTime);
    XKeysymToKeycode(display, XK_a); /* loads the key map, and asks to hear of its changes */
    XSync(display, False);
    return witness;
}

void witness_free(Witness *witness)
{
    XCloseDisplay(witness->display);
    g_string_free(witness->log, TRUE);
    g_free(witness);
}

static void note_modifiers(GString *log, unsigned state)
{
    g_string_append_printf(log, "%s%s%s%s", state & ControlMask ? "ctrl+" : "",
                           state & Mod1Mask ? "alt+" : "", state & ShiftMask ? "shift+" : "",
                           state & Mod4Mask ? "super+" : "");
}

static void note_key(GString *log, XKeyEvent *key)
{
    KeySym keysym = NoSymbol;
    XLookupString(key, NULL, 0, &keysym, NULL);
    if (IsModifierKey(keysym))
        return;
    gunichar character = xkb_keysym_to_utf32(keysym);
    if (!g_unichar_iscntrl(character) && !(key->state & (ControlMask | Mod1Mask | Mod4Mask))) {
        g_string_append_unichar(log, character);
        return;
    }
    char name[RV_EVENT_TEXT_SIZE];
    xkb_keysym_get_name(keysym, name, sizeof name);
    g_string_append_c(log, '<');
    note_modifiers(log, key->state);
    g_string_append_printf(log, "%s>", name);
}

static void note_button(GString *log, const XButtonEvent *button)
{
    g_string_append(log, button->type == ButtonPress ? "[+" : "[-");
    note_modifiers(log, button->state);
    g_string_append_printf(log, "%u %d,%d]", button->button, button->x_root, button->y_root);
}

const char *witness_catch_up(Witness *witness)
{
    XSync(witness->display, False);
    while (XPending(witness->display)) {
        XEvent event;
        XNextEvent(witness->display, &event);
        if (event.type == KeyPress) {
            note_key(witness->log, &event.xkey);
        } else if (event.type == ButtonPress || event.type == ButtonRelease) {
            note_button(witness->log, &event.xbutton);
        } else if (event.type == MappingNotify) {
            XRefreshKeyboardMapping(&event.xmapping);
            witness->keymap_notices += event.xany.send_event != 0;
            witness->keymap_changes += event.xany.send_event == 0;
        } else if (event.type == ClientMessage) {
            witness->ping = event;
            witness->has_a_ping = TRUE;
        }
    }
    return witness->log->str;
}

void witness_accept_pings(Witness *witness)
{
    Atom ping = XInternAtom(witness->display, "_NET_WM_PING", False);
    XSetWMProtocols(witness->display, witness->window, &ping, 1);
    XSync(witness->display, False);
}

void witness_answer_ping(Witness *witness)
{
    Window root = DefaultRootWindow(witness->display);
    witness->ping.xclient.window = root;
    XSendEvent(witness->display, root, False, SubstructureNotifyMask | SubstructureRedirectMask,
               &witness->ping);
    witness->has_a_ping = FALSE;
}

void witness_paint(Witness *witness, int x, int y, int width, int height, guint32 rgb)
{
    GC pen = DefaultGC(witness->display, DefaultScreen(witness->display));
    XSetForeground(witness->display, pen, rgb);
    XFillRectangle(witness->display, witness->window, pen, x, y, width, height);
    XSync(witness->display, False);
}

static unsigned current_state(Witness *witness)
{
    Window ignored_window = None;
    int ignored = 0;
    unsigned state = 0;
    XQueryPointer(witness->display, witness->window, &ignored_window, &ignored_window, &ignored,
                  &ignored, &ignored, &ignored, &state);
    return state;
}

gboolean witness_sees_anything_held(Witness *witness)
{
    char keys[32];
    XQueryKeymap(witness->display, keys);
    for (gsize i = 0; i < sizeof keys; i++)
        if (keys[i])
            return TRUE;
    return (current_state(witness) & (Button1Mask | Button2Mask | Button3Mask)) != 0;
}

gboolean witness_sees_caps_lock(Witness *witness)
{
    return (current_state(witness) & LockMask) != 0;
}
