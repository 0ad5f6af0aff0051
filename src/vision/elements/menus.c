/* menus.c: menu bars, and the menus that drop from them or pop up. */
#include "vision/elements/scene.h"

#include <stdlib.h>

/* In text heights. */
enum { WIDEST_GAP = 3, LEAST_MENU_WIDTH = 5, WIDEST_MENU = 45 };

static gboolean names_a_menu(const RvPiece *piece)
{
    g_autofree char *folded = rv_text_fold(piece->text ? piece->text : "");
    return g_strv_contains((const char *[]){ "file", "fichier", "edit", "edition", "view",
                                             "affichage", "tools", "outils", "help", "aide", NULL },
                           folded);
}

static gboolean is_bare_text(const RvScene *scene, const RvPiece *piece)
{
    if (!piece || !piece->text)
        return FALSE;
    const RvPanel *panel = rv_scene_panel_around(scene, piece->box);
    /* An open menu's name is highlighted. */
    return !panel || panel->box.width > piece->box.width + 2 * LEAST_MENU_WIDTH * scene->unit ||
           rv_scene_is_accented(scene, (RvFramePoint){ panel->box.x + 1, panel->box.y + 1 });
}

/* Plain words in a row, one of them a usual menu's name, that start at a window's left side. */
static void find_bar(RvScene *scene, const RvPiece *known)
{
    int reach = WIDEST_GAP * scene->unit;
    const RvPiece *first = known;
    for (const RvPiece *each = known; is_bare_text(scene, each);
         each = rv_scene_previous(scene, each->box, reach))
        first = each;
    int count = 0;
    int named = 0;
    for (const RvPiece *each = first; is_bare_text(scene, each);
         each = rv_scene_next(scene, each->box, reach)) {
        count++;
        named += names_a_menu(each);
    }
    RvBox before = rv_box_shift(first->box, -first->box.width - 2 * scene->unit, 0);
    gboolean starts_window =
        before.x + before.width <= 0 || rv_edges_part(scene->edges, before, first->box);
    if (named < 2 && (count < 3 || !starts_window))
        return;
    for (const RvPiece *each = first; count-- > 0 && each;
         each = rv_scene_next(scene, each->box, reach))
        rv_scene_take(scene, RV_ROLE_MENU_ITEM, each->box);
}

/* Separators and the highlight cut a menu into panels of one width. */
static RvBox stack_from(const RvScene *scene, RvBox box)
{
    RV_EACH(const RvPanel, panel, scene->panels)
        if (abs(panel->box.x - box.x) <= 1 && abs(panel->box.width - box.width) <= 2 &&
            abs(panel->box.y - rv_box_bottom(box)) <= RV_BORDER)
            box = rv_box_union(box, panel->box);
    return box;
}

static gboolean hangs_from_bar(const RvScene *scene, RvBox box)
{
    RV_EACH(RvElement, item, scene->elements) {
        int indent = item->box.x - box.x;
        int drop = box.y - rv_box_bottom(item->box);
        RvFramePoint beside = { item->box.x - 2, item->box.y };
        RvFramePoint under = { rv_box_centre(item->box).x, box.y - RV_BORDER + 1 };
        if (item->role == RV_ROLE_MENU_ITEM && indent >= 0 && indent <= scene->unit && drop >= 0 &&
            drop <= scene->unit &&
            (rv_scene_is_accented(scene, beside) || rv_scene_is_accented(scene, under))) {
            item->selected = TRUE;
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean ends_in_shortcuts(const RvScene *scene, RvBox box)
{
    int shortcuts = 0;
    RV_EACH(const RvPiece, piece, scene->pieces)
        shortcuts += piece->text && rv_box_lies_in(piece->box, box) &&
                     rv_box_right(box) - rv_box_right(piece->box) < 2 * WIDEST_GAP * scene->unit &&
                     g_regex_match_simple("^(Ctr|(Alt|Shift|Maj) ?\\+)", piece->text, 0, 0);
    return shortcuts >= 2;
}

static void take_items(RvScene *scene, RvBox menu)
{
    RV_EACH(const RvPiece, piece, scene->pieces) {
        if (piece->taken || !piece->text || !rv_box_lies_in(piece->box, menu))
            continue;
        RvBox line = { menu.x, piece->box.y, menu.width, piece->box.height };
        RvElement *item = rv_scene_take(scene, RV_ROLE_MENU_ITEM, rv_box_grow(line, 0, RV_BORDER));
        /* Without its shortcut. */
        g_free(item->text);
        item->text = g_strdup(piece->text);
        item->selected = rv_scene_is_accented(scene, (RvFramePoint){ menu.x + 2, line.y });
    }
    RV_EACH(RvPiece, piece, scene->pieces)
        piece->taken |= rv_box_lies_in(piece->box, menu);
    RV_EACH(RvPanel, panel, scene->panels)
        panel->taken |= rv_box_lies_in(panel->box, menu);
}

void rv_scene_find_menus(RvScene *scene)
{
    RV_EACH(const RvPiece, piece, scene->pieces)
        if (!piece->taken && !piece->is_link_like && names_a_menu(piece))
            find_bar(scene, piece);
    RV_EACH(const RvPanel, panel, scene->panels) {
        if (panel->taken || panel->box.width < LEAST_MENU_WIDTH * scene->unit ||
            panel->box.width > WIDEST_MENU * scene->unit || panel->box.height < scene->unit)
            continue;
        RvBox menu = stack_from(scene, panel->box);
        if (hangs_from_bar(scene, menu) || ends_in_shortcuts(scene, menu))
            take_items(scene, menu);
    }
}
