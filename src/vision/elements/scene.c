#include "vision/elements/scene.h"

#include <stdlib.h>

enum { ACCENT_CHROMA = 50 }; /* between the strongest and the weakest of red, green and blue */

/* Of the usual contrast. Themes grey text to between a third and a half. */
static const double GREYED = 0.55;

RvContents rv_scene_look_in(const RvScene *scene, RvBox box)
{
    RvContents contents = { 0 };
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(RvBox));
    RV_EACH(RvPiece, piece, scene->pieces) {
        if (piece->taken || !rv_box_lies_in(piece->box, box))
            continue;
        contents.box = rv_box_union(contents.box, piece->box);
        contents.icons += !piece->text;
        if (!piece->text)
            continue;
        contents.texts++;
        RvBox line = { box.x, rv_box_centre(piece->box).y, box.width, 1 };
        if (!rv_box_meets_any(piece->box, lines))
            g_array_append_val(lines, line);
        contents.text_box = rv_box_union(contents.text_box, piece->box);
    }
    contents.lines = (int)lines->len;
    return contents;
}

RvElement *rv_scene_add(RvScene *scene, RvRole role, RvBox box, const char *text)
{
    box = rv_box_intersect(box, rv_frame_bounds(rv_state_get_frame(scene->state)));
    RvElement element = { role, box, g_strdup(text) };
    g_array_append_val(scene->elements, element);
    return &g_array_index(scene->elements, RvElement, scene->elements->len - 1);
}

static int by_line(gconstpointer a, gconstpointer b)
{
    RvBox first = (*(const RvPiece *const *)a)->box;
    RvBox second = (*(const RvPiece *const *)b)->box;
    return rv_box_shares_line(first, second) ? first.x - second.x : first.y - second.y;
}

RvElement *rv_scene_take(RvScene *scene, RvRole role, RvBox box)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    RV_EACH(RvPiece, piece, scene->pieces) {
        if (piece->taken || !rv_box_lies_in(piece->box, box))
            continue;
        piece->taken = TRUE;
        if (piece->text)
            g_ptr_array_add(texts, piece);
    }
    RV_EACH(RvPanel, panel, scene->panels)
        panel->taken |= rv_box_lies_in(panel->box, box);

    g_ptr_array_sort(texts, by_line);
    g_autoptr(GString) words = g_string_new(NULL);
    gboolean is_greyed = texts->len > 0;
    for (guint i = 0; i < texts->len; i++) {
        const RvPiece *piece = g_ptr_array_index(texts, i);
        g_string_append_printf(words, "%s%s", i > 0 ? " " : "", piece->text);
        is_greyed &= abs(piece->contrast) < GREYED * scene->usual_contrast &&
                     !rv_scene_is_accented(scene, (RvFramePoint){ piece->box.x - 1, piece->box.y });
    }
    RvElement *element = rv_scene_add(scene, role, box, words->str);
    /* These are often grey or coloured by design. */
    element->disabled = is_greyed && role != RV_ROLE_LINK && role != RV_ROLE_HEADER &&
                        role != RV_ROLE_CELL && role != RV_ROLE_LABEL;
    return element;
}

static RvPiece *neighbour(const RvScene *scene, RvBox box, int reach, int way)
{
    RvPiece *nearest = NULL;
    RV_EACH(RvPiece, piece, scene->pieces) {
        int gap = way > 0 ? piece->box.x - rv_box_right(box) : box.x - rv_box_right(piece->box);
        if (!piece->taken && gap >= 0 && gap <= reach && rv_box_shares_line(piece->box, box)) {
            nearest = piece;
            reach = gap;
        }
    }
    return nearest;
}

RvPiece *rv_scene_next(const RvScene *scene, RvBox box, int reach)
{
    return neighbour(scene, box, reach, 1);
}

RvPiece *rv_scene_previous(const RvScene *scene, RvBox box, int reach)
{
    return neighbour(scene, box, reach, -1);
}

RvPanel *rv_scene_panel_around(const RvScene *scene, RvBox box)
{
    RvPanel *smallest = NULL;
    RV_EACH(RvPanel, panel, scene->panels)
        if (rv_box_lies_in(box, panel->box) && !rv_box_lies_in(panel->box, box) &&
            (!smallest ||
             panel->box.width * panel->box.height < smallest->box.width * smallest->box.height))
            smallest = panel;
    return smallest;
}

int rv_scene_grey(const RvScene *scene, int x, int y)
{
    return rv_edges_smooth(scene->edges, CLAMP(x, 0, scene->edges->width - 1),
                           CLAMP(y, 0, scene->edges->height - 1));
}

gboolean rv_scene_is_accented(const RvScene *scene, RvFramePoint point)
{
    const RvFrame *frame = rv_state_get_frame(scene->state);
    if (!rv_box_contains(rv_frame_bounds(frame), point))
        return FALSE;
    const guint8 *bgr = rv_frame_get_row(frame, point.y) + point.x * RV_PIXEL_BYTES;
    return MAX(bgr[0], MAX(bgr[1], bgr[2])) - MIN(bgr[0], MIN(bgr[1], bgr[2])) >= ACCENT_CHROMA;
}
