/* casting.c: gives each row the gestures that entered it. A recording may hold several rows, and
 * several lines of the file may be the sub-rows of one. */
#include "learn/pupil.h"

/* Some of a recording's gestures: `first` to just before `end`. */
typedef struct {
    const GArray *gestures;
    guint first, end;
} Episode;

static const RvGesture *gesture_at(const GArray *gestures, guint index)
{
    return &g_array_index(gestures, RvGesture, index);
}

typedef enum { WHOLE, AFTER_LIKE_LAST, BEFORE_LIKE_FIRST } Cut;

static gboolean cuts_after(const GArray *gestures, guint index, Cut cut)
{
    const RvGesture *here = gesture_at(gestures, index);
    const RvGesture *next = rv_gestures_find_deed(gestures, index + 1, 1);
    if (cut == WHOLE || !next || !rv_gesture_is_a_deed(here) || next->action == RV_ACTION_READ)
        return FALSE;
    if (cut == BEFORE_LIKE_FIRST)
        return rv_gestures_are_alike(next, rv_gestures_find_deed(gestures, 0, 1));
    return rv_gestures_are_alike(here, rv_gestures_find_deed(gestures, gestures->len - 1, -1));
}

static GArray *cut_episodes(const GPtrArray *recordings, Cut cut)
{
    GArray *episodes = g_array_new(FALSE, FALSE, sizeof(Episode));
    for (guint r = 0; r < recordings->len; r++) {
        Episode episode = { recordings->pdata[r] };
        while (episode.end < episode.gestures->len) {
            if (++episode.end == episode.gestures->len ||
                cuts_after(episode.gestures, episode.end - 1, cut)) {
                g_array_append_val(episodes, episode);
                episode.first = episode.end;
            }
        }
    }
    return episodes;
}

/* NULL if no way of cutting gives that many. */
static GArray *find_episodes(const GPtrArray *recordings, guint count)
{
    for (Cut cut = WHOLE; cut <= BEFORE_LIKE_FIRST; cut++) {
        g_autoptr(GArray) episodes = cut_episodes(recordings, cut);
        if (episodes->len == count)
            return g_steal_pointer(&episodes);
    }
    return NULL;
}

/* Whether all of the task repeats, its first gesture and its last: then lines are no sub-rows. */
static gboolean repeats_whole(const GPtrArray *recordings, guint count)
{
    g_autoptr(GArray) by_last = cut_episodes(recordings, AFTER_LIKE_LAST);
    g_autoptr(GArray) by_first = cut_episodes(recordings, BEFORE_LIKE_FIRST);
    return by_last->len == count && by_first->len == count;
}

static GArray *copy_episode(Episode episode)
{
    GArray *gestures = rv_gestures_new();
    rv_gestures_add_copies(gestures, episode.gestures, episode.first, episode.end);
    return gestures;
}

static GArray *open_recording(RvPupil *pupil, guint r)
{
    GArray *gestures = rv_gestures_from(g_ptr_array_index(pupil->input->sessions, r));
    if (gestures->len == 0 || gestures->len > RV_MOST_STEPS) {
        rv_pupil_fail(pupil,
                      "Demonstration %u has %u gestures, and must have from 1 to %d. Remove it "
                      "with \"rpav forget\" and record the task again.",
                      r + 1, gestures->len, RV_MOST_STEPS);
        return gestures;
    }
    for (guint i = 0; i < gestures->len; i++)
        g_array_index(gestures, RvGesture, i).demonstration = (int)r + 1;
    rv_learn_rulings(pupil, gestures);
    rv_learn_corrections(pupil, gestures);
    rv_learn_captions(pupil, gestures);
    return gestures;
}

/* Lines that follow one another with the same first cell may be the sub-rows of one row. */
static guint end_of_group(const RvSheet *rows, guint first)
{
    guint end = first + 1;
    while (end < rows->rows->len &&
           g_str_equal(rv_sheet_get_cells(rows, end)[0], rv_sheet_get_cells(rows, first)[0]))
        end++;
    return end;
}

static guint count_groups(const RvSheet *rows)
{
    guint count = 0;
    for (guint line = 0; line < rows->rows->len; line = end_of_group(rows, line))
        count++;
    return count;
}

static void cast_loops(RvPupil *pupil, const GArray *episodes)
{
    const RvSheet *rows = pupil->rows;
    pupil->workflow->row_key = g_strdup(rows->columns[0]);
    for (guint e = 0, line = 0; e < episodes->len && !pupil->error; e++) {
        g_autoptr(GArray) gestures = copy_episode(g_array_index(episodes, Episode, e));
        guint end = end_of_group(rows, line);
        rv_learn_loop(pupil, gestures, line, end - line);
        line = end;
    }
}

static void cast_rows(RvPupil *pupil, const GArray *episodes)
{
    g_autoptr(GPtrArray) copies = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint e = 0; e < episodes->len; e++)
        g_ptr_array_add(copies, copy_episode(g_array_index(episodes, Episode, e)));
    if (!rv_learn_table_loop(pupil, copies))
        for (guint e = 0; e < copies->len; e++)
            rv_pupil_add_demonstration(pupil, g_array_ref(copies->pdata[e]), e, e);
}

void rv_learn_casting(RvPupil *pupil)
{
    const RvLearnInput *input = pupil->input;
    g_autoptr(GPtrArray) recordings = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint r = 0; r < input->sessions->len && !pupil->error; r++)
        g_ptr_array_add(recordings, open_recording(pupil, r));
    rv_learn_check_rulings(pupil);
    if (pupil->error)
        return;
    guint lines = input->rows ? input->rows->rows->len : recordings->len;
    guint groups = input->rows ? count_groups(input->rows) : lines;
    gboolean has_loops =
        groups == recordings->len && groups < lines && !repeats_whole(recordings, lines);
    g_autoptr(GArray) episodes = has_loops ? NULL : find_episodes(recordings, lines);
    if (!episodes && groups < lines) {
        has_loops = TRUE;
        episodes = find_episodes(recordings, groups);
    }
    if (!episodes)
        rv_pupil_fail(pupil,
                      "The file has %u row(s), and \"%s\" has %u demonstration(s), which do not "
                      "repeat the task that many times. Give one row for each time it was shown, "
                      "in order.",
                      lines, input->name, recordings->len);
    else if (has_loops)
        cast_loops(pupil, episodes);
    else
        cast_rows(pupil, episodes);
    if (episodes && episodes->len > recordings->len)
        rv_pupil_note(pupil, "The demonstrations show the task %u times.", episodes->len);
}
