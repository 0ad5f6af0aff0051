/* panes.c: a tall panel of paper that holds no control is a list, or a field of several lines. */
#include "vision/elements/scene.h"

#include <stdlib.h>

/* In text heights. */
enum { LEAST_HEIGHT = 4, LEAST_WIDTH = 4, WIDEST_MARGIN = 4 };
enum { WHITE = 253, DARK_PAPER = 48 }; /* brightness; a window's own colour lies between */

static gboolean meets_element(const RvScene *scene, RvBox box)
{
    RV_EACH(const RvElement, element, scene->elements)
        if (element->role != RV_ROLE_SCROLL_BAR &&
            (rv_box_lies_in(element->box, box) || rv_box_lies_in(box, element->box)))
            return TRUE;
    return FALSE;
}

/* A highlighted line cuts a list in up to three panels. */
static RvBox whole_pane(const RvScene *scene, RvBox box, gboolean *has_highlight)
{
    RV_EACH(const RvPanel, panel, scene->panels) {
        if (panel->taken || abs(panel->box.x - box.x) > RV_BORDER ||
            abs(panel->box.width - box.width) > 2 * RV_BORDER || panel->box.y < box.y ||
            panel->box.y > rv_box_bottom(box) + 1)
            continue;
        box = rv_box_union(box, panel->box);
        *has_highlight |=
            panel->box.height <= LEAST_HEIGHT * scene->unit &&
            rv_scene_is_accented(
                scene, (RvFramePoint){ rv_box_right(panel->box) - 2, rv_box_centre(panel->box).y });
    }
    return box;
}

static void find_pane(RvScene *scene, const RvPanel *top)
{
    gboolean has_highlight = FALSE;
    RvBox box = whole_pane(scene, top->box, &has_highlight);
    int paper = rv_edges_paper(scene->edges, box);
    RvContents contents = rv_scene_look_in(scene, box);
    gboolean is_page = box.width >= scene->edges->width - 2 * scene->unit;
    if (box.height < LEAST_HEIGHT * scene->unit || is_page || meets_element(scene, box))
        return;
    if (contents.texts > 0 && (contents.texts > contents.lines + 1 ||
                               contents.box.x - box.x > WIDEST_MARGIN * scene->unit ||
                               contents.box.y - box.y > 2 * scene->unit))
        return;
    gboolean is_paper = paper >= WHITE || paper <= DARK_PAPER;
    gboolean is_tight =
        contents.box.x - box.x < scene->unit && contents.box.y - box.y < scene->unit;
    if (has_highlight ? contents.lines >= 2 : is_paper && is_tight && contents.lines >= 4)
        rv_scene_add(scene, RV_ROLE_TABLE, box, "");
    else if (is_paper && !has_highlight && (contents.texts == 0 ? contents.icons <= 1 : is_tight))
        rv_scene_take(scene, RV_ROLE_TEXT_FIELD, box);
}

void rv_scene_find_panes(RvScene *scene)
{
    RV_EACH(const RvPanel, panel, scene->panels)
        if (!panel->taken && panel->box.width >= LEAST_WIDTH * scene->unit &&
            panel->box.height >= scene->unit)
            find_pane(scene, panel);
}
