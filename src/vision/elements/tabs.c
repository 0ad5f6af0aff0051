/* tabs.c: a row of tabs is known by its selected one, which is underlined in colour or opens into
 * its page. */
#include "vision/elements/scene.h"

#include <stdlib.h>

/* In text heights. */
enum { TALLEST_TAB = 4, WIDEST_TAB = 25, WIDEST_GAP = 6, WIDEST_PADDING = 4 };
enum { THINNEST_STRIPE = 2, THICKEST_STRIPE = 8 }; /* pixels */

static RvBox accented_run(const RvScene *scene, RvFramePoint point)
{
    RvBox run = { point.x, point.y, 1, 1 };
    for (; rv_scene_is_accented(scene, (RvFramePoint){ run.x - 1, point.y }); run.x--)
        run.width++;
    for (; rv_scene_is_accented(scene, (RvFramePoint){ point.x, run.y - 1 }); run.y--)
        run.height++;
    while (rv_scene_is_accented(scene, (RvFramePoint){ rv_box_right(run), point.y }))
        run.width++;
    while (rv_scene_is_accented(scene, (RvFramePoint){ point.x, rv_box_bottom(run) }))
        run.height++;
    return run;
}

/* The first stripe of colour under the text, or on its right; empty if there is none. */
static RvBox stripe_by(const RvScene *scene, RvBox text, gboolean on_right)
{
    RvFramePoint at = rv_box_centre(text);
    for (int step = 0; step < (on_right ? WIDEST_PADDING : 2) * scene->unit; step++) {
        at = on_right ? (RvFramePoint){ rv_box_right(text) + step, at.y }
                      : (RvFramePoint){ at.x, rv_box_bottom(text) + step };
        if (!rv_scene_is_accented(scene, at))
            continue;
        RvBox run = accented_run(scene, at);
        /* Selected text is thin between two letters, but not along its edge. */
        RvBox edge = accented_run(scene, on_right ? (RvFramePoint){ at.x, run.y }
                                                  : (RvFramePoint){ run.x, at.y });
        if ((on_right ? edge.width : edge.height) > THICKEST_STRIPE)
            break;
        int thickness = on_right ? run.width : run.height;
        int excess = on_right ? run.height - text.height : run.width - text.width;
        /* A focused field's ring is coloured too, but goes all the way round. */
        RvFramePoint corner = on_right ? (RvFramePoint){ run.x - RV_BORDER, run.y }
                                       : (RvFramePoint){ run.x - 1, run.y - RV_BORDER };
        if (thickness > THINNEST_STRIPE && thickness <= THICKEST_STRIPE && excess > RV_BORDER &&
            excess < 2 * WIDEST_PADDING * scene->unit && !rv_scene_is_accented(scene, corner))
            return run;
        break;
    }
    return (RvBox){ 0 };
}

/* Past the focus rectangle that may hug the text. */
static const RvPanel *strip_of(const RvScene *scene, RvBox text)
{
    const RvPanel *panel = rv_scene_panel_around(scene, text);
    gboolean hugs = panel && panel->box.width < text.width + scene->unit;
    return hugs ? rv_scene_panel_around(scene, rv_box_grow(panel->box, 1, 1)) : panel;
}

static void find_striped(RvScene *scene, const RvPiece *selected, gboolean is_column)
{
    RvBox stripe = stripe_by(scene, selected->box, is_column);
    if (rv_box_is_empty(stripe))
        return;
    RvBox tab = rv_box_union(stripe, selected->box);
    const RvPanel *strip = strip_of(scene, selected->box);
    RvBox row = tab;
    rv_scene_take(scene, RV_ROLE_TAB, tab)->selected = TRUE;
    for (gboolean has_grown = TRUE; has_grown;) {
        has_grown = FALSE;
        RV_EACH(const RvPiece, piece, scene->pieces) {
            gboolean is_in_line = is_column ? rv_box_overlap_x(piece->box, selected->box) > 0
                                            : rv_box_shares_line(piece->box, selected->box);
            int gap = -MIN(rv_box_overlap_x(piece->box, row), rv_box_overlap_y(piece->box, row));
            if (piece->taken || !piece->text || !is_in_line || gap > WIDEST_GAP * scene->unit ||
                abs(piece->background - selected->background) > RV_EDGE_JUMP / 2 ||
                strip_of(scene, piece->box) != strip)
                continue;
            const RvPiece *icon = rv_scene_previous(scene, piece->box, scene->unit);
            rv_scene_take(scene, RV_ROLE_TAB,
                          icon ? rv_box_union(icon->box, piece->box) : piece->box);
            row = rv_box_union(row, piece->box);
            has_grown = TRUE;
        }
    }
}

