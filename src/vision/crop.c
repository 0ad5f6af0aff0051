#include "vision/crop.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WHITE = 255, TAPS = 4 };

static RvGreyImage *new_white(int width, int height)
{
    RvGreyImage *image = g_malloc(sizeof *image + (gsize)width * height);
    image->width = width;
    image->height = height;
    memset(image->pixels, WHITE, (gsize)width * height);
    return image;
}

static guint8 *pixel_of(RvGreyImage *crop, RvBox box, int x, int y)
{
    return &crop->pixels[(gsize)(y - box.y) * box.width + x - box.x];
}

/* `part` of a crop of `box` gets the shade that `shades` has for each brightness. */
static void paint(RvGreyImage *crop, RvBox box, const RvEdges *edges, RvBox part,
                  const guint8 *shades)
{
    for (int y = part.y; part.width > 0 && y < rv_box_bottom(part); y++) {
        const guint8 *from = edges->grey + (gsize)y * edges->width + part.x;
        guint8 *to = pixel_of(crop, box, part.x, y);
        for (int x = 0; x < part.width; x++)
            to[x] = shades[from[x]];
    }
}

RvGreyImage *rv_crop_cut(const RvEdges *edges, const RvMark *mark)
{
    guint8 own[WHITE + 1];
    guint8 rim[WHITE + 1]; /* what is strong there is a neighbour's */
    for (int grey = 0; grey <= WHITE; grey++) {
        int difference = grey - mark->background;
        /* Floats divide many at a time, and exactly at this size. */
        int ink = (int)((float)(WHITE * difference) / (float)mark->contrast);
        own[grey] = WHITE - CLAMP(ink, 0, WHITE);
        rim[grey] = abs(difference) > RV_EDGE_JUMP ? WHITE : own[grey];
    }
    RvBox box = rv_box_grow(mark->box, RV_CROP_RIM, RV_CROP_RIM);
    RvGreyImage *crop = new_white(box.width, box.height);
    RvBox seen = rv_box_intersect(box, rv_edges_bounds(edges));
    RvBox inside = rv_box_intersect(mark->box, seen);
    RvBox caret = rv_box_intersect(mark->caret, seen);
    paint(crop, box, edges, seen, rim);
    paint(crop, box, edges, inside, own);
    for (int y = caret.y; caret.width > 0 && y < rv_box_bottom(caret); y++)
        memset(pixel_of(crop, box, caret.x, y), WHITE, caret.width);
    return crop;
}

static gboolean is_dark(const RvGreyImage *crop, int x, int y)
{
    return x >= 0 && y >= 0 && x < crop->width && y < crop->height &&
           crop->pixels[y * crop->width + x] < WHITE / 2;
}

static gboolean has_ink(const RvGreyImage *crop, int x)
{
    for (int y = 0; y < crop->height; y++)
        if (is_dark(crop, x, y))
            return TRUE;
    return FALSE;
}

static gboolean is_small_bitmap(const RvGreyImage *crop)
{
    enum {
        TALLEST = 15,      /* pixels: 8 pt, with an accent, a tail and the rim */
        DARK_PER_GREY = 16 /* a codec leaves a few greys; smoothing, one for every two or three */
    };
    int dark = 0;
    int grey = 0;
    for (int at = 0; at < crop->width * crop->height; at++) {
        dark += crop->pixels[at] <= WHITE / 3;
        grey += crop->pixels[at] > WHITE / 3 && crop->pixels[at] < 2 * WHITE / 3;
    }
    return crop->height <= TALLEST && DARK_PER_GREY * grey < dark;
}

/* The quarter of a pixel that lies towards `dx` and `dy`. */
static guint8 shade_of_quarter(const RvGreyImage *crop, int x, int y, int dx, int dy)
{
    if (is_dark(crop, x, y))
        return 0;
    gboolean is_joint =
        is_dark(crop, x + dx, y) && is_dark(crop, x, y + dy) && !is_dark(crop, x + dx, y + dy);
    return is_joint ? WHITE / 2 : WHITE;
}

RvGreyImage *rv_crop_redraw(const RvGreyImage *crop)
{
    if (!is_small_bitmap(crop))
        return NULL;
    g_autofree int *lefts = g_new0(int, crop->width + 1);
    for (int x = 0; x < crop->width; x++)
        lefts[x + 1] = lefts[x] + RV_CROP_REDRAWN + (has_ink(crop, x) && !has_ink(crop, x + 1));
    RvGreyImage *drawn = new_white(lefts[crop->width], RV_CROP_REDRAWN * crop->height);
    for (int row = 0; row < drawn->height; row++)
        for (int x = 0; x < crop->width; x++)
            for (int half = 0; half < RV_CROP_REDRAWN; half++)
                drawn->pixels[row * drawn->width + lefts[x] + half] =
                    shade_of_quarter(crop, x, row / 2, half ? 1 : -1, row % 2 ? 1 : -1);
    return drawn;
}

/* The four source pixels behind one enlarged pixel, with their weights. */
typedef struct {
    int first;
    float weights[TAPS];
} Taps;

static Taps taps_for(int position, double zoom, gboolean soft)
{
    double source = (position + 0.5) / zoom - 0.5;
    int first = (int)floor(source) - 1;
    float t = (float)(source - floor(source));
    float u = 1 - t;
    if (soft) /* B-spline */
        return (Taps){ first,
                       { u * u * u / 6, ((3 * t - 6) * t * t + 4) / 6,
                         ((3 * u - 6) * u * u + 4) / 6, t * t * t / 6 } };
    return (Taps){ first, /* Catmull-Rom */
                   { -t * u * u / 2, ((3 * t - 5) * t * t + 2) / 2, ((3 * u - 5) * u * u + 2) / 2,
                     -u * t * t / 2 } };
}

RvGreyImage *rv_crop_enlarge(const RvGreyImage *crop, double zoom_x, double zoom_y,
                             const RvEnlargement *how)
{
    int width = (int)lround(crop->width * zoom_x);
    int height = (int)lround(crop->height * zoom_y);
    g_autofree float *widened = g_new0(float, (gsize)width * crop->height); /* as ink */
    for (int x = 0; x < width; x++) {
        Taps taps = taps_for(x, zoom_x, how->soft);
        for (int n = MAX(0, -taps.first); n < TAPS && taps.first + n < crop->width; n++)
            for (int y = 0; y < crop->height; y++)
                widened[y * width + x] +=
                    taps.weights[n] *
                    (float)(WHITE - crop->pixels[y * crop->width + taps.first + n]);
    }

    RvGreyImage *large = new_white(width + 2 * how->margin_x, height + 2 * how->margin_y);
    for (int y = 0; y < height; y++) {
        Taps taps = taps_for(y, zoom_y, how->soft);
        for (int x = 0; x < width; x++) {
            float ink = 0;
            for (int n = MAX(0, -taps.first); n < TAPS && taps.first + n < crop->height; n++)
                ink += taps.weights[n] * widened[(taps.first + n) * width + x];
            large->pixels[(y + how->margin_y) * large->width + x + how->margin_x] =
                WHITE - CLAMP((int)(ink * how->gain), 0, WHITE);
        }
    }
    return large;
}
