/* tracks.h: how each step of a row found its target, and what later rows may learn from it.
 *
 * Design: an appearance is remembered only from a row that is done, and from a step whose whole
 * effect was seen. One that led to anything less is forgotten. */
#pragma once

#include "locate/signature.h"
#include "run/run.h"

typedef struct {
    RvStepReport report;
    RvSignature signature; /* its count is 0 if the step has none */
} RvFootprint;

typedef struct RvTracks RvTracks;

/* Recalls the workflow's signatures from the journal. */
RvTracks *rv_tracks_new(const RvWorkflow *workflow, RvJournal *journal, GError **error);
void rv_tracks_free(RvTracks *tracks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvTracks, rv_tracks_free)

/* A GArray of RvSignature. */
const GArray *rv_tracks_get_signatures(const RvTracks *tracks, const RvStep *step);

void rv_tracks_begin_row(RvTracks *tracks);

/* The row's footprint for the step at `index`, which is added if the last one is another's. It is
 * lent until the next call. */
RvFootprint *rv_tracks_get_footprint(RvTracks *tracks, guint index);

/* A GArray of RvStepReport, whose texts are lent until the next row. */
GArray *rv_tracks_report(const RvTracks *tracks);

gboolean rv_tracks_learn(RvTracks *tracks, gboolean is_done, GError **error);
