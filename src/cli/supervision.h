/* supervision.h: what a workflow's state means for one run, and what the run means for it. */
#pragma once

#include "cli/coach.h"
#include "cli/lessons.h"
#include "cli/running.h"
#include "cli/tape.h"

typedef struct {
    RvTrust trust;
    int version;
    RvManner manner;
    gboolean is_overridden; /* the owner's --unattended, whatever the state becomes */
    gboolean can_ask;
    gboolean is_draft, has_passed; /* a draft earns no trust, only the right to be deployed */
    gboolean is_one_step;
    gboolean must_stop; /* it was demoted, and there is nobody to ask */
    RvCoach coach;
    RvTape *tape;    /* or NULL */
    GArray *lessons; /* RvLessonRow */
} RvSupervision;

/* Chooses the manner. It is an error if that needs a person and there is none. */
gboolean rv_supervision_choose(RvSupervision *supervision, RvStore *store,
                               const RvWorkflow *workflow, const RvRunOptions *options,
                               gboolean can_ask, GError **error);

/* Once the screen is the run's. */
gboolean rv_supervision_begin(RvSupervision *supervision, RvScreen *screen, int version, guint rows,
                              const RvRunOptions *options, GError **error);

gboolean rv_supervision_add(RvSupervision *supervision, const RvOutcome *outcome, GError **error);

/* Learns from the corrections. `sheet` may be NULL. */
gboolean rv_supervision_end(RvSupervision *supervision, const RvSheet *sheet, GError **error);

void rv_supervision_clear(RvSupervision *supervision);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RvSupervision, rv_supervision_clear)
