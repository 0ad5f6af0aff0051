/* teach.h: what the ways of learning a target share. */
#pragma once

#include "locate/locate.h"

typedef struct {
    const RvExample *examples; /* the first gives the geometry; the others, what stays */
    guint count;
} RvLesson;

/* The text of a mark of the first example, if it is a label in all of them and no row's data. */
const char *rv_lesson_stable_label(const RvLesson *lesson, const RvMark *mark);

RvAnchor rv_lesson_anchor(const RvLesson *lesson, const RvMark *mark);

/* Gives the target the stable labels nearest to `centre` that end above the row `limit`. */
void rv_lesson_add_anchors(const RvLesson *lesson, RvTarget *target, RvBox centre, int limit);

/* Gives the target the text and picture of a mark of the first example. */
void rv_lesson_take_looks(const RvLesson *lesson, RvTarget *target, const RvMark *mark);

RvTarget *rv_lesson_new_target(const RvLesson *lesson, RvTargetKind kind);

/* Where it is in the first example. */
RvBox rv_lesson_first_key(const RvLesson *lesson, const RvTarget *line);

/* Whether the target is found in every example, at the thing that was clicked there. */
gboolean rv_lesson_is_learned(const RvLesson *lesson, const RvTarget *target);

/* teach_keys.c: gives a line's target the row's values that are on the clicked line. */
void rv_lesson_learn_keys(const RvLesson *lesson, RvTarget *target);

/* NULL unless a row's values are on the clicked line in every example. */
RvTarget *rv_lesson_teach_line(const RvLesson *lesson, RvTargetUse use);
