#include "support/painter.h"

#include <pango/pangocairo.h>

const Theme LIGHT = {
    "DejaVu Sans 13px", 0xececec, 0xffffff, 0x101010, 0xa4a4a4, 0x8a8a8a, 0x3070c8
};
const Theme DARK = {
    "Liberation Sans 14px", 0x353535, 0x222222, 0xeeeeee, 0x787878, 0x808080, 0x2860a8
};
const Theme SMALL = {
    "Liberation Sans 11px", 0xececec, 0xffffff, 0x000000, 0xa4a4a4, 0x8a8a8a, 0x3070c8
};

enum { PADDING = 6, ICON_SIDE = 16 };

void painter_dip(Painter *painter, guint colour)
{
    cairo_set_source_rgb(painter->cairo, (colour >> 16) / 255.0, (colour >> 8 & 0xff) / 255.0,
                         (colour & 0xff) / 255.0);
}

Painter painter_begin(const Theme *theme, int width, int height)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    Painter painter = { theme, cairo_create(surface) };
    cairo_surface_destroy(surface);
    /* Not left to the machine's own font settings. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_set_font_options(painter.cairo, options);
    cairo_font_options_destroy(options);
    paint_block(&painter, (RvBox){ 0, 0, width, height }, theme->window);
    return painter;
}

RvFrame *painter_end(Painter *painter)
{
    cairo_surface_t *surface = cairo_get_target(painter->cairo);
    cairo_surface_flush(surface);
    int width = cairo_image_surface_get_width(surface);
    int height = cairo_image_surface_get_height(surface);
    g_autoptr(GBytes) pixels =
        g_bytes_new(cairo_image_surface_get_data(surface), (gsize)width * height * RV_PIXEL_BYTES);
    g_clear_pointer(&painter->cairo, cairo_destroy);
    return rv_frame_new(pixels, width, height, (RvDesktopPoint){ 0, 0 });
}

RvBox paint_block(Painter *painter, RvBox box, guint colour)
{
    painter_dip(painter, colour);
    cairo_rectangle(painter->cairo, box.x, box.y, box.width, box.height);
    cairo_fill(painter->cairo);
    return box;
}

RvBox paint_panel(Painter *painter, RvBox box, guint colour)
{
    paint_block(painter, box, painter->theme->border);
    paint_block(painter, rv_box_grow(box, -1, -1), colour);
    return box;
}

/* With a `width`, the text is centred in it. */
static RvBox write_text(Painter *painter, RvBox room, const char *text, guint colour)
{
    g_autoptr(PangoLayout) layout = pango_cairo_create_layout(painter->cairo);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string(painter->theme->font);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_text(layout, text, -1);
    PangoRectangle ink;
    PangoRectangle line;
    pango_layout_get_pixel_extents(layout, &ink, &line);
    int x = room.x + (room.width > 0 ? (room.width - line.width) / 2 : 0);
    int y = room.y + (room.height - line.height) / 2;
    painter_dip(painter, colour);
    cairo_move_to(painter->cairo, x, y);
    pango_cairo_show_layout(painter->cairo, layout);
    cairo_new_path(painter->cairo);
    return (RvBox){ x + ink.x, y + ink.y, ink.width, ink.height };
}

RvBox paint_text(Painter *painter, int x, int y, const char *text, guint colour)
{
    return write_text(painter, (RvBox){ x, y, 0, CONTROL_HEIGHT }, text, colour);
}

RvBox paint_label(Painter *painter, int x, int y, const char *text)
{
    return paint_text(painter, x, y, text, painter->theme->ink);
}

RvBox paint_caret(Painter *painter, RvBox text, int y)
{
    return paint_block(painter, (RvBox){ rv_box_right(text), y + 5, 1, CONTROL_HEIGHT - 10 },
                       painter->theme->ink);
}

RvBox paint_button(Painter *painter, RvBox box, const char *caption, gboolean enabled)
{
    const Theme *theme = painter->theme;
    paint_panel(painter, box, theme->window);
    write_text(painter, box, caption, enabled ? theme->ink : theme->faint_ink);
    return box;
}

RvBox paint_field(Painter *painter, RvBox box, const char *text, gboolean has_caret)
{
    paint_panel(painter, box, painter->theme->paper);
    RvBox ink = paint_label(painter, box.x + PADDING, box.y, text);
    if (has_caret)
        paint_caret(painter, ink, box.y);
    return box;
}

RvBox paint_line(Painter *painter, RvBox box, const char *cells, gboolean selected)
{
    const Theme *theme = painter->theme;
    paint_block(painter, box, selected ? theme->highlight : theme->paper);
    g_auto(GStrv) texts = g_strsplit(cells, "\t", -1);
    int count = (int)g_strv_length(texts);
    for (int i = 0; i < count; i++)
        write_text(painter,
                   (RvBox){ box.x + PADDING + i * box.width / count, box.y, 0, box.height },
                   texts[i], selected ? 0xffffff : theme->ink);
    return box;
}

RvBox paint_icon(Painter *painter, int x, int y, Icon icon)
{
    RvBox box = { x, y + (CONTROL_HEIGHT - ICON_SIDE) / 2, ICON_SIDE, ICON_SIDE };
    if (icon == ICON_DISC) {
        painter_dip(painter, 0xd03030);
        cairo_arc(painter->cairo, x + 8, box.y + 8, 8, 0, 2 * G_PI);
        cairo_fill(painter->cairo);
    } else if (icon == ICON_FOLDER) {
        paint_block(painter, (RvBox){ x, box.y, 7, 4 }, 0x906010);
        paint_block(painter, (RvBox){ x, box.y + 4, ICON_SIDE, 12 }, 0xc89020);
    } else {
        box = (RvBox){ x, box.y + 6, 9, 5 };
        for (int row = 0; row < box.height; row++)
            paint_block(painter, (RvBox){ x + row, box.y + row, box.width - 2 * row, 1 },
                        painter->theme->ink);
    }
    return box;
}
