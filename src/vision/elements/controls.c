/* controls.c: a panel of a line's height is a button, a field or a drop-down. */
#include "vision/elements/scene.h"

#include <stdlib.h>

/* In text heights. */
static const double LOWEST = 1.15, TALLEST = 4.5, WIDEST_BORDERLESS = 20;
/* Of a button's height: narrower ones hold an icon. */
static const double WIDEST_ICON = 1.6;
enum { FAINTEST_BORDER = 7 }; /* levels: a disabled control in a dark theme */
enum { RAISED = 4 };          /* the least slope of a button's gradient */

/* The columns of a row of `box` that are inked. */
static RvBox inked_span(const RvEdges *edges, RvBox box, int y, int fill)
{
    RvBox span = { 0 };
    for (int x = box.x; x < rv_box_right(box); x++)
        if (abs(rv_edges_grey(edges, x, y) - fill) > RV_EDGE_JUMP)
            span = rv_box_union(span, (RvBox){ x, y, 1, 1 });
    return span;
}

static RvBox last_drawing(const RvEdges *edges, RvBox box, int fill)
{
    RvBox drawing = { 0 };
    for (int x = rv_box_right(box) - 1; x >= box.x; x--) {
        if (!rv_box_is_empty(drawing) && x < drawing.x - 2)
            break;
        for (int y = box.y; y < rv_box_bottom(box); y++)
            drawing = rv_box_union(drawing, inked_span(edges, (RvBox){ x, y, 1, 1 }, y, fill));
    }
    return drawing;
}

/* A triangle or a chevron that points down. */
static RvBox arrow_at_end(const RvScene *scene, const RvPanel *panel)
{
    RvBox inside = rv_box_grow(panel->box, -1, -panel->box.height / 5);
    RvBox arrow = last_drawing(scene->edges, inside, panel->fill);
    if (arrow.height < 3 || arrow.width < arrow.height + 2 || arrow.width > 3 * arrow.height ||
        rv_box_right(inside) - rv_box_right(arrow) > 2 * scene->unit)
        return (RvBox){ 0 };
    RvBox upper = rv_box_union(inked_span(scene->edges, arrow, arrow.y, panel->fill),
                               inked_span(scene->edges, arrow, arrow.y + 1, panel->fill));
    RvBox tip = inked_span(scene->edges, arrow, rv_box_bottom(arrow) - 1, panel->fill);
    gboolean points_down = upper.width >= arrow.width - 1 && 2 * tip.width <= arrow.width &&
                           abs(rv_box_centre(tip).x - rv_box_centre(arrow).x) <= 1;
    return points_down ? arrow : (RvBox){ 0 };
}

/* Widens a field over the small buttons at its end. Returns whether one opens a list. */
static gboolean attach_buttons(const RvScene *scene, RvBox *box)
{
    gboolean opens_list = FALSE;
    for (int width = 0; width != box->width;) {
        width = box->width;
        RV_EACH(const RvPanel, panel, scene->panels) {
            RvBox part = panel->box;
            int gap = part.x - rv_box_right(*box);
            if (panel->taken || gap < 0 || gap > RV_BORDER - 1 ||
                part.width >= WIDEST_ICON * box->height ||
                rv_box_overlap_y(part, *box) < part.height - RV_BORDER)
                continue;
            opens_list |=
                3 * part.height > 2 * box->height && !rv_box_is_empty(arrow_at_end(scene, panel));
            *box = rv_box_union(*box, part);
        }
    }
    return opens_list;
}

static gboolean is_centred(const RvScene *scene, RvBox box, RvBox contents)
{
    int left = contents.x - box.x;
    int right = rv_box_right(box) - rv_box_right(contents);
    return abs(left - right) <= RV_BORDER + (MIN(left, right) + scene->unit) / 4;
}

/* One phrase in the middle, perhaps wrapped, perhaps with an icon against it. */
static gboolean is_caption(const RvScene *scene, RvBox box, RvContents contents)
{
    return contents.texts > 0 && contents.texts == contents.lines &&
           contents.box.width - contents.text_box.width < 2 * box.height &&
           is_centred(scene, box, contents.box);
}

/* Going out by (dx, dy) from a point at its edge: a line that is like neither side. */
static gboolean is_lined(const RvScene *scene, int x, int y, int dx, int dy)
{
    int inside = rv_scene_grey(scene, x, y);
    int darkest = inside;
    int brightest = inside;
    for (int step = 1; step <= RV_BORDER + 1; step++) {
        int grey = rv_scene_grey(scene, x + dx * step, y + dy * step);
        if (darkest <= MIN(grey, inside) - FAINTEST_BORDER ||
            brightest >= MAX(grey, inside) + FAINTEST_BORDER)
            return TRUE;
        darkest = MIN(darkest, grey);
        brightest = MAX(brightest, grey);
    }
    return FALSE;
}

