/* shelf.h: the models that are known, and their place in the data folder.
 *
 * Design: models/NAME holds a model's files and their checksums. It is made by renaming
 * models/NAME.partial once that is whole. So a model that is there and fails was installed,
 * and is never passed over in silence. */
#pragma once

#include "models/local/local.h"
#include "models/local/session.h"

#define RV_SUMS_FILE "SHA256SUMS" /* as sha256sum writes it */
#define RV_PARTIAL ".partial"

enum { RV_MOST_FILES = 2 };

typedef struct {
    const char *name, *title, *purpose, *licence, *repository;
    int megabytes;
    const char *files[RV_MOST_FILES + 1]; /* in the repository; the weights come first */
    const char *inputs[RV_MOST_TENSORS + 1], *outputs[RV_MOST_TENSORS + 1];
    /* Reads the `second` file, if there is one, and tries the model if that is quick. */
    gboolean (*prepare)(RvLocal *model, GBytes *second, GError **error);
} RvLocalSpec;

extern const RvLocalSpec rv_clip_spec, rv_owl_spec, rv_ppocr_spec;

struct RvLocal {
    const RvLocalSpec *spec;
    char *sums, *checksum;
    RvSession *session;
    json_t *lexicon; /* what `prepare` keeps of the second file */
};

/* shelf.c */
const RvLocalSpec *rv_shelf_get(RvLocalKind kind);
const RvLocalSpec *rv_shelf_find(const char *name, GError **error);
char *rv_shelf_path(const RvLocalSpec *spec, const char *suffix);
/* Where `folder` has one of a spec's `files`: without the repository's own folders. */
char *rv_shelf_file(const char *folder, const char *file);
/* NULL if the folder has none. */
char *rv_shelf_read_sums(const char *folder);
/* The SHA-256 that `sums` give for one of a spec's `files`, or NULL. */
char *rv_shelf_find_sum(const char *sums, const char *file);
/* A file's SHA-256 or, `as_git` does, its SHA-1 as a blob. NULL if it cannot be read. */
char *rv_shelf_digest(const char *path, gboolean as_git);
/* Keeps other pulls and removals of this model away, until it is freed. */
GInputStream *rv_shelf_lock(const RvLocalSpec *spec, GError **error);
/* Takes `details`, an object, and adds the model's name. */
gboolean rv_shelf_audit(const RvLocalSpec *spec, const char *event, json_t *details,
                        GError **error);
gboolean rv_shelf_refuse_writing(int number, GError **error);

/* loading.c: the error is the end of a sentence, as are those of a session. */
RvLocal *rv_local_load(const RvLocalSpec *spec, const char *folder, GError **error);
/* Makes a whole message of it, and returns FALSE. */
gboolean rv_local_blame(const RvLocalSpec *spec, GError **error);
