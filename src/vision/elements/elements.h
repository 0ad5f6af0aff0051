/* elements.h: the controls and texts of a screen, each with its role.
 *
 * Design: a small network, built into the program, gives the boxes, roles and states; the reader
 * gives the words. See docs/elements.md.
 * Ownership: the elements are lent for as long as the state lives. */
#pragma once

#include "vision/state.h"

typedef enum {
    RV_ROLE_BUTTON,
    RV_ROLE_ICON,
    RV_ROLE_TEXT_FIELD,
    RV_ROLE_DROP_DOWN,
    RV_ROLE_CHECKBOX,
    RV_ROLE_RADIO_BUTTON,
    RV_ROLE_TAB,
    RV_ROLE_MENU_ITEM,
    RV_ROLE_LINK,
    RV_ROLE_LABEL,
    RV_ROLE_TABLE,
    RV_ROLE_HEADER,
    RV_ROLE_LINE,
    RV_ROLE_CELL,
    RV_ROLE_SCROLL_BAR,
    RV_ROLE_DIALOG,
} RvRole;
enum { RV_ROLE_COUNT = RV_ROLE_DIALOG + 1 };

typedef struct {
    RvRole role;
    RvBox box;
    char *text;  /* its caption; for a field or a drop-down, the label beside it. May be empty */
    char *value; /* what a field or a drop-down shows; NULL for other roles */
    gboolean disabled, checked, selected, focused;
    double actionability; /* 0 to 1: how likely a click on it is to do something */
    guint64 id;           /* unique on the screen; the same wherever the window is */
    const char *words;    /* the phrase that it was proposed for, or NULL */
    double score;         /* 0 to 1: how well that fits */
} RvElement;

/* A GArray of RvElement, in reading order. Reads the whole screen. */
const GArray *rv_state_get_elements(RvScreenState *state);

/* The same, where those that OWLv2 sees for one of `phrases` have its words. What it alone sees
 * comes last, as icons. The caller frees the array, whose texts are lent. */
GArray *rv_state_propose_elements(RvScreenState *state, const char *const *phrases, GError **error);

/* Such as "text_field". */
const char *rv_role_name(RvRole role);

/* A copy of the frame with a box on each element, numbered from 1: red if a click is likely to act
 * on it, else blue. */
RvFrame *rv_elements_draw(const RvFrame *frame, const GArray *elements);
