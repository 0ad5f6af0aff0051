#include "support/looks.h"

#define THEME(font, window, paper, ink, border)                                                    \
    {                                                                                              \
        font, window, paper, ink, 0x909090, border, 0x3070c8                                       \
    }

const Look GTK_LIGHT = { THEME("DejaVu Sans 13px", 0xf6f5f4, 0xffffff, 0x2e3436, 0xcdc7c2),
                         .side = 16,
                         .corner = 3,
                         .rim = 0xbfb8b1,
                         .fill = 0xffffff,
                         .accent = 0x3584e4,
                         .tick = 0xffffff };
const Look GTK_DARK = { THEME("DejaVu Sans 13px", 0x353535, 0x2d2d2d, 0xeeeeec, 0x1b1b1b),
                        .side = 16,
                        .corner = 3,
                        .rim = 0x070707,
                        .fill = 0x383838,
                        .accent = 0x15539e,
                        .tick = 0xffffff };
const Look FUSION_LIGHT = { THEME("DejaVu Sans 12px", 0xefefef, 0xffffff, 0x000000, 0xababab),
                            .side = 14,
                            .corner = 0,
                            .rim = 0xbcbcbc,
                            .fill = 0xffffff,
                            .accent = 0xffffff,
                            .tick = 0x202020 };
const Look FUSION_DARK = { THEME("DejaVu Sans 12px", 0x353535, 0x232323, 0xffffff, 0x262626),
                           .side = 14,
                           .corner = 0,
                           .rim = 0x2a2a2a,
                           .fill = 0x232323,
                           .accent = 0x232323,
                           .tick = 0xd0d0d0 };
const Look CHROMIUM_LIGHT = { THEME("Liberation Sans 13px", 0xffffff, 0xffffff, 0x000000, 0x767676),
                              .side = 13,
                              .corner = 2,
                              .rim = 0x767676,
                              .fill = 0xffffff,
                              .accent = 0x0075ff,
                              .tick = 0xffffff };
const Look CHROMIUM_DARK = { THEME("Liberation Sans 13px", 0x121212, 0x3b3b3b, 0xffffff, 0x858585),
                             .side = 13,
                             .corner = 2,
                             .rim = 0x858585,
                             .fill = 0x3b3b3b,
                             .accent = 0x99c8ff,
                             .tick = 0x3b3b3b };
const Look WINDOWS_CLASSIC = { THEME("Liberation Sans 11px", 0xd4d0c8, 0xffffff, 0x000000,
                                     0x808080),
                               .side = 13,
                               .corner = 0,
                               .rim = 0x808080,
                               .fill = 0xffffff,
                               .accent = 0xffffff,
                               .tick = 0x000000,
                               .is_sunken = TRUE };
const Look WINDOWS_10 = { THEME("Liberation Sans 12px", 0xf0f0f0, 0xffffff, 0x000000, 0x7a7a7a),
                          .side = 13,
                          .corner = 0,
                          .rim = 0x333333,
                          .fill = 0xffffff,
                          .accent = 0xffffff,
                          .tick = 0x333333 };

static void trace_rounded(cairo_t *cairo, RvBox box, double radius)
{
    for (int corner = 0; corner < 4; corner++)
        cairo_arc(cairo, corner % 3 == 0 ? rv_box_right(box) - radius : box.x + radius,
                  corner < 2 ? rv_box_bottom(box) - radius : box.y + radius, radius,
                  corner * G_PI_2, (corner + 1) * G_PI_2);
}

static void fill_rounded(Painter *painter, RvBox box, double radius, guint colour)
{
    painter_dip(painter, colour);
    trace_rounded(painter->cairo, box, MIN(radius, box.width / 2.0));
    cairo_fill(painter->cairo);
}

/* Shadow above and on the left, light below and on the right. */
static void fill_bevel(Painter *painter, RvBox box, double radius, guint shadow, guint light)
{
    fill_rounded(painter, box, radius, light);
    cairo_save(painter->cairo);
    cairo_move_to(painter->cairo, box.x, box.y);
    cairo_rel_line_to(painter->cairo, box.width, 0);
    cairo_rel_line_to(painter->cairo, -box.width, box.height);
    cairo_clip(painter->cairo);
    fill_rounded(painter, box, radius, shadow);
    cairo_restore(painter->cairo);
}

static void stroke_tick(Painter *painter, RvBox box, guint colour)
{
    painter_dip(painter, colour);
    cairo_set_line_width(painter->cairo, 0.14 * box.width);
    cairo_move_to(painter->cairo, box.x + 0.25 * box.width, box.y + 0.5 * box.height);
    cairo_line_to(painter->cairo, box.x + 0.42 * box.width, box.y + 0.68 * box.height);
    cairo_line_to(painter->cairo, box.x + 0.76 * box.width, box.y + 0.28 * box.height);
    cairo_stroke(painter->cairo);
}

RvBox paint_toggle(Painter *painter, const Look *look, int x, int y, gboolean is_radio,
                   gboolean checked)
{
    RvBox box = { x, y + (CONTROL_HEIGHT - look->side) / 2, look->side, look->side };
    double radius = is_radio ? look->side : look->corner;
    guint fill = checked ? look->accent : look->fill;
    RvBox inside = rv_box_grow(box, -1, -1);
    if (look->is_sunken) {
        fill_bevel(painter, box, radius, look->rim, look->fill);
        fill_bevel(painter, inside, radius, 0x404040, look->theme.window);
        inside = rv_box_grow(inside, -1, -1);
    } else {
        fill_rounded(painter, box, radius, fill == look->fill ? look->rim : fill);
    }
    fill_rounded(painter, inside, MAX(0, radius - 1), fill);
    int margin = look->side / 3;
    if (checked && is_radio)
        fill_rounded(painter, rv_box_grow(box, -margin, -margin), radius, look->tick);
    else if (checked)
        stroke_tick(painter, box, look->tick);
    return box;
}
