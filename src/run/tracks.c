#include "run/tracks.h"

struct RvTracks {
    const RvWorkflow *workflow;
    RvJournal *journal;
    GHashTable *signatures; /* an RvStep to its GArray of RvSignature */
    GArray *footprints;     /* RvFootprint */
};

static void clear_footprint(gpointer footprint)
{
    g_free(((RvFootprint *)footprint)->report.evidence);
}

RvTracks *rv_tracks_new(const RvWorkflow *workflow, RvJournal *journal, GError **error)
{
    g_autoptr(RvTracks) tracks = g_new(RvTracks, 1);
    *tracks = (RvTracks){ workflow, journal,
                          g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
                          g_array_new(FALSE, TRUE, sizeof(RvFootprint)) };
    g_array_set_clear_func(tracks->footprints, clear_footprint);
    for (guint i = 0; i < workflow->steps->len; i++) {
        RvStep *step = rv_workflow_get_step(workflow, i);
        GError *trouble = NULL;
        g_autoptr(GBytes) bytes = journal->ops->recall(journal, step->id, &trouble);
        if (trouble) {
            g_propagate_error(error, trouble);
            return NULL;
        }
        g_hash_table_insert(tracks->signatures, step, rv_signatures_from_bytes(bytes));
    }
    return g_steal_pointer(&tracks);
}

void rv_tracks_free(RvTracks *tracks)
{
    g_hash_table_unref(tracks->signatures);
    g_array_unref(tracks->footprints);
    g_free(tracks);
}

const GArray *rv_tracks_get_signatures(const RvTracks *tracks, const RvStep *step)
{
    return g_hash_table_lookup(tracks->signatures, step);
}

void rv_tracks_begin_row(RvTracks *tracks)
{
    g_array_set_size(tracks->footprints, 0);
}

RvFootprint *rv_tracks_get_footprint(RvTracks *tracks, guint index)
{
    GArray *all = tracks->footprints;
    if (all->len == 0 || g_array_index(all, RvFootprint, all->len - 1).report.step != index + 1)
        g_array_append_vals(all, &(RvFootprint){ { .step = index + 1 } }, 1);
    return &g_array_index(all, RvFootprint, all->len - 1);
}

GArray *rv_tracks_report(const RvTracks *tracks)
{
    GArray *reports = g_array_new(FALSE, FALSE, sizeof(RvStepReport));
    for (guint i = 0; i < tracks->footprints->len; i++)
        g_array_append_val(reports, g_array_index(tracks->footprints, RvFootprint, i).report);
    return reports;
}

gboolean rv_tracks_learn(RvTracks *tracks, gboolean is_done, GError **error)
{
    for (guint i = 0; i < tracks->footprints->len; i++) {
        const RvFootprint *footprint = &g_array_index(tracks->footprints, RvFootprint, i);
        const RvStepReport *report = &footprint->report;
        const RvStep *step = rv_workflow_get_step(tracks->workflow, report->step - 1);
        GArray *signatures = g_hash_table_lookup(tracks->signatures, step);
        gboolean is_known = report->tier == RV_TIER_FAST;
        gboolean is_confirmed = is_done && report->verified;
        gboolean is_refuted = is_known && !report->verified;
        if (footprint->signature.count == 0 || !(is_confirmed || is_refuted))
            continue;
        (is_confirmed ? rv_signatures_add : rv_signatures_drop)(signatures, &footprint->signature);
        /* A new order alone is not worth a write to the disk. */
        if (is_confirmed && is_known)
            continue;
        g_autoptr(GBytes) bytes = rv_signatures_to_bytes(signatures);
        if (!tracks->journal->ops->remember(tracks->journal, step->id, bytes, error))
            return FALSE;
    }
    return TRUE;
}

const char *rv_tier_name(RvTier tier)
{
    static const char *const names[] = {
        [RV_TIER_FAST] = "fast", [RV_TIER_SMART] = "smart", [RV_TIER_THINK] = "think"
    };
    return names[tier];
}
