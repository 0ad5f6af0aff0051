/* state.h: one frame, understood only as far as the questions put to it need.
 *
 * Ownership: counted. Marks and readings are lent for as long as the state lives; the reader must
 * outlive it. One thread uses a state. */
#pragma once

#include "vision/reader.h"

typedef struct RvScreenState RvScreenState;

RvScreenState *rv_state_new(RvReader *reader, RvFrame *frame);
RvScreenState *rv_state_ref(RvScreenState *state);
void rv_state_unref(RvScreenState *state);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvScreenState, rv_state_unref)

/* For a caller that looks again and again, and keeps some of what it saw: `state` comes after
 * `former`, which may be NULL. Earlier states whose edges are no longer in use let go of them, as
 * they take 6 MB at 1080p and are soon found again. So edges are lent only until this call. */
void rv_state_follow(RvScreenState *state, RvScreenState *former);

RvFrame *rv_state_get_frame(const RvScreenState *state);
RvReader *rv_state_get_reader(const RvScreenState *state);
const RvEdges *rv_state_get_edges(RvScreenState *state);

/* Something that another file works out from a state, at most once, and that the state keeps. */
typedef struct {
    gpointer (*work_out)(RvScreenState *state);
    GDestroyNotify free;
} RvInsight;

gconstpointer rv_state_get_insight(RvScreenState *state, const RvInsight *insight);

/* A step's conditions search for the same few texts again and again. `keep` holds a copy of what it
 * returns; `recall` returns one, or NULL. */
GArray *rv_state_keep_search(RvScreenState *state, const char *question, GArray *sightings);
GArray *rv_state_recall_search(RvScreenState *state, const char *question);

/* From top to bottom; the last is followed by one whose box is empty. */
const RvMark *rv_state_get_marks(RvScreenState *state);

static inline gboolean rv_mark_exists(const RvMark *mark)
{
    return !rv_box_is_empty(mark->box);
}

/* The first way reads the whole screen at once; any other reads this mark in as many ways as make
 * a majority, or in all of them. `mark` is one of the state's own, and no icon. */
const RvReading *rv_state_read(RvScreenState *state, const RvMark *mark, int way);

gboolean rv_state_is_read(const RvScreenState *state);

/* A new state of the same frame, with only the marks that meet `boxes` (RvBox): less to read. */
RvScreenState *rv_state_narrow(RvScreenState *state, const GArray *boxes);

/* The mark that covers about the same box, or NULL. */
const RvMark *rv_state_find_mark(RvScreenState *state, RvBox box);

/* The next text along the line, or the one before, if no more than a wide space parts it from
 * `mark`; or NULL. */
const RvMark *rv_state_next_along(RvScreenState *state, const RvMark *mark);
const RvMark *rv_state_previous_along(RvScreenState *state, const RvMark *mark);

/* Around all of `marks` (RvMark). */
RvBox rv_marks_box(const GPtrArray *marks);

/* The texts of `marks` (RvMark), in order, with a space between them. */
char *rv_state_read_together(RvScreenState *state, const GPtrArray *marks, int way);

/* The same in every way. The texts are lent by `texts`, a GPtrArray that frees them. */
RvReadings rv_state_read_every_way(RvScreenState *state, const GPtrArray *marks, GPtrArray *texts);

/* The ruled box around a point if it has the height of a field, a button or a cell; else empty. */
RvBox rv_state_control_at(RvScreenState *state, RvFramePoint point);

/* The usual height of the screen's text, in which distances are judged. */
int rv_state_text_height(RvScreenState *state);

/* How far the ink in a box stands out from its background, from 0 to 255. */
int rv_state_contrast_in(RvScreenState *state, RvBox box);
