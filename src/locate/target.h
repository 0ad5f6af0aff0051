/* target.h: a place to act on, described so that it can be found again.
 *
 * Design: a target is a small constellation: what it shows itself, and the labels around it that
 * stayed the same in every demonstration. Every box is in pixels from the point that was clicked,
 * so a target holds no position on the screen. */
#pragma once

#include "vision/vision.h"

typedef enum {
    RV_TARGET_CONTROL, /* known by its own text or picture */
    RV_TARGET_SPOT,    /* shows nothing of its own: known by its label, or by its anchors alone */
    RV_TARGET_LINE,    /* on the line that holds a row's values */
} RvTargetKind;

/* A label; `text` is NULL where a target has none. */
typedef struct {
    char *text;
    RvBox box;
    int contrast;
} RvAnchor;

/* Text that depends on the row. */
typedef struct {
    char *pattern;
    gboolean open_start, open_end; /* see RvWanted */
    RvBox box;
} RvKey;

typedef struct {
    RvTargetKind kind;
    int text_height;     /* when taught */
    RvAnchor own;        /* its box is empty if it shows nothing; its text is NULL for an icon */
    RvFrame *picture;    /* of `own`, grown by RV_PICTURE_RIM; or NULL */
    char *description;   /* of that picture, in a model's words; or NULL */
    RvAnchor label;      /* beside a spot; above a line's cell */
    RvBox field;         /* the ruled box of a spot, or empty */
    GArray *keys;        /* RvKey: what a line holds */
    gboolean any_column; /* the keys are in a grid of their own, such as a calendar */
    gboolean drops_down; /* the list opens over its form, and may reach above its anchors */
    gboolean is_alone;   /* a control had no twin when it was taught */
    gboolean any_window; /* taught from a box, which says nothing of the window around it */
    GArray *anchors;     /* RvAnchor */
} RvTarget;

enum { RV_PICTURE_RIM = 2 };

RvTarget *rv_target_new(RvTargetKind kind);
void rv_target_free(RvTarget *target);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvTarget, rv_target_free)

/* Whether the target's point is on it, or just beside. */
gboolean rv_key_is_clicked(const RvKey *key, int text_height);

/* Whether a line is clicked on one of its keys, rather than elsewhere along it. */
gboolean rv_target_is_its_key(const RvTarget *target);

/* Whether it is clicked above its key or below, as an icon is above its name. */
gboolean rv_target_is_a_tile(const RvTarget *target);

/* In a clerk's words: the line that holds {ipp}, under "ward". It holds no row's values. */
char *rv_target_describe(const RvTarget *target);
