/* scene.h: what the finders of elements share.
 *
 * Design: each finder takes the pieces and panels that it explains, so their order is their
 * precedence. What is left at the end is labels, links and icons. */
#pragma once

#include "vision/elements/elements.h"
#include "vision/elements/panels.h"

#define RV_EACH(Type, each, array)                                                                 \
    for (__typeof__(Type) *(each) = (gpointer)(array)->data;                                       \
         (each) && (each) < (Type *)(array)->data + (array)->len; (each)++)

/* Pixels: a border, with its bevel. */
enum { RV_BORDER = 4 };

/* A phrase in one colour, or an icon. */
typedef struct {
    RvBox box;
    char *text; /* NULL for an icon */
    int background, contrast;
    gboolean is_link_like; /* blue, or underlined */
    gboolean taken;
} RvPiece;

typedef struct {
    RvScreenState *state;
    const RvEdges *edges;
    int unit;           /* the text's height */
    int usual_contrast; /* the text's */
    GArray *pieces;     /* RvPiece, from left to right */
    GArray *panels;     /* RvPanel, from top to bottom */
    GArray *elements;   /* RvElement */
} RvScene;

static inline gboolean rv_box_lies_in(RvBox box, RvBox around)
{
    RvBox shared = rv_box_intersect(box, around);
    return 3 * (gint64)shared.width * shared.height > 2 * (gint64)box.width * box.height;
}

/* The pieces in a box that are not yet taken. */
typedef struct {
    int texts, icons;
    int lines;      /* of text */
    RvBox text_box; /* around the texts */
    RvBox box;      /* around them all */
} RvContents;

RvContents rv_scene_look_in(const RvScene *scene, RvBox box);

/* Adds an element, which takes the pieces and panels in its box; their words are its text. It is
 * lent until the next is added. */
RvElement *rv_scene_take(RvScene *scene, RvRole role, RvBox box);

/* The same for what holds other elements: it takes nothing. */
RvElement *rv_scene_add(RvScene *scene, RvRole role, RvBox box, const char *text);

/* The nearest piece not yet taken that follows `box` on its line, within `reach`; or NULL. */
RvPiece *rv_scene_next(const RvScene *scene, RvBox box, int reach);
RvPiece *rv_scene_previous(const RvScene *scene, RvBox box, int reach);

/* The smallest panel around a box, or NULL. */
RvPanel *rv_scene_panel_around(const RvScene *scene, RvBox box);

/* Outside the picture, that of the nearest pixel. */
int rv_scene_grey(const RvScene *scene, int x, int y);

/* Whether the pixel has the strong colour that themes give to focus and selection. */
gboolean rv_scene_is_accented(const RvScene *scene, RvFramePoint point);

/* A GArray of RvPiece. */
GArray *rv_pieces_find(RvScreenState *state, const GArray *toggles);

/* The finders, in their order. */
void rv_scene_find_menus(RvScene *scene);
void rv_scene_find_scroll_bars(RvScene *scene);
void rv_scene_find_ruled_tables(RvScene *scene);
void rv_scene_find_tabs(RvScene *scene);
void rv_scene_find_controls(RvScene *scene);
void rv_scene_find_aligned_tables(RvScene *scene);
void rv_scene_find_panes(RvScene *scene);
void rv_scene_fill_tables(RvScene *scene);
void rv_scene_find_loose(RvScene *scene);

/* Gives fields their labels, and every element its identity. */
void rv_scene_name(RvScene *scene);
