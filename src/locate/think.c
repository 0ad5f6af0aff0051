/* think.c: a model only names what to look at. The labels around the target must still put it
 * there, and nowhere better. A line is chosen by the row's values, so it is never asked for. */
#include "locate/survey.h"

/* As for a doubtful picture in the smart tier. */
static const double LEAST_SUPPORT = 0.5;
enum { NAMED_ANCHORS = 2 };

typedef struct {
    RvSurvey survey;
    RvValues *values;
    RvThought *thought;
} Inquiry;

gboolean rv_target_can_be_thought(const RvTarget *target)
{
    return target->kind == RV_TARGET_CONTROL && target->anchors->len > 0;
}

static gboolean was_a_neighbour(const RvTarget *target, const char *caption)
{
    for (guint i = 0; i < target->anchors->len; i++)
        if (rv_label_is_within(g_array_index(target->anchors, RvAnchor, i).text, caption))
            return TRUE;
    return FALSE;
}

/* `former` is NULL for an icon. */
static gboolean says_something_else(const char *former, const char *caption)
{
    static const RvMeaning weighty[] = { RV_MEANS_WAY_BACK, RV_MEANS_HARM };
    for (gsize i = 0; i < G_N_ELEMENTS(weighty); i++)
        if (rv_text_means(caption, weighty[i]) && !rv_text_means(former, weighty[i]))
            return TRUE;
    return rv_text_means(former, RV_MEANS_WAY_BACK) && rv_text_means(caption, RV_MEANS_SAVE);
}

static gboolean could_be_it(const Inquiry *inquiry, const RvMark *mark)
{
    const RvSurvey *survey = &inquiry->survey;
    const char *caption = rv_label_of(survey->state, mark);
    if (!caption)
        return mark->is_icon;
    return !was_a_neighbour(survey->target, caption) &&
           !says_something_else(survey->target->own.text, caption) &&
           !(inquiry->values && rv_label_is_data(caption, inquiry->values)) &&
           !rv_mark_is_a_cell(survey->state, mark);
}

static double support_of(const RvSurvey *survey, const RvMark *mark)
{
    return rv_survey_support(survey,
                             rv_survey_point_from(survey, survey->target->own.box, mark->box));
}

static gboolean accepts(RvFramePoint point, gpointer data)
{
    const Inquiry *inquiry = data;
    const RvSurvey *survey = &inquiry->survey;
    const RvMark *chosen = rv_mark_under(survey->state, point);
    if (!chosen || !could_be_it(inquiry, chosen))
        return FALSE;
    double support = support_of(survey, chosen);
    if (support < LEAST_SUPPORT)
        return FALSE;
    for (const RvMark *rival = rv_state_get_marks(survey->state); rv_mark_exists(rival); rival++)
        if (support_of(survey, rival) > support && could_be_it(inquiry, rival))
            return FALSE;
    inquiry->thought->caption = rv_label_of(survey->state, chosen);
    inquiry->thought->place = (RvPlace){ rv_box_centre(chosen->box), chosen->box,
                                         rv_survey_looks_disabled(survey, chosen->box) };
    return TRUE;
}

static RvFrame *mark_controls(GArray *boxes, gpointer data)
{
    RvScreenState *state = ((Inquiry *)data)->survey.state;
    g_autoptr(GArray) controls = g_array_new(FALSE, FALSE, sizeof(RvElement));
    const GArray *elements = rv_state_get_elements(state);
    for (guint i = 0; i < elements->len; i++) {
        const RvElement *element = &g_array_index(elements, RvElement, i);
        if (element->role > RV_ROLE_LINK)
            continue;
        g_array_append_val(controls, *element);
        g_array_append_val(boxes, element->box);
    }
    return rv_elements_draw(rv_state_get_frame(state), controls);
}

static char *describe(const RvTarget *target)
{
    GString *words = g_string_new(NULL);
    if (target->own.text)
        g_string_printf(words, "the control that does what \"%s\" did", target->own.text);
    else
        g_string_assign(words, "the icon");
    if (target->description)
        g_string_append_printf(words, " (%s)", target->description);
    for (guint i = 0; i < MIN(target->anchors->len, NAMED_ANCHORS); i++)
        g_string_append_printf(words, " %s \"%s\"", i == 0 ? "near" : "and",
                               g_array_index(target->anchors, RvAnchor, i).text);
    return g_string_free(words, FALSE);
}

gboolean rv_think(RvModels *models, const RvTarget *target, RvScreenState *state, RvValues *values,
                  RvThought *thought, GError **error)
{
    g_assert(rv_target_can_be_thought(target));
    g_auto(RvSurvey) survey = rv_survey_take(target, state);
    g_autofree char *words = describe(target);
    Inquiry inquiry = { survey, values, thought };
    RvRiddle riddle = {
        rv_state_get_frame(state), words, target->picture, mark_controls, accepts, &inquiry
    };
    thought->model = rv_models_solve(models, &riddle, error);
    return thought->model != NULL;
}

typedef struct {
    Inquiry inquiry; /* first, for mark_controls */
    const GArray *answers;
} WayOut;

static gboolean puts_off(RvFramePoint point, gpointer data)
{
    const WayOut *way = data;
    RvScreenState *state = way->inquiry.survey.state;
    const RvMark *mark = rv_mark_under(state, point);
    if (!mark || !rv_text_means(rv_label_of(state, mark), RV_MEANS_NOT_NOW))
        return FALSE;
    way->inquiry.thought->place.box = mark->box;
    const RvWindow *front = rv_state_get_front_window(state);
    for (guint i = 0; i < way->answers->len; i++)
        if (rv_box_shares_line(g_array_index(way->answers, RvBox, i), mark->box))
            return !front || rv_box_meets(front->box, mark->box);
    return FALSE;
}

gboolean rv_think_of_way_out(RvModels *models, RvScreenState *state, const GArray *answers,
                             RvBox *button, GError **error)
{
    RvThought thought = { 0 };
    WayOut way = { { { NULL, state }, .thought = &thought }, answers };
    RvRiddle riddle = { rv_state_get_frame(state),
                        "the button that closes the message without accepting what it offers",
                        NULL,
                        mark_controls,
                        puts_off,
                        &way };
    gboolean is_found = rv_models_solve(models, &riddle, error) != NULL;
    *button = thought.place.box;
    return is_found;
}

static gboolean keep_point(RvFramePoint point, gpointer inquiry)
{
    ((Inquiry *)inquiry)->thought->place.point = point;
    return TRUE;
}

gboolean rv_think_freely(RvModels *models, guint index, const RvTarget *target,
                         RvScreenState *state, RvFramePoint *point, GError **error)
{
    g_autofree char *words = describe(target);
    RvThought thought = { 0 };
    Inquiry inquiry = { { target, state }, .thought = &thought };
    RvRiddle riddle = {
        rv_state_get_frame(state), words, target->picture, mark_controls, keep_point, &inquiry
    };
    gboolean has_answered = rv_models_ask(models, index, &riddle, error);
    *point = thought.place.point;
    return has_answered;
}
