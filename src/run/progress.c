/* progress.c: what the journal keeps of a row under way, so that a later run can go on with it.
 *
 * Design: until a row may have saved, a new start is the safest, and its notes say only that. From
 * then on they describe the step whose input is about to be sent, with the screen just before.
 * "callers" has a level for each workflow that has finished its steps and is in one of its calls.
 */
#include "run/entry.h"

static json_t *write_boxes(const GArray *boxes)
{
    json_t *list = json_array();
    for (guint i = 0; i < boxes->len; i++)
        json_array_append_new(list, rv_box_to_json(g_array_index(boxes, RvBox, i)));
    return list;
}

static void read_boxes(json_t *list, GArray *boxes)
{
    g_array_set_size(boxes, json_array_size(list));
    for (guint i = 0; i < boxes->len; i++)
        g_array_index(boxes, RvBox, i) = rv_box_from_json(json_array_get(list, i));
}

static void write_value(gpointer name, gpointer value, gpointer object)
{
    json_object_set_new(object, name, json_string(value));
}

static json_t *write_lines(const GPtrArray *lines)
{
    json_t *list = json_array();
    for (guint i = 0; i < lines->len; i++) {
        json_t *values = json_object();
        g_hash_table_foreach(lines->pdata[i], write_value, values);
        json_array_append_new(list, values);
    }
    return list;
}

/* The first is filled in, and not replaced: it may be the caller's. */
static void read_lines(json_t *list, GPtrArray *lines)
{
    for (guint i = 0; i < json_array_size(list); i++) {
        if (i == lines->len)
            g_ptr_array_add(lines, rv_values_new());
        const char *name = NULL;
        json_t *value = NULL;
        json_object_foreach(json_array_get(list, i), name, value)
            g_hash_table_insert(lines->pdata[i], g_strdup(name),
                                g_strdup(json_string_value(value)));
    }
}

static json_t *write_level(const RvEntry *entry)
{
    return json_pack("{so si}", "lines", write_lines(entry->lines), "line", (int)entry->line);
}

json_t *rv_entry_add_caller(const RvEntry *entry, guint call)
{
    if (!entry->callers)
        return NULL;
    json_t *callers = json_copy(entry->callers);
    json_t *level = write_level(entry);
    json_object_set_new(level, "call",
                        json_string(((RvCall *)entry->workflow->calls->pdata[call])->name));
    json_array_append_new(callers, level);
    return callers;
}

static json_t *write_step(const RvEntry *entry)
{
    const RvPlace *place = &entry->sending.place;
    json_t *typed = json_array();
    for (guint i = 0; i < entry->typed->len; i++)
        json_array_append_new(typed,
                              rv_box_to_json(g_array_index(entry->typed, RvTypedText, i).box));
    json_t *level = write_level(entry);
    json_object_update_new(
        level,
        json_pack("{ss ss* s[ii] so so so so so so si sb}", "step", rv_entry_step(entry)->id,
                  "unchecked", entry->unchecked ? entry->unchecked->id : NULL, "point",
                  place->point.x, place->point.y, "box", rv_box_to_json(place->box), "key",
                  rv_box_to_json(place->key), "typed", typed, "fields", write_boxes(entry->fields),
                  "chosen", write_boxes(entry->chosen), "answers", write_boxes(entry->answers),
                  "answers_due", entry->answers_due, "has_saved", entry->has_saved));
    return level;
}

static void announce(RvEntry *entry, const RvProgress *progress)
{
    RvJournal *journal = entry->robot->setting->journal;
    g_autoptr(GError) trouble = NULL;
    entry->has_written |=
        journal->ops->announce_write(journal, rv_entry_step(entry)->id, progress, &trouble);
    rv_robot_fail(entry->robot, trouble);
}

static gboolean may_have_saved(const RvEntry *entry)
{
    return entry->has_saved || (entry->sending.before && rv_step_may_save(rv_entry_step(entry)));
}

void rv_entry_announce(RvEntry *entry)
{
    if (!entry->is_journaled || entry->robot->fault)
        return;
    gboolean is_past_return = may_have_saved(entry);
    if (!entry->callers || (!is_past_return && entry->is_one_way)) {
        announce(entry, NULL);
        return;
    }
    g_autoptr(json_t) notes =
        is_past_return
            ? json_pack("{sI sO so sO}", "turn",
                        (json_int_t)rv_screen_get_turn(entry->robot->setting->screen).own,
                        "callers", entry->callers, "at", write_step(entry), "results",
                        entry->results)
            : json_object();
    announce(entry, &(RvProgress){ notes, is_past_return ? rv_state_get_frame(entry->sending.before)
                                                         : NULL });
}

