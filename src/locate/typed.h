/* typed.h: finds text that was just typed, and says whether it arrived whole. */
#pragma once

#include "vision/vision.h"

typedef struct {
    RvWanted wanted;
    RvShown shown;
    const char *label;      /* that must name the field, if it shows at all; or NULL */
    gboolean key_by_key;    /* each key was seen to add one character */
    RvBox within;           /* where to look, if not empty */
    const char *clicked_by; /* the label that a field too tall for `label` was found by; or NULL */
} RvTypedQuestion;

/* From worst to best. */
typedef enum {
    RV_TYPED_ABSENT,
    RV_TYPED_OTHER, /* something like it shows */
    RV_TYPED_TAIL,  /* it fills its field, and the end that shows is right */
    RV_TYPED_RIGHT,
} RvTypedVerdict;

typedef struct {
    RvTypedVerdict verdict;
    RvBox box;
    int characters; /* that show */
} RvTypedAnswer;

/* Looks among what has changed since `before`. */
RvTypedAnswer rv_typed_find(const RvTypedQuestion *question, RvScreenState *before,
                            RvScreenState *now);

/* Where text for a grid shows: along the line of `key` and, unless `clicked` is NULL, in the cell
 * at that point. */
RvBox rv_typed_cell(RvScreenState *state, RvBox key, const RvFramePoint *clicked);

/* What the field named by `label` holds: ABSENT if no text, else OTHER. A hint in grey is no
 * text. */
RvTypedAnswer rv_typed_content(RvScreenState *state, const char *label);

/* The box around the text on the line of `box`, within its field. */
RvBox rv_typed_extent(RvScreenState *state, RvBox box);

/* Whether text typed at `box` is still there, perhaps written in the application's own way. */
gboolean rv_typed_remains(RvScreenState *state, RvBox box, const char *text);

/* A text as it was read back. */
typedef struct {
    RvBox box;
    RvScreenState *state; /* NULL if it was not read back */
    gboolean is_later;    /* the state, so the text may have been rewritten in it already */
} RvTypedText;

/* An empty GArray of RvTypedText, which grows with zeros and frees its states. */
GArray *rv_typed_texts_new(void);

typedef enum { RV_KEPT_UNSEEN, RV_KEPT_YES, RV_KEPT_NO } RvKept;

/* What the application has made of a text since it was read back. UNSEEN if the field
 * has moved, is hidden or is too full to tell. */
RvKept rv_typed_kept(const RvTypedText *typed, RvScreenState *now, const char *text);

/* Whether text that remained in `before` has since given way to nothing, or to a default. */
gboolean rv_typed_has_gone(RvScreenState *before, RvScreenState *now, RvBox box, const char *text);

/* The field around typed text, or the text's own box where no field is drawn. */
RvBox rv_typed_field(RvScreenState *state, RvBox box);

/* Whether text at `box` is just the content of one of `fields` (RvBox), which may be NULL. */
gboolean rv_typed_is_in(RvScreenState *state, RvBox box, const GArray *fields);

/* The label that names the field around `box`, or NULL. `surely` refuses a likely guess. */
const char *rv_typed_label(RvScreenState *state, RvBox box, gboolean surely);
