#include "vision/state.h"

enum {
    USUAL_TEXT_HEIGHT = 11, /* 10 points at 96 dpi, for a screen that shows no text */
    TALLEST_CONTROL = 5,    /* in text heights */
    WIDEST_SPACE = 2,       /* likewise: two spaces of a fixed-width font */
};

struct RvScreenState {
    RvReader *reader;
    RvFrame *frame;
    RvEdges *edges;               /* NULL until they are needed, and when they have been let go */
    gboolean needed_edges;        /* since the latest state came */
    RvScreenState *older, *newer; /* of those that follow one another; no references */
    GArray *marks;
    RvReading **readings; /* RV_READING_WAYS for each mark */
    gboolean is_read;     /* every mark, in the first way */
    int text_height;
    GSList *insights;     /* Insight */
    GHashTable *searches; /* a question to its GArray */
};

typedef struct {
    const RvInsight *kind;
    gpointer value;
} Insight;

RvScreenState *rv_state_new(RvReader *reader, RvFrame *frame)
{
    RvScreenState *state = g_rc_box_new0(RvScreenState);
    state->reader = reader;
    state->frame = rv_frame_ref(frame);
    state->searches =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    return state;
}

RvScreenState *rv_state_ref(RvScreenState *state)
{
    return g_rc_box_acquire(state);
}

static void free_insight(gpointer data)
{
    Insight *insight = data;
    g_clear_pointer(&insight->value, insight->kind->free);
    g_free(insight);
}

static void leave_sequence(RvScreenState *state)
{
    if (state->older)
        state->older->newer = state->newer;
    if (state->newer)
        state->newer->older = state->older;
    state->older = state->newer = NULL;
}

void rv_state_follow(RvScreenState *state, RvScreenState *former)
{
    if (!former || former == state)
        return;
    leave_sequence(state);
    state->older = former;
    state->newer = former->newer;
    former->newer = state;
    if (state->newer)
        state->newer->older = state;
    for (RvScreenState *old = former->older; old; old = old->older) {
        if (!old->needed_edges)
            g_clear_pointer(&old->edges, rv_edges_free);
        old->needed_edges = FALSE;
    }
}

static void clear_state(gpointer data)
{
    RvScreenState *state = data;
    leave_sequence(state);
    g_slist_free_full(state->insights, free_insight);
    for (guint i = 0; state->marks && i < state->marks->len * RV_READING_WAYS; i++)
        g_clear_pointer(&state->readings[i], rv_reading_unref);
    g_free(state->readings);
    g_hash_table_unref(state->searches);
    g_clear_pointer(&state->marks, g_array_unref);
    g_clear_pointer(&state->edges, rv_edges_free);
    rv_frame_unref(state->frame);
}

void rv_state_unref(RvScreenState *state)
{
    g_rc_box_release_full(state, clear_state);
}

RvFrame *rv_state_get_frame(const RvScreenState *state)
{
    return state->frame;
}

RvReader *rv_state_get_reader(const RvScreenState *state)
{
    return state->reader;
}

static RvEdges *edges_of(RvScreenState *state)
{
    if (!state->edges)
        state->edges = rv_edges_new(state->frame);
    state->needed_edges = TRUE;
    return state->edges;
}

const RvEdges *rv_state_get_edges(RvScreenState *state)
{
    return edges_of(state);
}

gconstpointer rv_state_get_insight(RvScreenState *state, const RvInsight *insight)
{
    for (const GSList *each = state->insights; each; each = each->next)
        if (((const Insight *)each->data)->kind == insight)
            return ((const Insight *)each->data)->value;
    Insight fresh = { insight, insight->work_out(state) };
    state->insights = g_slist_prepend(state->insights, g_memdup2(&fresh, sizeof fresh));
    return fresh.value;
}

GArray *rv_state_keep_search(RvScreenState *state, const char *question, GArray *sightings)
{
    g_hash_table_insert(state->searches, g_strdup(question), g_array_copy(sightings));
    return sightings;
}

GArray *rv_state_recall_search(RvScreenState *state, const char *question)
{
    GArray *sightings = g_hash_table_lookup(state->searches, question);
    return sightings ? g_array_copy(sightings) : NULL;
}

static void take_marks(RvScreenState *state, GArray *marks)
{
    state->marks = g_array_append_vals(marks, &(RvMark){ 0 }, 1);
    state->readings = g_new0(RvReading *, (gsize)marks->len * RV_READING_WAYS);
}

const RvMark *rv_state_get_marks(RvScreenState *state)
{
    if (!state->marks)
        take_marks(state, rv_marks_find(edges_of(state)));
    return (const RvMark *)state->marks->data;
}

RvScreenState *rv_state_narrow(RvScreenState *state, const GArray *boxes)
{
    GArray *marks = g_array_new(FALSE, FALSE, sizeof(RvMark));
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++)
        if (rv_box_meets_any(mark->box, boxes))
            g_array_append_vals(marks, mark, 1);
    RvScreenState *narrow = rv_state_new(state->reader, state->frame);
    narrow->text_height = rv_state_text_height(state);
    take_marks(narrow, marks);
    return narrow;
}

