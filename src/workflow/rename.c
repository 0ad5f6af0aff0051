/* rename.c: a target's new caption, wherever the workflow knows the former one. */
#include "workflow/workflow.h"

static void rename_text(char **text, const char *former, const char *caption)
{
    if (g_strcmp0(*text, former) == 0) {
        g_free(*text);
        *text = g_strdup(caption);
    }
}

static void rename_among(GStrv labels, const char *former, const char *caption)
{
    for (char **label = labels; *label; label++)
        rename_text(label, former, caption);
}

void rv_workflow_rename_target(RvWorkflow *workflow, RvStep *step, const char *caption)
{
    RvTarget *target = step->target;
    g_autofree char *former = g_strdup(target->own.text);
    rename_text(&target->own.text, former, caption);
    g_clear_pointer(&target->picture, rv_frame_unref);
    g_clear_pointer(&target->description, g_free);
    for (guint i = 0; i < workflow->steps->len; i++) {
        RvStep *other = rv_workflow_get_step(workflow, i);
        if (g_str_equal(other->to, step->from))
            rename_among(other->effect.appears, former, caption);
        if (!g_str_equal(other->from, step->from))
            continue;
        rename_among(other->effect.vanishes, former, caption);
        rename_among(other->guard.screen, former, caption);
        /* Its width gave the scale, so it can be no anchor under another name. */
        GArray *anchors = other->target ? other->target->anchors : NULL;
        for (guint n = anchors ? anchors->len : 0; n-- > 0;)
            if (g_str_equal(g_array_index(anchors, RvAnchor, n).text, former) && anchors->len > 1)
                g_array_remove_index(anchors, n);
    }
    for (guint i = 0; i < workflow->nodes->len; i++) {
        RvNode *node = g_ptr_array_index(workflow->nodes, i);
        if (g_str_equal(node->id, step->from))
            rename_among(node->landmarks, former, caption);
    }
}
