/* rdp.h: what the files of the RDP desktop share. */
#pragma once

#include "screen/far/scan_codes.h"
#include "screen/far/viewer.h"

#include <freerdp/freerdp.h>

typedef struct {
    RvViewer viewer;
    RvScanCodes *scan_codes;
    guint width, height;

    /* Of the present link. */
    freerdp *client;
    gulong cutter;
    char *folder; /* FreeRDP insists on one */
    gint64 first_painted_at;
    gboolean has_passed_nla;
} RvRdp;

/* rdp_input.c: see RvProtocol. */
gboolean rv_rdp_has_key(RvViewer *viewer, RvFarStroke stroke);
gboolean rv_rdp_set_locks(RvViewer *viewer);
gboolean rv_rdp_hold(RvViewer *viewer, guint32 modifier_keysym, gboolean is_down);
gboolean rv_rdp_send(RvViewer *viewer, RvFarStroke stroke);
