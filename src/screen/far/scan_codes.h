/* scan_codes.h: which keys of a PC keyboard give a character or a keysym, under a layout.
 *
 * Design: the layout is read from XKB, but the far side is mostly Windows, whose layouts have far
 * less behind AltGr. So only what the two agree on is offered. */
#pragma once

#include "base/base.h"

/* Codes are those of set 1, with this bit for the prefix E0. */
enum { RV_SCAN_EXTENDED = 0x100, RV_SCAN_SHIFT = 0x2a, RV_SCAN_ALTGR = RV_SCAN_EXTENDED | 0x38 };

typedef struct {
    guint16 code; /* 0 for none */
    gboolean shift, altgr;
} RvScanKey;

typedef struct {
    RvScanKey dead, key;
} RvScanKeys;

typedef struct RvScanCodes RvScanCodes;

RvScanCodes *rv_scan_codes_new(const char *layout, GError **error);
void rv_scan_codes_free(RvScanCodes *codes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvScanCodes, rv_scan_codes_free)

guint32 rv_scan_codes_windows_layout(const RvScanCodes *codes);

/* With Num Lock on and Caps Lock off. */
RvScanKey rv_scan_codes_find_keysym(const RvScanCodes *codes, guint32 keysym);
RvScanKeys rv_scan_codes_find_character(const RvScanCodes *codes, gunichar character);