static gboolean is_tab_sized(const RvScene *scene, RvBox box)
{
    RvContents contents = rv_scene_look_in(scene, box);
    return box.height > scene->unit && box.height <= TALLEST_TAB * scene->unit &&
           contents.lines == 1 && contents.texts <= 2 &&
           box.width - contents.box.width < 2 * WIDEST_PADDING * scene->unit;
}

static gboolean differ(const RvScene *scene, int x, int y, int dx, int dy)
{
    return abs(rv_scene_grey(scene, x, y) - rv_scene_grey(scene, x + dx, y + dy)) >
           RV_EDGE_JUMP / 2;
}

static gboolean is_side(const RvScene *scene, int x, int way, RvBox closed)
{
    int rows = 0;
    for (int y = closed.y; y < rv_box_bottom(closed); y++)
        rows += differ(scene, x, y, way, 0);
    return 5 * rows > 4 * closed.height;
}

/* The tab beside `closed` that is walled on three sides and open to the page; or empty. `way` is 1
 * for the right and -1 for the left; `page` is 1 if the page is below and -1 if it is above. */
static RvBox open_tab_beside(const RvScene *scene, RvBox closed, int way, int page)
{
    int near = way > 0 ? rv_box_right(closed) + 2 * RV_BORDER : closed.x - 2 * RV_BORDER;
    int far = near;
    while (abs(far - near) < WIDEST_TAB * scene->unit && !is_side(scene, far, way, closed))
        far += way;
    RvBox open = { MIN(near - way * RV_BORDER, far), closed.y, abs(far - near) + RV_BORDER,
                   closed.height };
    int foot = page > 0 ? rv_box_bottom(closed) : closed.y - 1;
    int head = page > 0 ? closed.y + 1 : rv_box_bottom(closed) - 2;
    int x = rv_box_centre(open).x;
    gboolean has_head = FALSE;
    gboolean has_foot = FALSE;
    for (int step = 0; step < 2 * RV_BORDER; step++)
        has_head |= differ(scene, x, head - page * step, 0, -page);
    for (int step = -1; step <= 0; step++)
        has_foot |= differ(scene, x, foot + page * step, 0, page);
    /* A pane's side goes on past the tab's head. */
    gboolean side_ends = !differ(scene, far, head - page * 3 * RV_BORDER, way, 0) ||
                         !differ(scene, far, head - page * 2 * RV_BORDER, way, 0);
    /* The line under the closed tab stops here; a faint button's goes on. */
    gboolean breaks_line = differ(scene, x, foot, rv_box_centre(closed).x - x, 0);
    return is_side(scene, far, way, closed) && breaks_line && has_head && !has_foot && side_ends &&
                   is_tab_sized(scene, open)
               ? open
               : (RvBox){ 0 };
}

static void find_boxed(RvScene *scene, const RvPanel *closed)
{
    if (!is_tab_sized(scene, closed->box))
        return;
    RvBox row = { 0 };
    for (int i = 0; i < 4 && rv_box_is_empty(row); i++)
        row = open_tab_beside(scene, closed->box, i % 2 ? 1 : -1, i < 2 ? 1 : -1);
    if (rv_box_is_empty(row))
        return;
    rv_scene_take(scene, RV_ROLE_TAB, row)->selected = TRUE;
    for (int width = 0; width != row.width;) {
        width = row.width;
        RV_EACH(const RvPanel, panel, scene->panels) {
            if (panel->taken || abs(panel->box.y - closed->box.y) > 1 ||
                rv_box_overlap_x(panel->box, row) < -3 * RV_BORDER ||
                !is_tab_sized(scene, panel->box))
                continue;
            rv_scene_take(scene, RV_ROLE_TAB, panel->box);
            row = rv_box_union(row, panel->box);
        }
    }
}

void rv_scene_find_tabs(RvScene *scene)
{
    RV_EACH(const RvPiece, piece, scene->pieces)
        for (int is_column = 0; is_column < 2 && piece->text && !piece->taken; is_column++)
            find_striped(scene, piece, is_column);
    RV_EACH(const RvPanel, panel, scene->panels)
        if (!panel->taken)
            find_boxed(scene, panel);
}
