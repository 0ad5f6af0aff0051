/* place.c: what became of a place between two looks. */
#include "locate/locate.h"

#include <stdlib.h>

/* Other text of the same length reaches 0.5; the same text greyed or highlighted, over 0.7. */
static const double SAME_SHAPE = 0.62;
/* A hover or a press takes a fifth of the contrast at most. */
static const double GREYED_CONTRAST = 0.7;
/* Brightness that a highlight adds or takes, and turning grey does not. */
enum { HIGHLIGHT = 40 };
/* In text heights. */
enum { WIDEST_BUTTON_PADDING = 12 };

RvBox rv_place_surround(const RvPlace *place, RvScreenState *state)
{
    int unit = rv_state_text_height(state);
    RvBox control = rv_state_control_at(state, place->point);
    if (control.width - place->box.width > WIDEST_BUTTON_PADDING * unit)
        control = (RvBox){ 0 }; /* a whole bar */
    return rv_box_grow(rv_box_union(rv_box_grow(place->box, unit, unit / 2), control), unit / 2,
                       unit / 2);
}

double rv_place_likeness(RvBox box, RvScreenState *before, RvScreenState *after)
{
    box = rv_box_intersect(rv_box_grow(box, 1, 1), rv_frame_bounds(rv_state_get_frame(before)));
    if (rv_box_is_empty(box))
        return 0;
    g_autoptr(RvFrame) picture = rv_frame_crop(rv_state_get_frame(before), box);
    return rv_likeness(picture, rv_state_get_frame(after), &box, 1);
}

gboolean rv_place_has_stayed(const RvPlace *place, RvScreenState *before, RvScreenState *after)
{
    return rv_place_likeness(place->box, before, after) >= SAME_SHAPE;
}

gboolean rv_place_has_greyed(const RvPlace *place, RvScreenState *before, RvScreenState *after)
{
    RvBox around = rv_box_grow(place->box, 1, 1);
    int shift = rv_edges_background(rv_state_get_edges(after), around) -
                rv_edges_background(rv_state_get_edges(before), around);
    return abs(shift) < HIGHLIGHT &&
           rv_state_contrast_in(after, place->box) <
               GREYED_CONTRAST * rv_state_contrast_in(before, place->box) &&
           rv_place_has_stayed(place, before, after);
}

RvRadio rv_place_radio(const RvPlace *place, RvScreenState *state)
{
    enum { FARTHEST_CAPTION = 3 }; /* in text heights */
    RvToggle toggle;
    if (!(rv_toggle_at(state, place->point, &toggle) ||
          rv_toggle_at(state, rv_box_centre(place->box), &toggle)) ||
        !toggle.is_radio)
        return RV_NO_RADIO;
    /* A focus ring may join two captions, and so lend this one its neighbour's button. */
    int gap = place->box.x - rv_box_right(toggle.box);
    if (gap > FARTHEST_CAPTION * rv_state_text_height(state))
        return RV_NO_RADIO;
    return toggle.checked ? RV_RADIO_ON : RV_RADIO_OFF;
}
