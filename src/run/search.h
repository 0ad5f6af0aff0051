/* search.h: waits for a step's target, and brings the pointer to it. */
#pragma once

#include "run/entry.h"

/* At a target that keeps moving. */
enum { RV_MOST_AIMS = 5 };
/* Of the wheel, each way: over a thousand lines, and a few minutes. */
enum { RV_MOST_TURNS = 400 };
enum { RV_LONGEST_CAPTION = 32 }; /* bytes */

typedef struct {
    RvEntry *entry;
    const RvStep *step; /* or NULL, for a search that finds nothing */
    RvPlace place;
    const RvSignature *signature;     /* that found the place, or NULL */
    char caption[RV_LONGEST_CAPTION]; /* an equivalent that it was found by; or empty */
    const char *model;                /* that proposed `thought`; or NULL */
    RvSignature thought;
} RvSearch;

/* For the target of the next certain step, if that is not the wheel's. */
RvSearch rv_search_for_next(RvEntry *entry);

/* An RvCondition on an RvSearch. */
gboolean rv_search_shows(RvScreenState *state, gpointer data);

/* Another: it is also enabled, with no message in the way, and the row's record shows. */
gboolean rv_search_is_ready(RvScreenState *state, gpointer data);

/* On the latest look, and not merely ambiguous. */
gboolean rv_search_is_absent(RvSearch *search);

/* Waits until the current step's target shows and is enabled, scrolling to it if need be. */
gboolean rv_search_find(RvSearch *search, GError **error);

/* Finds the target, moves there, and looks again: a window may have come up meanwhile. */
gboolean rv_search_aim(RvSearch *search, GError **error);

/* stand_ins.c: each leaves the search on what it finds. *story, if set, tells why a model was of
 * no help. */
gboolean rv_search_find_equivalent(RvSearch *search);
gboolean rv_search_think(RvSearch *search, char **story);

/* scrolling.c: turns the wheel over the pane that the target should be in, until it shows. Not
 * finding it is no error here. */
gboolean rv_search_scroll(RvSearch *search, GError **error);

/* twins.c: finds the line, and goes through the rest of its list for another like it. */
gboolean rv_search_rule_out_twins(RvSearch *search, GError **error);
