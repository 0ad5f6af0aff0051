/* learn.h: demonstrations to a workflow.
 *
 * Design: demonstrations are lined up by their gestures. What is the same in all of them is the
 * application's furniture; what differs is data, and is bound to the column that holds it. */
#pragma once

#include "record/session.h"
#include "sheet/sheet.h"
#include "workflow/workflow.h"

typedef struct {
    const char *name;
    GPtrArray *sessions; /* RvRawSession, one for each demonstration */
    const RvSheet *rows; /* one for each demonstration; or NULL, to name the values that vary */
    RvReader *reader;
    RvFrame *(*read_picture)(gpointer data, const char *id, GError **error);
    gpointer data;
} RvLearnInput;

RvWorkflow *rv_learn(const RvLearnInput *input, GError **error);
