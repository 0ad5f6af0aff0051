/* locate.h: learns a target from where it was clicked, and finds it again. */
#pragma once

#include "locate/readout.h"
#include "locate/region.h"
#include "locate/target.h"
#include "locate/typed.h"
#include "models/models.h"

/* In text heights: from a line of a list or a table to the next. */
enum { RV_TALLEST_LINE = 4 };

typedef struct {
    RvFramePoint point; /* where to act */
    RvBox box;          /* what it shows, or its field; at least the point itself */
    gboolean disabled;  /* much fainter than when taught */
    RvBox key;          /* a line's first key */
    RvBox label;        /* a spot's, or empty */
} RvPlace;

/* RV_ERROR_NOT_FOUND, or RV_ERROR_AMBIGUOUS when no place beats its rivals by a margin. */
gboolean rv_locate(const RvTarget *target, RvScreenState *state, RvValues *values, RvPlace *place,
                   GError **error);

/* The same, where the row's values also show in `fields` (RvBox), which are no lines of a list. */
gboolean rv_locate_outside(const GArray *fields, const RvTarget *target, RvScreenState *state,
                           RvValues *values, RvPlace *place, GError **error);

/* For an icon whose picture is not found: whatever icon stands in its place. */
gboolean rv_locate_by_anchors(const RvTarget *target, RvScreenState *state, RvPlace *place);

/* think.c: the think tier, for a control whose looks have changed. */
typedef struct {
    RvPlace place;
    const char *caption; /* what it now says, or NULL; lent by the state */
    const char *model;   /* lent by the models */
} RvThought;

/* Whether a model's answer could be checked. */
gboolean rv_target_can_be_thought(const RvTarget *target);

/* `values` may be NULL. The errors are those of rv_models_solve. */
gboolean rv_think(RvModels *models, const RvTarget *target, RvScreenState *state, RvValues *values,
                  RvThought *thought, GError **error);

/* A message's button that puts it off, such as "Plus tard", beside one of its `answers` (RvBox). */
gboolean rv_think_of_way_out(RvModels *models, RvScreenState *state, const GArray *answers,
                             RvBox *button, GError **error);

/* One model's answer to rv_think's question, unchecked, to measure it by. */
gboolean rv_think_freely(RvModels *models, guint index, const RvTarget *target,
                         RvScreenState *state, RvFramePoint *point, GError **error);

/* What speaks for a place that was found, in words that hold no row's values. */
char *rv_locate_evidence(const RvTarget *target, RvScreenState *state, const RvPlace *place);

/* A GArray of RvBox: the places, apart from `chosen`, that have the target's looks, its label or
 * its first key. */
GArray *rv_locate_rivals(const RvTarget *target, RvScreenState *state, RvValues *values,
                         const RvPlace *chosen);

/* Where the wheel scrolls the list that a line is in. */
gboolean rv_locate_list(const RvTarget *line, RvScreenState *state, RvFramePoint *point);

/* Whether the list of the text at `key` is seen to end well above the foot of its pane, and so has
 * no line out of view. */
gboolean rv_list_has_room(RvScreenState *state, RvBox key);

/* A point on `label`, which may be NULL, if it shows once and on bare ground. */
gboolean rv_locate_bare_label(RvScreenState *state, const char *label, RvFramePoint *point);

/* Whether the point is in no field, button or bar, whose value the wheel might change. */
gboolean rv_is_bare_ground(RvScreenState *state, RvFramePoint point);

/* Whether the labels around the target show, whether or not it does. */
gboolean rv_locate_surroundings(const RvTarget *target, RvScreenState *state);

/* Adds to `boxes` (RvBox) where each of a line's keys shows on it. */
void rv_line_add_keys(const RvTarget *target, RvScreenState *state, RvValues *values,
                      const RvPlace *place, GArray *boxes);

/* Whether the line of the text at `line` has been highlighted, around the column `x`. */
gboolean rv_line_lights_up(RvScreenState *before, RvScreenState *after, RvBox line, int x);

/* Whether it is highlighted, and no other line of its list is. */
gboolean rv_line_is_lit_alone(RvScreenState *state, RvBox line, int x);

/* What lights up when the place is pointed at or pressed: its button, field or cell. */
RvBox rv_place_surround(const RvPlace *place, RvScreenState *state);

/* Whether what the place shows is still there, and has turned grey. */
gboolean rv_place_has_greyed(const RvPlace *place, RvScreenState *before, RvScreenState *after);

typedef enum { RV_NO_RADIO, RV_RADIO_OFF, RV_RADIO_ON } RvRadio;
RvRadio rv_place_radio(const RvPlace *place, RvScreenState *state);

/* From 0 to 1: how much what is in a box looks the same in both. */
double rv_place_likeness(RvBox box, RvScreenState *before, RvScreenState *after);

/* Whether it has the same shape in both, whatever its colours. */
gboolean rv_place_has_stayed(const RvPlace *place, RvScreenState *before, RvScreenState *after);

/* Whether a text that was read in `box` also passes the vote there, as an identifier would. */
gboolean rv_place_holds_value(RvBox box, RvScreenState *state, const char *value);

/* One demonstration of a target. */
typedef struct {
    RvScreenState *state;
    RvFramePoint point;
    RvValues *values; /* the row being entered */
    GArray *typed; /* RvBox: the fields that it has filled, which are no lines of a list; or NULL */
    GArray *chosen; /* RvBox: the keys of the lines that it has clicked; or NULL */
} RvExample;

typedef enum {
    RV_USE_PRESS,
    RV_USE_EDIT,  /* typing follows, somewhere else */
    RV_USE_FIELD, /* typing follows in it, so whatever it shows is a value that will not stay */
    RV_USE_TICK,  /* a checkbox, whose own looks will not stay */
    RV_USE_AREA,  /* only the region matters, as for the wheel */
} RvTargetUse;

/* A target that rv_locate finds where it was shown, in every example; NULL if there is none. */
RvTarget *rv_target_teach(const RvExample *examples, guint count, RvTargetUse use);

/* The control that a box was drawn around; NULL if the box is blank and no label places it. */
RvTarget *rv_target_teach_box(RvScreenState *state, RvBox box);

/* The phrase or icon that a click at `point` meant, or NULL. */
const RvMark *rv_mark_under(RvScreenState *state, RvFramePoint point);

/* The label that names what is at `box`: just left of it or, failing that, just above. Or NULL. */
const RvMark *rv_label_before(RvScreenState *state, RvBox box);

/* What is under a point or, for an empty field, its label. Or NULL. */
const RvMark *rv_mark_naming(RvScreenState *state, RvFramePoint point);

/* Whether a label is, or holds, one of the row's values. */
gboolean rv_label_is_data(const char *label, RvValues *values);

/* By what lies over its end, such as a menu. */
gboolean rv_mark_is_cut_off(RvScreenState *state, const RvMark *mark);

/* In a table of three columns or more, under its headings. */
gboolean rv_mark_is_a_cell(RvScreenState *state, const RvMark *mark);

/* Whether a phrase that tells of a refusal shows, which is no value of the row and showed in
 * neither of the earlier states. */
gboolean rv_refusal_has_come(RvScreenState *first, RvScreenState *before, RvScreenState *now,
                             RvValues *values);