/* A stripe or a banner has none. */
static gboolean has_border(const RvScene *scene, RvBox box)
{
    RvFramePoint middle = rv_box_centre(box);
    return is_lined(scene, box.x, middle.y, -1, 0) && is_lined(scene, middle.x, box.y, 0, -1);
}

static gboolean holds_element(const RvScene *scene, RvBox box)
{
    RV_EACH(const RvElement, element, scene->elements)
        if (rv_box_lies_in(element->box, box))
            return TRUE;
    RV_EACH(const RvPanel, panel, scene->panels)
        if (panel->box.height > LOWEST * scene->unit && panel->box.width > 2 * panel->box.height &&
            panel->box.width < box.width && rv_box_lies_in(panel->box, box) &&
            !rv_scene_is_accented(scene, (RvFramePoint){ panel->box.x, panel->box.y }))
            return TRUE;
    return FALSE;
}

static gboolean has_focus(const RvScene *scene, RvBox field)
{
    for (const RvMark *mark = rv_state_get_marks(scene->state); rv_mark_exists(mark); mark++)
        if (rv_box_meets(mark->caret, field))
            return TRUE;
    int y = rv_box_centre(field).y;
    gboolean has_ring = FALSE;
    for (int x = field.x - RV_BORDER + 1; x < field.x; x++)
        has_ring |= rv_scene_is_accented(scene, (RvFramePoint){ x, y });
    return has_ring && !rv_scene_is_accented(scene, (RvFramePoint){ field.x + 1, y }) &&
           !rv_scene_is_accented(scene, (RvFramePoint){ field.x - 2 * RV_BORDER, y });
}

static void take_control(RvScene *scene, RvRole role, RvBox box)
{
    /* A ring on a button only says that it is the default one. */
    gboolean focused =
        (role == RV_ROLE_TEXT_FIELD || role == RV_ROLE_DROP_DOWN) && has_focus(scene, box);
    rv_scene_take(scene, role, rv_box_grow(box, 1, 1))->focused = focused;
}

static void find_small_control(RvScene *scene, RvBox box, RvContents contents)
{
    if (contents.texts == 0 && contents.icons > 0)
        take_control(scene, RV_ROLE_ICON, box);
    else if (contents.texts > 0)
        take_control(
            scene, is_centred(scene, box, contents.box) ? RV_ROLE_BUTTON : RV_ROLE_TEXT_FIELD, box);
}

static void find_bordered_control(RvScene *scene, const RvPanel *panel, RvContents contents)
{
    RvBox box = panel->box;
    RvBox whole = box;
    gboolean is_raised = abs(panel->slope) >= RAISED;
    if (!rv_box_is_empty(arrow_at_end(scene, panel)))
        take_control(scene, RV_ROLE_DROP_DOWN, box);
    else if (!is_raised && contents.icons <= contents.texts + (box.width > 2 * box.height) &&
             attach_buttons(scene, &whole))
        take_control(scene, RV_ROLE_DROP_DOWN, whole);
    else if (whole.width > box.width)
        take_control(scene, RV_ROLE_TEXT_FIELD, whole);
    else if (box.width < WIDEST_ICON * box.height)
        find_small_control(scene, box, contents);
    else if (is_raised || is_caption(scene, box, contents))
        take_control(scene, RV_ROLE_BUTTON, box);
    else if (contents.lines <= 1)
        take_control(scene, RV_ROLE_TEXT_FIELD, box);
}

static void find_control(RvScene *scene, const RvPanel *panel)
{
    RvBox box = panel->box;
    RvContents contents = rv_scene_look_in(scene, box);
    if (contents.texts > 2 || contents.icons > 3 || holds_element(scene, box))
        return;
    if (has_border(scene, box))
        find_bordered_control(scene, panel, contents);
    else if (contents.texts == 1 && is_centred(scene, box, contents.text_box) &&
             box.width < MIN(3 * contents.box.width, WIDEST_BORDERLESS * scene->unit))
        take_control(scene, RV_ROLE_BUTTON, box);
}

void rv_scene_find_controls(RvScene *scene)
{
    /* Wide ones first, since a field takes the small buttons at its end. */
    for (int is_small = 0; is_small < 2; is_small++)
        RV_EACH(const RvPanel, panel, scene->panels)
            if (!panel->taken && panel->box.height >= LOWEST * scene->unit &&
                panel->box.height <= TALLEST * scene->unit && panel->box.width >= scene->unit &&
                is_small == (panel->box.width < WIDEST_ICON * panel->box.height))
                find_control(scene, panel);
}
