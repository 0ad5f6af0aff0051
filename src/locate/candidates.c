/* candidates.c: chooses among the places that could be a target. */
#include "locate/survey.h"

void rv_candidates_keep(GArray *candidates, double least)
{
    for (guint i = candidates->len; i-- > 0;)
        if (g_array_index(candidates, RvCandidate, i).score < least)
            g_array_remove_index(candidates, i);
}

static int best_first(gconstpointer a, gconstpointer b)
{
    double first = ((const RvCandidate *)a)->score;
    double second = ((const RvCandidate *)b)->score;
    return (first < second) - (first > second);
}

gboolean rv_candidates_choose(GArray *candidates, double margin, const RvTarget *target,
                              RvPlace *place, GError **error)
{
    g_autofree char *name = rv_target_describe(target);
    if (candidates->len == 0) {
        g_set_error(error, RV_ERROR, RV_ERROR_NOT_FOUND, "The screen does not show %s. %s", name,
                    target->kind == RV_TARGET_LINE
                        ? "Check that the application has this value, spelled as in the row."
                        : "Check that no other window hides it.");
        return FALSE;
    }
    g_array_sort(candidates, best_first);
    const RvCandidate *ranked = (const RvCandidate *)candidates->data;
    for (guint i = 1; i < candidates->len && ranked[i].score > ranked[0].score - margin; i++) {
        if (!rv_box_meets(ranked[i].place.box, ranked[0].place.box)) {
            g_set_error(error, RV_ERROR, RV_ERROR_AMBIGUOUS,
                        "Several places on the screen could be %s, so none was chosen.", name);
            return FALSE;
        }
    }
    *place = ranked[0].place;
    return TRUE;
}