gboolean rv_state_is_read(const RvScreenState *state)
{
    return state->is_read;
}

static RvReading **slot(RvScreenState *state, const RvMark *mark, int way)
{
    return &state->readings[(mark - rv_state_get_marks(state)) * RV_READING_WAYS + way];
}

const RvReading *rv_state_read(RvScreenState *state, const RvMark *mark, int way)
{
    if (*slot(state, mark, way))
        return *slot(state, mark, way);
    g_autoptr(GArray) batch = g_array_new(FALSE, FALSE, sizeof(RvReadRequest));
    for (const RvMark *each = rv_state_get_marks(state); way == 0 && rv_mark_exists(each); each++)
        if (!each->is_icon)
            g_array_append_vals(batch, &(RvReadRequest){ .mark = each }, 1);
    int end = way < RV_MAJORITY ? RV_MAJORITY : RV_READING_WAYS;
    for (int other = 1; way != 0 && other < end; other++)
        if (!*slot(state, mark, other))
            g_array_append_vals(batch, &(RvReadRequest){ .mark = mark, .way = other }, 1);

    state->is_read |= way == 0;
    RvReadRequest *requests = (RvReadRequest *)batch->data;
    rv_reader_read(state->reader, edges_of(state), requests, batch->len);
    for (guint i = 0; i < batch->len; i++)
        *slot(state, requests[i].mark, requests[i].way) = requests[i].reading;
    return *slot(state, mark, way);
}

const RvMark *rv_state_find_mark(RvScreenState *state, RvBox box)
{
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++)
        if (rv_box_is_about(mark->box, box))
            return mark;
    return NULL;
}

static const RvMark *neighbour(RvScreenState *state, const RvMark *mark, gboolean on_right)
{
    const RvMark *nearest = NULL;
    int least = WIDEST_SPACE * rv_state_text_height(state) + 1;
    for (const RvMark *other = rv_state_get_marks(state); rv_mark_exists(other); other++) {
        int gap = on_right ? other->box.x - rv_box_right(mark->box)
                           : mark->box.x - rv_box_right(other->box);
        if (gap >= 0 && gap < least && rv_box_shares_line(other->box, mark->box)) {
            nearest = other;
            least = gap;
        }
    }
    return nearest && !nearest->is_icon && !rv_edges_part(edges_of(state), mark->box, nearest->box)
               ? nearest
               : NULL;
}

const RvMark *rv_state_next_along(RvScreenState *state, const RvMark *mark)
{
    return neighbour(state, mark, TRUE);
}

const RvMark *rv_state_previous_along(RvScreenState *state, const RvMark *mark)
{
    return neighbour(state, mark, FALSE);
}

char *rv_state_read_together(RvScreenState *state, const GPtrArray *marks, int way)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < marks->len; i++)
        g_string_append_printf(text, "%s%s", i > 0 ? " " : "",
                               rv_state_read(state, g_ptr_array_index(marks, i), way)->text);
    return g_string_free(text, FALSE);
}

RvBox rv_marks_box(const GPtrArray *marks)
{
    RvBox box = { 0 };
    for (guint i = 0; i < marks->len; i++)
        box = rv_box_union(box, ((const RvMark *)g_ptr_array_index(marks, i))->box);
    return box;
}

RvReadings rv_state_read_every_way(RvScreenState *state, const GPtrArray *marks, GPtrArray *texts)
{
    RvReadings readings;
    for (int way = RV_READING_WAYS; way-- > 0;) { /* the last reads all the others at once */
        char *text = rv_state_read_together(state, marks, way);
        g_ptr_array_add(texts, text);
        readings.ways[way] = text;
    }
    return readings;
}

RvBox rv_state_control_at(RvScreenState *state, RvFramePoint point)
{
    if (!rv_box_contains(rv_frame_bounds(state->frame), point))
        return (RvBox){ 0 };
    RvBox box = rv_edges_enclosure(rv_state_get_edges(state), point);
    int unit = rv_state_text_height(state);
    gboolean fits = box.height > unit && box.height <= TALLEST_CONTROL * unit && box.width > unit;
    return fits ? box : (RvBox){ 0 };
}

int rv_state_text_height(RvScreenState *state)
{
    if (state->text_height == 0) {
        g_autoptr(GArray) heights = g_array_new(FALSE, FALSE, sizeof(double));
        for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++)
            if (!mark->is_icon && mark->box.width > 2 * mark->box.height)
                g_array_append_vals(heights, &(double){ mark->box.height }, 1);
        state->text_height = (int)rv_median(heights, USUAL_TEXT_HEIGHT);
    }
    return state->text_height;
}

int rv_state_contrast_in(RvScreenState *state, RvBox box)
{
    const RvEdges *edges = rv_state_get_edges(state);
    return rv_edges_strongest(edges, box, rv_edges_background(edges, rv_box_grow(box, 1, 1)));
}