void rv_entry_retract(RvEntry *entry)
{
    const GError *fault = entry->robot->fault;
    if (entry->is_journaled && entry->has_written && may_have_saved(entry) &&
        (!fault || fault->code == RV_ERROR_PAUSED))
        announce(entry, NULL);
}

void rv_entry_hand_over(RvEntry *entry)
{
    announce(entry, NULL);
    entry->has_saved = entry->is_in_their_hands = TRUE;
    g_array_set_size(entry->trail, 0);
}

RvCut rv_progress_judge(const RvProgress *progress, RvTurn turn)
{
    json_t *own = json_object_get(progress->notes, "turn");
    return !own                                     ? RV_CUT_UNSAVED
           : json_integer_value(own) == turn.former ? RV_CUT_UNTOUCHED
                                                    : RV_CUT_TOUCHED;
}

static const RvStep *find_step(const RvWorkflow *workflow, json_t *id, guint *index)
{
    for (*index = 0; *index < workflow->steps->len; (*index)++)
        if (g_strcmp0(rv_workflow_get_step(workflow, *index)->id, json_string_value(id)) == 0)
            return rv_workflow_get_step(workflow, *index);
    return NULL;
}

static gboolean restore_step(RvEntry *entry, json_t *level, RvFrame *frame)
{
    guint index = 0;
    entry->unchecked = find_step(entry->workflow, json_object_get(level, "unchecked"), &index);
    RvPlace place = { .box = rv_box_from_json(json_object_get(level, "box")),
                      .key = rv_box_from_json(json_object_get(level, "key")) };
    if (!frame || !find_step(entry->workflow, json_object_get(level, "step"), &index) ||
        json_unpack(level, "{s[ii] si sb}", "point", &place.point.x, &place.point.y, "answers_due",
                    &entry->answers_due, "has_saved", &entry->has_saved) != 0)
        return FALSE;
    RvRobot *robot = entry->robot;
    RvScreenState *before = rv_state_new(robot->setting->reader, frame);
    entry->index = index;
    entry->sending = (RvSending){ before, place, robot->inputs - 1, .is_recalled = TRUE };
    robot->is_unanswered = !rv_changes_exist(before, robot->state, (RvBox){ 0 });
    robot->unanswered_ms = rv_robot_now(robot);
    entry->picks_up = entry->is_taking = entry->is_decided = TRUE;
    robot->was_in_sight = rv_entry_sees_task(entry, before);
    robot->pointer = robot->clicked = place.point;
    rv_state_unref(entry->start);
    rv_state_unref(entry->earlier);
    entry->start = rv_state_ref(before);
    entry->earlier = rv_state_ref(before);
    read_boxes(json_object_get(level, "fields"), entry->fields);
    read_boxes(json_object_get(level, "chosen"), entry->chosen);
    read_boxes(json_object_get(level, "answers"), entry->answers);
    for (guint i = 0; i < entry->typed->len; i++) {
        RvBox box = rv_box_from_json(json_array_get(json_object_get(level, "typed"), i));
        if (!rv_box_is_empty(box))
            g_array_index(entry->typed, RvTypedText, i) =
                (RvTypedText){ box, rv_state_ref(before), TRUE };
    }
    return TRUE;
}

gboolean rv_entry_restore(RvEntry *entry, const RvProgress *progress, int *call)
{
    json_t *caller = json_array_get(json_object_get(progress->notes, "callers"),
                                    json_array_size(entry->callers));
    json_t *level = caller ? caller : json_object_get(progress->notes, "at");
    read_lines(json_object_get(level, "lines"), entry->lines);
    entry->line =
        MIN((guint)json_integer_value(json_object_get(level, "line")), entry->lines->len - 1);
    entry->values = entry->lines->pdata[entry->line];
    entry->has_written = TRUE;
    json_object_update(entry->results, json_object_get(progress->notes, "results"));
    *call = -1;
    if (!caller)
        return restore_step(entry, level, progress->frame);
    entry->index = entry->workflow->steps->len;
    for (guint i = 0; i < entry->workflow->calls->len; i++) {
        const RvCall *each = g_ptr_array_index(entry->workflow->calls, i);
        if (!each->is_opening && g_strcmp0(each->name, rv_json_text(caller, "call")) == 0)
            *call = (int)i;
    }
    return *call >= 0;
}
