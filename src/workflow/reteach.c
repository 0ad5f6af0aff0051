/* reteach.c: one step is shown again, and the rest of the workflow stays.
 *
 * Design: one showing cannot tell a label from a row's data, so the step keeps its guard, its
 * checks, and as much of its effect as the new showing bears out. */
#include "workflow/versions.h"

#define SWAP(type, a, b)                                                                           \
    do {                                                                                           \
        type held = (a);                                                                           \
        (a) = (b);                                                                                 \
        (b) = held;                                                                                \
    } while (0)

static gboolean refuse(GError **error, const char *fault)
{
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT, "%s The workflow was left as it is.", fault);
    return FALSE;
}

static gboolean use_the_same_columns(const RvStep *a, const RvStep *b)
{
    g_auto(GStrv) first = rv_step_variables(a);
    g_auto(GStrv) second = rv_step_variables(b);
    for (char **name = first; *name; name++)
        if (!g_strv_contains((const char *const *)second, *name))
            return FALSE;
    for (char **name = second; *name; name++)
        if (!g_strv_contains((const char *const *)first, *name))
            return FALSE;
    return TRUE;
}

static void keep_borne_out(GStrv *labels, GStrv *seen)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **label = *labels; *label; label++)
        if (g_strv_contains((const char *const *)*seen, *label))
            g_strv_builder_add(builder, *label);
    g_auto(GStrv) common = g_strv_builder_end(builder);
    GStrv *kept = common[0] || !(*labels)[0] ? &common : seen;
    SWAP(GStrv, *labels, *kept);
}

static void take_effect(RvEffect *effect, RvEffect *seen)
{
    keep_borne_out(&effect->appears, &seen->appears);
    keep_borne_out(&effect->vanishes, &seen->vanishes);
    effect->change = MIN(effect->change, seen->change);
    effect->greys &= seen->greys;
    effect->answer_buttons = seen->answer_buttons;
}

/* What made the step harmless was said of another gesture. */
static gboolean may_now_save(const RvStep *step, const RvStep *shown)
{
    const char *caption = shown->target ? shown->target->own.text : NULL;
    return shown->ticking || shown->action != step->action ||
           g_strcmp0(shown->chord, step->chord) != 0 || rv_caption_may_save(caption);
}

static void take_gesture(RvStep *step, RvStep *shown)
{
    step->possible_write |= may_now_save(step, shown);
    if (step->target && shown->target)
        shown->target->drops_down = step->target->drops_down && shown->target->keys->len > 0;
    SWAP(RvTarget *, step->target, shown->target);
    SWAP(RvTarget *, step->destination, shown->destination);
    SWAP(char *, step->chord, shown->chord);
    SWAP(RvTyping, step->typing, shown->typing);
    step->action = shown->action;
    step->button = shown->button;
    step->times = shown->times;
    step->modifiers = shown->modifiers;
    step->ticking = shown->ticking;
}

gboolean rv_workflow_reteach(RvWorkflow *workflow, guint index, RvWorkflow *lesson, GError **error)
{
    RvStep *step = rv_workflow_get_step(workflow, index);
    RvStep *shown = rv_workflow_get_step(lesson, 0);
    if (lesson->steps->len != 1)
        return refuse(error, "More than one step was shown: make one click, or press one key, or "
                             "type one text.");
    if ((step->action == RV_ACTION_TYPE) != (shown->action == RV_ACTION_TYPE) ||
        !use_the_same_columns(step, shown))
        return refuse(error, "What was shown does not use the row as this step does. Give the "
                             "values that you type or choose with --set.");
    if (step->target && step->target->own.text && shown->target && shown->target->own.text)
        rv_workflow_rename_target(workflow, step, shown->target->own.text);
    take_gesture(step, shown);
    take_effect(&step->effect, &shown->effect);
    /* Signatures go by a step's id, and would lead to its former target. Only typing is named. */
    if (step->action != RV_ACTION_TYPE)
        SWAP(char *, step->id, shown->id);
    return TRUE;
}
