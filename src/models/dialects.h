/* dialects.h: how each family of models is asked for a point, and in what units it answers. */
#pragma once

#include "base/base.h"

typedef struct {
    int factor; /* each side is a multiple of it */
    int least_area, most_area;
} RvSizing;

typedef struct {
    int width, height;
} RvSize;

/* sizing.c: Qwen's smart_resize. Empty for a picture too narrow for it. */
RvSize rv_smart_resize(RvSize size, RvSizing sizing);
RvFrame *rv_frame_stretch(const RvFrame *frame, RvSize size);

typedef struct {
    const char *name;
    const char *models;             /* a regular expression, for their names */
    RvSizing sizing, ollama_sizing; /* within which the server resizes no further */
    int units;                      /* of an axis; 0 for the pixels of the picture sent */
    gboolean is_y_first;
    const char *system;     /* or NULL */
    const char *prompt;     /* with TARGET, and maybe WIDTHxHEIGHT */
    const char *marker;     /* a regular expression for what comes before the numbers */
    gboolean takes_last;    /* of several answers, the last counts */
    gboolean takes_picture; /* of the control, before the screen's */
    gboolean only_points;   /* it was trained for nothing else */
    gboolean chooses;       /* a numbered box, rather than a point */
} RvDialect;

/* NULL for an unknown name. */
const RvDialect *rv_dialect_named(const char *name);
/* One that chooses, for a model of no known family. */
const RvDialect *rv_dialect_of_model(const char *model);

char *rv_dialect_ask(const RvDialect *dialect, const char *target, RvSize sent);

/* answers.c: lent by `answer`; empty if the thought has no end. */
const char *rv_answer_after_thought(const char *answer);

/* FALSE unless the answer gives one point of the screen, or a box around one. */
gboolean rv_dialect_read_point(const RvDialect *dialect, const char *answer, RvSize sent,
                               RvSize screen, RvFramePoint *point);
/* From 1; 0 for none. */
guint rv_dialect_read_choice(const RvDialect *dialect, const char *answer, guint count);
