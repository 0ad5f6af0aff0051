/* errors.c: watches for the error screens that a workflow knows, and leaves them. */
#include "run/entry.h"

static gboolean has_come(RvScreenState *state, gpointer data)
{
    RvLookout *lookout = data;
    for (guint i = 0; i < lookout->errors->len; i++) {
        const RvErrorNode *node = g_ptr_array_index(lookout->errors, i);
        if (rv_labels_showing(state, node->landmarks) < 1)
            g_ptr_array_remove(lookout->left_over, (gpointer)node);
        else if (!g_ptr_array_find(lookout->left_over, node, NULL))
            lookout->met = node;
    }
    return lookout->met != NULL;
}

void rv_lookout_begin(RvLookout *lookout, const RvEntry *entry)
{
    RvRobot *robot = entry->robot;
    *lookout = (RvLookout){ entry->workflow->errors, g_ptr_array_new() };
    g_ptr_array_extend(lookout->left_over, lookout->errors, NULL, NULL);
    has_come(entry->start, lookout);
    robot->alarm = has_come;
    robot->alarm_data = lookout;
    if (!robot->fault)
        rv_robot_heed_alarm(robot);
}

void rv_lookout_end(RvLookout *lookout, RvRobot *robot)
{
    g_clear_pointer(&lookout->left_over, g_ptr_array_unref);
    robot->alarm = NULL;
    if (g_error_matches(robot->fault, RV_ERROR, RV_ERROR_REFUSED))
        g_clear_error(&robot->fault);
}

char *rv_error_read_message(const RvErrorNode *node, RvScreenState *state)
{
    g_autoptr(GArray) sightings = rv_label_find(state, node->landmarks[0]);
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        RvBox box;
        if (sightings->len > 0 &&
            rv_box_meets(mark->box, g_array_index(sightings, RvLabelSighting, 0).box) &&
            rv_label_of(state, mark))
            return rv_label_whole(state, mark, &box);
    }
    return g_strdup(node->landmarks[0]);
}
