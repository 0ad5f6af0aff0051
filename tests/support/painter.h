/* painter.h: draws the parts of an application's window, with the same pixels on every run.
 *
 * Each call returns the box of what it drew, for tests to hold answers against. */
#pragma once

#include "base/base.h"

#include <cairo.h>

/* Colours are 0xRRGGBB. */
typedef struct {
    const char *font; /* as Pango names it */
    guint window, paper, ink, faint_ink, border, highlight;
} Theme;

extern const Theme LIGHT, DARK, SMALL;

enum { CONTROL_HEIGHT = 26 };

typedef struct {
    const Theme *theme;
    cairo_t *cairo;
} Painter;

Painter painter_begin(const Theme *theme, int width, int height);
RvFrame *painter_end(Painter *painter);

/* Sets the colour of what is drawn next with cairo itself. */
void painter_dip(Painter *painter, guint colour);

RvBox paint_block(Painter *painter, RvBox box, guint colour);
RvBox paint_panel(Painter *painter, RvBox box, guint colour); /* with a border */

/* `y` is the top of a control on the same line. The box is that of the ink. */
RvBox paint_text(Painter *painter, int x, int y, const char *text, guint colour);
RvBox paint_label(Painter *painter, int x, int y, const char *text);
RvBox paint_caret(Painter *painter, RvBox text, int y); /* against the last letter */

RvBox paint_button(Painter *painter, RvBox box, const char *caption, gboolean enabled);
RvBox paint_field(Painter *painter, RvBox box, const char *text, gboolean has_caret);

/* A line of a list: `cells` are parted by tabs, and share the width evenly. */
RvBox paint_line(Painter *painter, RvBox box, const char *cells, gboolean selected);

typedef enum { ICON_DISC, ICON_FOLDER, ICON_ARROW } Icon;
RvBox paint_icon(Painter *painter, int x, int y, Icon icon);
