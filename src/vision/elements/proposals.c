/* proposals.c: what OWLv2 sees for a phrase joins what the built-in network found. */
#include "vision/elements/scene.h"

/* Its boxes are loose, so this is no more than what makes two of them the same thing. */
static const double LEAST_OVERLAP = 0.3;

static RvElement *find_element(GArray *elements, const RvDetection *detection)
{
    RvElement *best = NULL;
    double most = LEAST_OVERLAP;
    RV_EACH(RvElement, each, elements) {
        double overlap = rv_detection_overlap(detection, each->box);
        if (overlap > most) {
            best = each;
            most = overlap;
        }
    }
    return best;
}

void rv_elements_join(GArray *elements, const GArray *detections, const char *const *phrases)
{
    RV_EACH(const RvDetection, detection, detections) {
        RvElement *element = find_element(elements, detection);
        if (!element) {
            RvElement icon = { RV_ROLE_ICON, detection->box, (char *)"",
                               .actionability = rv_role_actionability(RV_ROLE_ICON) };
            g_array_append_val(elements, icon);
            element = &g_array_index(elements, RvElement, elements->len - 1);
        }
        if (detection->score > element->score) {
            element->words = phrases[detection->phrase];
            element->score = detection->score;
        }
    }
    rv_elements_identify(elements);
}

GArray *rv_state_propose_elements(RvScreenState *state, const char *const *phrases, GError **error)
{
    g_autoptr(RvLocal) owl = rv_local_open(RV_LOCAL_OWL, error);
    g_autoptr(GArray) detections =
        owl ? rv_owl_propose(owl, rv_state_get_frame(state), phrases, error) : NULL;
    if (!detections)
        return NULL;
    const GArray *own = rv_state_get_elements(state);
    GArray *elements =
        g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(RvElement)), own->data, own->len);
    rv_elements_join(elements, detections, phrases);
    return elements;
}
