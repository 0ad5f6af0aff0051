#include "support/decor.h"

static const struct {
    int bar, button, cross; /* the bar's height, a button's width, the side of its sign */
} sizes[DECOR_COUNT] = { { 20, 18, 8 }, { 30, 45, 10 }, { 46, 36, 8 } };

Painter paint_desktop(const Theme *theme, double scale)
{
    RvBox all = { 0, 0, 900, 600 };
    Painter painter = painter_begin(theme, (int)(all.width * scale), (int)(all.height * scale));
    cairo_scale(painter.cairo, scale, scale);
    paint_block(&painter, all, 0x3b5568);
    return painter;
}

static void paint_signs(Painter *painter, Decor decor, RvBox bar, guint ink)
{
    int side = sizes[decor].cross;
    int pitch = sizes[decor].button;
    RvBox sign = { rv_box_right(bar) - (pitch + side) / 2 - 2, bar.y + (bar.height - side) / 2,
                   side, side };
    paint_block(painter, (RvBox){ sign.x - 2 * pitch, rv_box_bottom(sign) - 2, side, 2 }, ink);
    cairo_t *cairo = painter->cairo;
    cairo_set_line_width(cairo, decor == DECOR_WINDOWS ? 1 : 2);
    cairo_rectangle(cairo, sign.x - pitch + 0.5, sign.y + 0.5, side - 1, side - 1);
    cairo_move_to(cairo, sign.x, sign.y);
    cairo_rel_line_to(cairo, side, side);
    cairo_move_to(cairo, sign.x + side, sign.y);
    cairo_rel_line_to(cairo, -side, side);
    cairo_stroke(cairo);
}

/* A group that is never painted measures the text without showing it. */
static int centred_x(Painter *painter, RvBox bar, const char *text)
{
    cairo_push_group(painter->cairo);
    int width = paint_label(painter, 0, 0, text).width;
    cairo_pattern_destroy(cairo_pop_group(painter->cairo));
    return bar.x + (bar.width - width) / 2;
}

RvBox paint_window(Painter *painter, Decor decor, RvBox box, const char *title, gboolean active)
{
    const Theme *theme = painter->theme;
    paint_panel(painter, box, theme->window);
    RvBox bar = { box.x + 1, box.y + 1, box.width - 2, sizes[decor].bar };
    int y = bar.y + (bar.height - CONTROL_HEIGHT) / 2;
    guint ink = active ? theme->ink : theme->border;
    if (decor == DECOR_OPENBOX) {
        for (int row = 0; row < bar.height; row++)
            paint_block(painter, (RvBox){ bar.x, bar.y + row, bar.width, bar.height - row },
                        (active ? 0x88a8d8 : 0xe0e0e0) - 0x020202 * row);
        ink = active ? 0xffffff : 0x505050;
        int x = centred_x(painter, bar, title) - sizes[decor].button;
        if (active)
            paint_text(painter, x + 1, y + 1, title, 0x506890);
        paint_text(painter, x, y, title, ink);
    } else if (decor == DECOR_WINDOWS) {
        paint_block(painter, bar, theme->paper);
        paint_icon(painter, bar.x + 8, y, ICON_FOLDER);
        paint_text(painter, bar.x + 32, y, title, ink);
    } else {
        paint_block(painter, (RvBox){ bar.x, rv_box_bottom(bar), bar.width, 1 }, theme->border);
        paint_button(painter, (RvBox){ bar.x + 6, y, 64, CONTROL_HEIGHT }, "Ouvrir", TRUE);
        paint_text(painter, centred_x(painter, bar, title), y, title, ink);
    }
    paint_signs(painter, decor, bar, ink);
    return (RvBox){ bar.x, rv_box_bottom(bar) + 1, bar.width, box.height - bar.height - 3 };
}
