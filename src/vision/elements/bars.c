/* bars.c: scroll bars. A bar is a thin, blank thumb in a trough of another shade. */
#include "vision/elements/scene.h"

#include <stdlib.h>

/* In text heights. */
static const double THICKEST = 1.6;
enum { SHORTEST = 5 };
enum { THUMB_SHADE = 8 }; /* the least by which a thumb differs from its trough */

/* Lets one rule serve both directions. */
static RvBox upright(RvBox box, gboolean lies_flat)
{
    return lies_flat ? (RvBox){ box.y, box.x, box.height, box.width } : box;
}

/* Its trough may be the colour of the page. A stripe under a tab is thinner. */
static gboolean is_lone_thumb(const RvScene *scene, const RvPanel *panel, gboolean lies_flat)
{
    RvBox room = rv_box_grow(panel->box, 2, 2);
    return upright(panel->box, lies_flat).width > RV_BORDER + 1 &&
           upright(panel->box, lies_flat).width <= scene->unit &&
           !rv_scene_is_accented(scene, rv_box_centre(panel->box)) &&
           abs(rv_edges_background(scene->edges, room) - panel->fill) > 2 * RV_EDGE_JUMP;
}

static void find_bar(RvScene *scene, const RvPanel *seed)
{
    gboolean lies_flat = seed->box.width > seed->box.height;
    RvBox bar = upright(seed->box, lies_flat);
    double thickest = THICKEST * scene->unit;
    if (bar.width > thickest || bar.height < 2 * bar.width || bar.height < 2 * scene->unit)
        return;
    gboolean has_two_shades = is_lone_thumb(scene, seed, lies_flat);
    for (int length = 0; length != bar.height;) {
        length = bar.height;
        RV_EACH(const RvPanel, panel, scene->panels) {
            RvBox part = upright(panel->box, lies_flat);
            if (panel->taken || part.width > thickest || rv_box_overlap_y(part, bar) < -RV_BORDER ||
                abs(rv_box_centre(part).x - rv_box_centre(bar).x) > 2)
                continue;
            bar = rv_box_union(bar, part);
            has_two_shades |= abs(panel->fill - seed->fill) >= THUMB_SHADE;
        }
    }
    RvBox box = upright(bar, lies_flat);
    if (has_two_shades && bar.height >= SHORTEST * scene->unit &&
        rv_scene_look_in(scene, box).texts == 0)
        rv_scene_take(scene, RV_ROLE_SCROLL_BAR, box);
}

void rv_scene_find_scroll_bars(RvScene *scene)
{
    RV_EACH(const RvPanel, panel, scene->panels)
        if (!panel->taken)
            find_bar(scene, panel);
}
