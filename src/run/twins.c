/* twins.c: a name may be on two lines of a list, of which only one is in view. */
#include "run/search.h"

typedef struct {
    RvSearch *search;
    int lines;  /* that hold the values */
    int last_y; /* of the latest */
} Count;

/* As the view goes down a line can only rise, so one that shows lower is another. */
static void count_in_view(Count *count)
{
    const RvEntry *entry = count->search->entry;
    const RvTarget *target = count->search->step->target;
    g_autoptr(GError) miss = NULL;
    RvPlace place;
    if (!rv_locate_outside(entry->fields, target, entry->robot->state, entry->values, &place,
                           &miss)) {
        count->lines += miss->code == RV_ERROR_AMBIGUOUS ? 2 : 0;
        return;
    }
    count->lines += count->lines == 0 || place.key.y > count->last_y + target->text_height / 2;
    count->last_y = place.key.y;
}

static gboolean refuse(RvError code, const char *cause, GError **error)
{
    g_set_error_literal(error, RV_ERROR, code, cause);
    return FALSE;
}

/* To an end of the list. */
static gboolean scroll_on(RvSearch *search, int notch, Count *count, GError **error)
{
    RvEntry *entry = search->entry;
    for (int turns = 0; turns < RV_MOST_TURNS; turns++) {
        if (!rv_entry_is_undisturbed(entry, entry->robot->state))
            return rv_entry_refuse_disturbance(entry, error);
        if (count)
            count_in_view(count);
        if (count && count->lines > 1)
            return refuse(RV_ERROR_AMBIGUOUS,
                          "More than one line of the list holds these values, so none was chosen. "
                          "Teach the task with a column that tells them apart, such as a number.",
                          error);
        RvTurning turning = rv_entry_turn_wheel(entry, notch);
        if (turning != RV_TURNED_THE_VIEW)
            return turning == RV_TURNED_NOTHING ||
                   refuse(RV_ERROR_UNCONFIRMED, "The wheel changed a value in the list.", error);
    }
    return refuse(RV_ERROR_UNCONFIRMED,
                  "The list is too long to make sure that only one line holds these values.",
                  error);
}

gboolean rv_search_rule_out_twins(RvSearch *search, GError **error)
{
    RvEntry *entry = search->entry;
    RvRobot *robot = entry->robot;
    if (!rv_search_find(search, error))
        return FALSE;
    if (rv_list_has_room(robot->state, search->place.key))
        return TRUE;
    if (!rv_entry_reread(entry, error)) /* while the fields are where they were typed */
        return FALSE;
    rv_robot_move(robot, rv_box_centre(search->place.key));
    rv_robot_settle(robot, RV_STILL);
    if (!scroll_on(search, -1, NULL, error) || !scroll_on(search, 1, &(Count){ search }, error))
        return FALSE;
    for (int turns = 0; turns < RV_MOST_TURNS && !rv_search_shows(robot->state, search); turns++)
        if (rv_entry_turn_wheel(entry, -1) != RV_TURNED_THE_VIEW)
            break;
    return TRUE;
}
