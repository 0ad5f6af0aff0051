/* hosting.h: finds a far desktop's hub.
 *
 * Design: `rpav serve` has those of the agents. For any other desktop, the first process to need a
 * hub has it for as long as one of its screens does, and the next takes over. */
#pragma once

#include "screen/far/desktop.h"

#include <gio/gio.h>

typedef struct {
    char *name;            /* of the hub */
    char *lease;           /* the same for every way of writing the address */
    RvDesktopOpener *open; /* NULL for an agent */
    GUri *address;
    GHashTable *options;
    RvKeying keying;
    gboolean is_hosted; /* in this process, which counts this as a share */
} RvFarAddress;

void rv_far_address_clear(RvFarAddress *address);

GSocket *rv_hosting_connect(RvFarAddress *address, GError **error);
