/* loose.c: what no box explains: the flat buttons of a toolbar, links, labels and icons. */
#include "vision/elements/scene.h"

#include <stdlib.h>

enum { TOOL_GAP = 3, WIDEST_MENU_NAME = 10 }; /* text heights */
enum { TOOLBAR_DROP = 4 }; /* text heights from a menu bar down to its toolbar's middle */

/* The row under a menu bar, as far as that bar's window goes. */
static gboolean is_in_toolbar(const RvScene *scene, RvBox box)
{
    RV_EACH(const RvElement, item, scene->elements) {
        int drop = rv_box_centre(box).y - rv_box_bottom(item->box);
        if (item->role == RV_ROLE_MENU_ITEM && item->box.width < WIDEST_MENU_NAME * scene->unit &&
            drop > scene->unit / 2 && drop < TOOLBAR_DROP * scene->unit &&
            box.x > item->box.x - scene->unit)
            return TRUE;
    }
    return FALSE;
}

/* Flat buttons stand in a row, each an icon and its caption. */
static gboolean is_among_tools(const RvScene *scene, RvBox tool)
{
    RV_EACH(const RvElement, each, scene->elements)
        if (each->role == RV_ROLE_BUTTON && rv_box_shares_line(each->box, tool) &&
            -rv_box_overlap_x(each->box, tool) < TOOL_GAP * scene->unit)
            return TRUE;
    const RvPiece *icon = rv_scene_next(scene, tool, TOOL_GAP * scene->unit);
    const RvPiece *caption =
        icon && !icon->text ? rv_scene_next(scene, icon->box, scene->unit) : NULL;
    return caption && caption->text;
}

static gboolean is_icon_sized(const RvScene *scene, RvBox box)
{
    return MIN(box.width, box.height) >= RV_BORDER && 4 * box.width >= 3 * scene->unit;
}

static void take_text(RvScene *scene, const RvPiece *piece)
{
    const RvPiece *icon = rv_scene_previous(scene, piece->box, scene->unit);
    RvBox with_icon = icon && !icon->text ? rv_box_union(icon->box, piece->box) : piece->box;
    if (piece->is_link_like)
        rv_scene_take(scene, RV_ROLE_LINK, with_icon);
    else if ((is_in_toolbar(scene, piece->box) ||
              (with_icon.x < piece->box.x && is_among_tools(scene, with_icon))) &&
             !g_str_has_suffix(piece->text, ":"))
        rv_scene_take(scene, RV_ROLE_BUTTON, with_icon);
    else
        rv_scene_take(scene, RV_ROLE_LABEL, piece->box);
}

void rv_scene_find_loose(RvScene *scene)
{
    RV_EACH(const RvPiece, piece, scene->pieces)
        if (!piece->taken && piece->text)
            take_text(scene, piece);
    RV_EACH(const RvPiece, piece, scene->pieces)
        if (!piece->taken && is_icon_sized(scene, piece->box))
            rv_scene_take(scene, RV_ROLE_ICON, piece->box);
}
