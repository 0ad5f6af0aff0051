/* local.h: small models that run in this process, through ONNX Runtime. See docs/local-models.md.
 *
 * Design: all are optional, and the runtime is not looked for until an installed one is needed.
 * They live in the default data folder, and are held against their checksums before each load.
 * Threads: any thread may call anything here. A model is counted, and never changes. */
#pragma once

#include "base/base.h"

#include <gio/gio.h>

typedef enum { RV_LOCAL_CLIP, RV_LOCAL_OWL, RV_LOCAL_PPOCR, RV_LOCAL_COUNT } RvLocalKind;

/* A JSON array: each model's `name`, `title`, `purpose`, `licence`, `repository`, `megabytes` and
 * `state`, which is "absent", "partial" (a pull will resume) or "installed". If it `tries`, which
 * may take seconds, one that is damaged or cannot be loaded is "unusable", with its `trouble`. */
json_t *rv_local_list(gboolean tries);
/* One of them. RV_ERROR_NOT_FOUND for an unknown name. */
json_t *rv_local_describe(const char *name, gboolean tries, GError **error);

/* In bytes, on the caller's thread. */
typedef void RvLocalProgress(gint64 done, gint64 total, gpointer data);

/* From the hub or, unless it is NULL, from `folder`. What was installed stays until its successor
 * is whole. RV_ERROR_NOT_FOUND for an unknown name, RV_ERROR_CONFLICT while another pull of it is
 * under way, RV_ERROR_STOPPED once `cancellable`, which may be NULL, is cancelled. */
gboolean rv_local_pull(const char *name, const char *folder, RvLocalProgress *progress,
                       gpointer data, GCancellable *cancellable, GError **error);

/* With what a pull has left. RV_ERROR_NOT_FOUND if there is neither. */
gboolean rv_local_remove(const char *name, GError **error);

typedef struct RvLocal RvLocal;

/* The one that is installed now, loaded once. RV_ERROR_NOT_FOUND if there is none. */
RvLocal *rv_local_open(RvLocalKind kind, GError **error);
void rv_local_unref(RvLocal *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvLocal, rv_local_unref)

/* For work that can do without it: NULL if there is none, or with rv_local_warn. */
RvLocal *rv_local_open_if_usable(RvLocalKind kind);
/* Says on standard error, and in the audit log, that the work goes on without it. */
void rv_local_warn(RvLocalKind kind, const GError *trouble);

/* The SHA-256 of its weights; lent. */
const char *rv_local_get_checksum(const RvLocal *model);

/* clip.c: a unit vector for the whole picture. */
enum { RV_CLIP_VALUES = 512 };
gboolean rv_clip_embed(RvLocal *clip, const RvFrame *picture, float *values, GError **error);

/* owl.c */
typedef struct {
    RvBox box;
    guint phrase; /* the one that fits it best */
    double score; /* 0 to 1 */
} RvDetection;

/* The area that it shares with `box`, over the area that either covers. */
double rv_detection_overlap(const RvDetection *detection, RvBox box);

/* A GArray of RvDetection, the best first. RV_ERROR_BAD_INPUT for phrases that it cannot take. */
GArray *rv_owl_propose(RvLocal *owl, const RvFrame *picture, const char *const *phrases,
                       GError **error);

/* ppocr.c */
enum { RV_PPOCR_HEIGHT = 48, RV_PPOCR_MOST_WIDTH = 4096 };

typedef struct {
    gunichar character;
    float chance;
} RvLetter;

/* A GArray of RvLetter, for one line of RV_PPOCR_HEIGHT rows, with one byte a pixel. */
GArray *rv_ppocr_read(RvLocal *ppocr, const guint8 *grey, int width, GError **error);
