/* signature.h: the fast tier: a target and its anchors, pixel for pixel where they once were.
 *
 * Design: a signature holds no picture, only boxes and a digest of what was in them. A line depends
 * on the row, so it has none and is always read. */
#pragma once

#include "locate/locate.h"

/* The target, its label and its anchors. */
enum { RV_SIGNATURE_BOXES = 10, RV_DIGEST_SIZE = 65 };

typedef struct {
    RvPlace place;
    RvBox boxes[RV_SIGNATURE_BOXES];
    int count;
    char digest[RV_DIGEST_SIZE];
} RvSignature;

/* Of a target found at `place`. FALSE if nothing there would tell the place from another. */
gboolean rv_signature_take(const RvTarget *target, RvScreenState *state, const RvPlace *place,
                           RvSignature *signature);

gboolean rv_signature_shows(const RvSignature *signature, const RvFrame *frame);

/* These work on a GArray of RvSignature, the latest first. */

/* The one that the frame shows, or NULL. */
const RvSignature *rv_signatures_match(const GArray *signatures, const RvFrame *frame);

/* Puts it first. The oldest go, past a limit. */
void rv_signatures_add(GArray *signatures, const RvSignature *signature);
void rv_signatures_drop(GArray *signatures, const RvSignature *signature);

GBytes *rv_signatures_to_bytes(const GArray *signatures);

/* Leaves out what it cannot read, since a signature only saves time. `bytes` may be NULL. */
GArray *rv_signatures_from_bytes(GBytes *bytes);
