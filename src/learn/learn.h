/* learn.h: demonstrations to a workflow.
 *
 * Design: demonstrations are lined up by their gestures. What is the same in all of them is the
 * application's furniture; what differs is data, and is bound to the column that holds it. */
#pragma once

#include "learn/gestures.h"
#include "sheet/sheet.h"

/* A recording that starts on an error's screen, and leaves it. */
typedef struct {
    RvRawSession *session;
    gboolean is_business;
} RvErrorLesson;

typedef struct {
    const char *name;
    GPtrArray *sessions; /* RvRawSession, one for each demonstration */
    const RvSheet *rows; /* all that they entered, in order; or NULL, to name what varies */
    RvReader *reader;
    RvFrame *(*read_picture)(gpointer data, const char *id, GError **error);
    gpointer data;
    const GArray *errors; /* RvErrorLesson; or NULL */
    /* RvNoise, kept or dropped by a person; known by its numbers if it has no time. Or NULL. */
    const GArray *rulings;
} RvLearnInput;

RvWorkflow *rv_learn(const RvLearnInput *input, GError **error);
