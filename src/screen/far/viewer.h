/* viewer.h: what the VNC and RDP desktops share: the link's thread, and the picture that it paints.
 *
 * Design: one thread connects, reads, plays actions and connects again; neither library bears a
 * second. Both can block for ever, so a watchdog cuts a link whose thread is overdue.
 * An action is only taken while a picture shows, and dies with its link. */
#pragma once

#include "screen/far/desktop.h"
#include "screen/far/painting.h"

#include <gio/gio.h>
#include <gnutls/x509.h>

typedef struct RvViewer RvViewer;

/* All but `clear` run on the link's thread. Those that return FALSE end the link. */
typedef struct {
    guint16 usual_port;
    const char *const *options;
    /* Must give up soon after `cut` is cancelled, as must the others. */
    gboolean (*connect)(RvViewer *viewer);
    /* Paints what has come. If nothing has, waits up to `ms`, or until `wake_fd` can be read. */
    gboolean (*read)(RvViewer *viewer, int wake_fd, int ms);
    /* Of a key or a character. */
    gboolean (*has_key)(RvViewer *viewer, RvFarStroke stroke);
    /* Caps Lock off and Num Lock on, before a key that they would change. */
    gboolean (*set_locks)(RvViewer *viewer);
    gboolean (*hold)(RvViewer *viewer, guint32 modifier_keysym, gboolean is_down);
    /* Any stroke but a hold or a pause. */
    gboolean (*send)(RvViewer *viewer, RvFarStroke stroke);
    /* After each link, even one that failed or was never dialled. */
    void (*disconnect)(RvViewer *viewer);
    void (*clear)(RvViewer *viewer); /* or NULL */
} RvProtocol;

typedef struct {
    char *pin;         /* 64 hexadecimal digits, which alone decide; or NULL */
    char *authorities; /* a file; NULL for the system's */
    gboolean is_given; /* to the present link */
} RvTrust;

/* First member of each protocol's own struct. Once started, it belongs to the link's thread. */
struct RvViewer {
    const RvProtocol *protocol;
    char *name; /* the address with its port and no option, which names the password too */
    char *host, *user;
    guint16 port;
    RvTrust trust;
    GCancellable *cut; /* cancelled to end the present link */
    RvPainting painting;
    RvDesktopPoint pointer;
    guint modifiers;
    char *refusal;
};

/* A silent link is probed after this long, and then given up within the second time. */
enum { RV_PROBE_AFTER_S = 3, RV_LONGEST_SILENCE_S = 10 };

/* A character that may need AltGr, or a key that the server must first map, gets a pause on each
 * side. Wine, for one, reads all waiting keys with the AltGr of the newest. */
enum { RV_AWKWARD_GAP_MS = 40 };
gboolean rv_stroke_is_awkward(RvFarStroke stroke);

/* `size` is that of the protocol's struct. */
gpointer rv_viewer_new(const RvProtocol *protocol, gsize size, GUri *address, GHashTable *options,
                       GError **error);
void rv_viewer_free(RvViewer *viewer);

/* Says why trying again is of no use, in words that follow the desktop's name. The first stands.
 * Returns FALSE. */
gboolean rv_viewer_refuse(RvViewer *viewer, const char *format, ...) G_GNUC_PRINTF(2, 3);
gboolean rv_viewer_refuse_password(RvViewer *viewer);

/* From the vault, and freed with free(), as both libraries do. Without one, it refuses. */
char *rv_viewer_need_password(RvViewer *viewer);
/* NULL if there is none, which is no refusal. */
char *rv_viewer_find_password(RvViewer *viewer);

/* viewer_trust.c: from the options `ca` and `pin`. */
gboolean rv_trust_read(RvTrust *trust, GHashTable *options, GError **error);
/* Frees the certificates, the server's own being the first. Refuses, unless it is the pinned one
 * or, without a pin, an authority vouches for it and for `host`. */
gboolean rv_viewer_check_chain(RvViewer *viewer, gnutls_x509_crt_t *chain, guint length,
                               const char *host);

/* link.c: takes the viewer, and starts its thread. */
RvDesktop *rv_link_start(RvViewer *viewer, RvHub *hub);
