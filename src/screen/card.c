#include "screen/card.h"

#include <pango/pangocairo.h>
#include <string.h>

enum { MARGIN = 12, BORDER = 3, CHANNEL = 0xff };

static PangoLayout *lay_out(const char *words, int width)
{
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    PangoLayout *layout = pango_layout_new(context);
    g_object_unref(context);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Sans 16px");
    g_autoptr(PangoAttrList) styles = pango_attr_list_new();
    PangoAttribute *bold = pango_attr_weight_new(PANGO_WEIGHT_BOLD);
    bold->end_index = strcspn(words, "\n");
    pango_attr_list_insert(styles, bold);
    pango_layout_set_attributes(layout, styles);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_width(layout, (width - 2 * MARGIN) * PANGO_SCALE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_MIDDLE);
    pango_layout_set_spacing(layout, MARGIN / 2 * PANGO_SCALE);
    pango_layout_set_text(layout, words, -1);
    return layout;
}

static double channel(int shift)
{
    return (double)(RV_CARD_COLOUR >> shift & CHANNEL) / CHANNEL;
}

RvFrame *rv_card_draw(const char *words, int width)
{
    g_autoptr(PangoLayout) layout = lay_out(words, width);
    int height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    width += 2 * MARGIN;
    height += 2 * MARGIN;
    gsize size = (gsize)width * height * RV_PIXEL_BYTES;
    guint8 *pixels = g_malloc(size);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        pixels, CAIRO_FORMAT_RGB24, width, height, width * RV_PIXEL_BYTES);
    cairo_t *cairo = cairo_create(surface);
    cairo_set_source_rgb(cairo, channel(16), channel(8), channel(0));
    cairo_paint(cairo);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_rectangle(cairo, BORDER, BORDER, width - 2 * BORDER, height - 2 * BORDER);
    cairo_fill(cairo);
    cairo_set_source_rgb(cairo, 0, 0, 0);
    cairo_move_to(cairo, MARGIN, MARGIN);
    pango_cairo_show_layout(cairo, layout);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, size);
    return rv_frame_new(bytes, width, height, (RvDesktopPoint){ 0, 0 });
}
