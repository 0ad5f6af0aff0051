/* stand_ins.c: what may stand in the place of a target that is absent: a caption that means the
 * same, or a control that a model proposes. */
#include "run/search.h"

#include <string.h>

/* A caption that the demonstrations showed too is another button's. */
static gboolean was_shown(const RvSearch *search, const char *caption)
{
    const GArray *anchors = search->step->target->anchors;
    for (guint i = 0; i < anchors->len; i++)
        if (rv_label_is_within(caption, g_array_index(anchors, RvAnchor, i).text) &&
            rv_label_is_within(g_array_index(anchors, RvAnchor, i).text, caption))
            return TRUE;
    return FALSE;
}

gboolean rv_search_find_equivalent(RvSearch *search)
{
    RvRobot *robot = search->entry->robot;
    const RvTarget *target = search->step->target;
    g_auto(GStrv) captions = rv_caption_equivalents(target->own.text);
    if (target->anchors->len == 0 || !captions[0] || rv_label_shows(robot->state, target->own.text))
        return FALSE;
    RvSearch found = { 0 };
    for (char **caption = captions; *caption; caption++) {
        RvSearch other = *search;
        g_strlcpy(other.caption, *caption, sizeof other.caption);
        if (was_shown(search, *caption) || !rv_label_shows(robot->state, *caption) ||
            !rv_search_is_ready(robot->state, &other))
            continue;
        if (found.step && !rv_box_meets(found.place.box, other.place.box))
            return FALSE;
        found = found.step ? found : other;
    }
    if (!found.step)
        return FALSE;
    *search = found;
    rv_robot_note_heal(robot, RV_HEAL_EQUIVALENT, "\"%s\" stood in the place of \"%s\".",
                       search->caption, target->own.text)
        ->caption = g_strdup(search->caption);
    return TRUE;
}

/* A box, a radio button or a list's entry under another name would be another value. */
static gboolean may_think(RvSearch *search)
{
    const RvStep *step = search->step;
    const RvEntry *entry = search->entry;
    const RvModels *models = entry->robot->setting->models;
    return models && rv_models_count(models) > 0 && step->action == RV_ACTION_CLICK &&
           !step->ticking && !step->effect.checks && !step->target->drops_down &&
           rv_target_can_be_thought(step->target) && rv_search_is_absent(search) &&
           !rv_robot_lacks_answer(entry->robot) &&
           rv_entry_is_undisturbed(entry, entry->robot->state) &&
           rv_locate_surroundings(step->target, entry->robot->state);
}

static gboolean has_entered_data(const RvEntry *entry)
{
    for (guint i = 0; i < entry->index; i++) {
        const RvStep *step = rv_workflow_get_step(entry->workflow, i);
        g_auto(GStrv) names = rv_step_variables(step);
        if (!step->question && (names[0] || step->action == RV_ACTION_TYPE || step->ticking))
            return TRUE;
    }
    return entry->line > 0;
}

/* A harmless step is neither journaled nor held back, and only its former caption made it so.
 * Nothing would tell an icon that saves from one that deletes, until it was pressed. */
static gboolean suits_the_step(const RvSearch *search, const char *caption)
{
    if (search->step->possible_write)
        return caption != NULL;
    if (rv_text_means(caption, RV_MEANS_SAVE) || rv_text_means(caption, RV_MEANS_COMMIT))
        return FALSE;
    return !has_entered_data(search->entry) || rv_text_means(caption, RV_MEANS_OPEN) ||
           rv_text_means(caption, RV_MEANS_SEARCH) || rv_text_means(caption, RV_MEANS_WAY_BACK);
}

gboolean rv_search_think(RvSearch *search, char **story)
{
    if (!may_think(search))
        return FALSE;
    RvRobot *robot = search->entry->robot;
    const RvTarget *target = search->step->target;
    RvThought thought;
    g_autoptr(GError) miss = NULL;
    if (!rv_think(robot->setting->models, target, robot->state, search->entry->values, &thought,
                  &miss)) {
        if (rv_error_is_a_models_miss(miss))
            *story = g_strdup(miss->message);
        else
            rv_robot_fail(robot, miss);
        return FALSE;
    }
    if (!suits_the_step(search, thought.caption)) {
        *story = g_strdup_printf("%s showed a control that may do more than the step did.",
                                 thought.model);
        return FALSE;
    }
    if (!rv_signature_take(target, robot->state, &thought.place, &search->thought))
        return FALSE;
    search->model = thought.model;
    gboolean is_renamed =
        target->own.text && thought.caption && strlen(thought.caption) < sizeof search->caption;
    g_strlcpy(search->caption, is_renamed ? thought.caption : "", sizeof search->caption);
    g_autofree char *name = rv_target_describe(target);
    rv_robot_note_heal(robot, RV_HEAL_EQUIVALENT, "%s showed what stood in the place of %s.",
                       thought.model, name)
        ->caption = is_renamed ? g_strdup(search->caption) : NULL;
    /* It may have taken half a minute. */
    return rv_robot_watch(robot, rv_search_is_ready, search, RV_GLANCE, RV_STILL);
}
