/* place.c: what became of a place between two looks. */
#include "locate/locate.h"

/* Other text of the same length reaches 0.5; the same text greyed or highlighted, over 0.7. */
static const double SAME_SHAPE = 0.62;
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

gboolean rv_place_holds_value(RvBox box, RvScreenState *state, const char *value)
{
    g_autoptr(GArray) found = rv_value_find_elsewhere(state, value, NULL);
    return rv_box_meets_any(box, found);
}
