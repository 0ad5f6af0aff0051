/* desktop.h: a desktop on another machine, as the hub that shares it sees it.
 *
 * Design: a desktop keeps its own link alive, and tells its hub what it shows and when it is away.
 * The hub sends it one action at a time. Leases, gestures and listeners are not its concern.
 * Threads: the hub calls from any thread; the desktop may call back from any. */
#pragma once

#include "screen/screen.h"
#include "screen/wire/wire.h"

typedef struct RvHub RvHub;
typedef struct RvDesktop RvDesktop;

typedef struct {
    /* Returns within seconds, once the strokes are sent or never will be. */
    RvActOutcome (*act)(RvDesktop *desktop, const RvFarStroke *strokes, guint count);
    /* These three are NULL for a desktop that has no agent on it. */
    void (*want)(RvDesktop *desktop, guint want, const RvWireChord *hot_keys, guint count);
    void (*point_out)(RvDesktop *desktop, RvWireBox box, const char *words);
    /* Whether no person has given input since the last action. */
    gboolean (*is_untouched)(RvDesktop *desktop);
    /* NULL, or called at each question while its loss is final: it may have a new password. */
    void (*reconsider)(RvDesktop *desktop);
    /* It calls the hub no more once this returns. */
    void (*destroy)(RvDesktop *desktop);
} RvDesktopOps;

/* First member of each one's own struct. */
struct RvDesktop {
    const RvDesktopOps *ops;
};

/* Starts to connect, and returns at once. NULL for an address or an option that it cannot use. */
typedef RvDesktop *RvDesktopOpener(RvHub *hub, GUri *address, GHashTable *options, GError **error);

/* These need no agent, and are reached as a viewer would: see viewer.h and docs/vnc-rdp.md. */
RvDesktopOpener rv_vnc_open, rv_rdp_open;
enum { RV_VNC_PORT = 5900, RV_RDP_PORT = 3389 };

/* The same for every screen that would open this very link. */
const char *rv_hub_get_name(const RvHub *hub);

/* Adds its own reference. */
void rv_hub_show(RvHub *hub, RvFrame *frame);

/* The desktop is there, and its next picture is worth waiting for. So it is at first. */
void rv_hub_expect(RvHub *hub);

/* There is no picture until the next is shown. `why` goes to the user. */
void rv_hub_lose(RvHub *hub, const char *why);

/* The same, where trying again would not help, or would lock an account: a wrong password, a
 * refused certificate. `stamp` is as in refusals.h. */
void rv_hub_refuse(RvHub *hub, const char *why, const char *stamp);

/* A person's input, at the desktop itself. */
void rv_hub_hear(RvHub *hub, const RvEvent *event);
