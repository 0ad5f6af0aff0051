/* seal.h: the one way in which anything seen or typed reaches the disk.
 *
 * Design: bytes are compressed, then encrypted and signed together with their kind and their place
 * in the database. So a sealed value that was changed, or moved to another place, does not open. */
#pragma once

#include "base/base.h"

typedef enum {
    RV_SEALED_PICTURE,
    RV_SEALED_EVENT,
    RV_SEALED_VERSION,
    RV_SEALED_ROW,
    RV_SEALED_REASON,
    RV_SEALED_SIGNATURES,
    RV_SEALED_PROTOTYPE,
    RV_SEALED_RESULTS,
    RV_SEALED_PROGRESS,
    RV_SEALED_OFFER,
    RV_SEALED_STANDING,
    RV_SEALED_HISTORY,
    RV_SEALED_SHOWN_ROWS,
    RV_SEALED_SETTING,
    RV_SEALED_SECRET,
    RV_SEALED_KEYSTROKE,
    RV_SEALED_QUEUED,
    RV_SEALED_KINDS,
} RvSealedKind;

typedef struct RvSealKey RvSealKey;

/* `file` is in the folder, unless it is an absolute path. */
char *rv_key_path(const char *folder, const char *file);
gboolean rv_key_create(const char *folder, const char *file, GError **error);
RvSealKey *rv_key_read(const char *folder, const char *file, GError **error);
void rv_key_free(RvSealKey *key);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvSealKey, rv_key_free)

/* Tells this key from any other, and reveals nothing of it. */
GBytes *rv_key_digest(const RvSealKey *key);

/* The same for the same key, scope and text; without the key, no guess at `text` can be tested. */
GBytes *rv_key_hash(const RvSealKey *key, const char *scope, const char *text);

GBytes *rv_seal(const RvSealKey *key, RvSealedKind kind, const char *place, GBytes *plain);
GBytes *rv_unseal(const RvSealKey *key, RvSealedKind kind, const char *place, GBytes *sealed,
                  GError **error);

GBytes *rv_seal_text(const RvSealKey *key, RvSealedKind kind, const char *place, const char *text);
GBytes *rv_seal_json(const RvSealKey *key, RvSealedKind kind, const char *place,
                     const json_t *value);
json_t *rv_unseal_json(const RvSealKey *key, RvSealedKind kind, const char *place, GBytes *sealed,
                       GError **error);

/* 128 random bits, in hexadecimal. */
char *rv_random_id(void);
