#include "vision/toggles/outlines.h"

#include <math.h>
#include <stdlib.h>

enum {
    LEAST_SIDE = 9,  /* Tk's are 10 pixels at any scale */
    FAINTEST = 6,    /* dark Fusion's rim differs by 11 levels, and by less where it is smoothed */
    HANDLE = 100,    /* ink this strong under a disc is a magnifier's handle */
    RAYS = 24,       /* from the middle, through the outline */
    STRAY_RAYS = 3,  /* a tick may stick out, or a label touch */
    SURROUNDINGS = 5 /* pixels out: past a focus ring */
};

/* Pixels from the outline. */
static const double OUTSIDE[] = { 0.4, 0.8, 1.2 }, RIM = -0.5, INSIDE = -1.3;
/* How much of the rim's contrast may spill outside it. */
static const double SPILL = 0.5;

int rv_grey_from_middle(const RvEdges *edges, RvBox box, double dx, double dy)
{
    double x = CLAMP(box.x + (box.width - 1) / 2.0 + dx, 0, edges->width - 1.001);
    double y = CLAMP(box.y + (box.height - 1) / 2.0 + dy, 0, edges->height - 1.001);
    const guint8 *above = edges->grey + (gsize)y * edges->width + (int)x;
    const guint8 *below = above + edges->width;
    double across = x - (int)x;
    double top = above[0] + across * (above[1] - above[0]);
    double bottom = below[0] + across * (below[1] - below[0]);
    return (int)(top + (y - (int)y) * (bottom - top) + 0.5);
}

/* Sorts `values`. Unlike rv_median it allocates nothing: it serves for each place that is tried. */
static int sort_for_median(int *values, int count)
{
    for (int i = 1; i < count; i++)
        for (int j = i; j > 0 && values[j - 1] > values[j]; j--) {
            int larger = values[j - 1];
            values[j - 1] = values[j];
            values[j] = larger;
        }
    return values[count / 2];
}

/* A point of an outline of radius 1, and the way out from it. */
typedef struct {
    double x, y, out_x, out_y;
} Ray;

static Ray ray_of(RvShape shape, int index)
{
    /* Corners may be sharp or round, so a square's rays keep to its sides. */
    const double straight = 0.72;
    double x = cos(2 * G_PI * (index + 0.5) / RAYS);
    double y = sin(2 * G_PI * (index + 0.5) / RAYS);
    if (shape == RV_DISC)
        return (Ray){ x, y, x, y };
    if (shape == RV_DIAMOND) {
        double sum = fabs(x) + fabs(y);
        return (Ray){ x / sum, y / sum, copysign(G_SQRT2 / 2, x), copysign(G_SQRT2 / 2, y) };
    }
    return fabs(x) > fabs(y) ? (Ray){ copysign(1, x), straight * y / fabs(x), copysign(1, x), 0 }
                             : (Ray){ straight * x / fabs(y), copysign(1, y), 0, copysign(1, y) };
}

static int grey_along(const RvEdges *edges, RvBox box, const Ray *ray, double out)
{
    return rv_grey_from_middle(edges, box, ray->x * box.width / 2 + out * ray->out_x,
                               ray->y * box.height / 2 + out * ray->out_y);
}

/* How far the nearest thing to the background, just outside the outline, is from it. Whole pixels
 * are taken, since the gap inside a focus ring may be only one. */
static int spill_along(const RvEdges *edges, const RvOutline *outline, const Ray *ray)
{
    RvBox box = outline->box;
    int least = 255;
    for (gsize i = 0; i < G_N_ELEMENTS(OUTSIDE); i++) {
        int x = (int)(box.x + (1 + ray->x) * box.width / 2 + OUTSIDE[i] * ray->out_x);
        int y = (int)(box.y + (1 + ray->y) * box.height / 2 + OUTSIDE[i] * ray->out_y);
        int grey =
            rv_edges_grey(edges, CLAMP(x, 0, edges->width - 1), CLAMP(y, 0, edges->height - 1));
        least = MIN(least, abs(grey - outline->background));
    }
    return least;
}

/* A small disc has straight sides too, but nothing where a square turns. */
static gboolean has_corners(const RvEdges *edges, const RvOutline *outline, int contrast)
{
    int corners = 0;
    for (int corner = 0; corner < 4; corner++) {
        int strongest = 0;
        for (int percent = 41; percent <= 47; percent += 3) {
            double reach = percent * outline->box.width / 100.0;
            int grey = rv_grey_from_middle(edges, outline->box, corner % 2 ? reach : -reach,
                                           corner / 2 ? reach : -reach);
            strongest = MAX(strongest, abs(grey - outline->background));
        }
        corners += 3 * strongest > contrast;
    }
    return corners >= 3;
}

static gboolean trace(const RvEdges *edges, const Ray *rays, RvOutline *outline)
{
    int rims[RAYS];
    int contrasts[RAYS];
    int strays = 0;
    for (int i = 0; i < RAYS; i++) {
        rims[i] = grey_along(edges, outline->box, &rays[i], RIM);
        int inside = grey_along(edges, outline->box, &rays[i], INSIDE);
        int own = abs(rims[i] - outline->background);
        contrasts[i] = MAX(own, abs(inside - outline->background));
        int spill = spill_along(edges, outline, &rays[i]);
        if (contrasts[i] >= FAINTEST && spill <= SPILL * contrasts[i])
            outline->fit += (double)(own - spill) / contrasts[i] / RAYS;
        else if (++strays > STRAY_RAYS ||
                 (outline->shape == RV_DISC && spill > HANDLE && rays[i].y > 0.5))
            return FALSE;
    }
    outline->rim = sort_for_median(rims, RAYS);
    outline->is_even = 5 * (rims[RAYS - 1] - rims[0]) < abs(outline->rim - outline->background);
    sort_for_median(contrasts, RAYS);
    /* The fainter sides set the bar, since two sides of a bevel are faint. */
    return outline->shape != RV_SQUARE || has_corners(edges, outline, contrasts[RAYS / 3]);
}

static int grey_around(const RvEdges *edges, RvBox box, const Ray *rays, double out)
{
    int greys[RAYS / 2];
    for (int i = 0; i < RAYS / 2; i++)
        greys[i] = grey_along(edges, box, &rays[2 * i], out);
    return sort_for_median(greys, RAYS / 2);
}

/* Whether a shape starts at `pixel`, coming from outside by `inward`, where the outside is plain
 * for two pixels to each side. */
static gboolean is_entry(const guint8 *pixel, gssize inward, gssize sideways)
{
    int outside = pixel[-inward];
    int jump = abs(pixel[0] - outside);
    if (jump < FAINTEST)
        return FALSE;
    int contrast = MAX(jump, abs(pixel[inward] - outside));
    return abs(pixel[2 * sideways - inward] - outside) < contrast &&
           abs(pixel[-2 * sideways - inward] - outside) < contrast;
}

typedef struct {
    const RvEdges *edges;
    Ray rays[RV_SHAPE_COUNT][RAYS];
    GArray *found;
} Search;

static void try_box(Search *search, RvBox box)
{
    const RvEdges *edges = search->edges;
    if (box.y < 1 || rv_box_bottom(box) >= edges->height)
        return;
    const guint8 *top = edges->grey + (gsize)box.y * edges->width + rv_box_centre(box).x;
    if (!is_entry(top, edges->width, 1) ||
        !is_entry(top + (gsize)(box.height - 1) * edges->width, -edges->width, 1))
        return;
    int background = grey_around(edges, box, search->rays[RV_SQUARE], SURROUNDINGS);
    RvOutline best = { 0 };
    for (RvShape shape = 0; shape < RV_SHAPE_COUNT; shape++) {
        RvOutline outline = { box, shape, background };
        if (trace(edges, search->rays[shape], &outline) && outline.fit > best.fit)
            best = outline;
    }
    if (best.fit > 0)
        g_array_append_val(search->found, best);
}

static void search_row(Search *search, int y, int from, int to, int largest_side)
{
    const RvEdges *edges = search->edges;
    const guint8 *row = edges->grey + (gsize)y * edges->width;
    for (int left = MAX(1, from - largest_side / 2); left < MIN(to, edges->width - 1); left++) {
        if (!is_entry(row + left, 1, edges->width))
            continue;
        for (int side = LEAST_SIDE; side <= largest_side && left + side < edges->width; side++) {
            const guint8 *last = row + left + side - 1;
            int contrast = MAX(abs(row[left] - row[left - 1]), abs(last[0] - last[1]));
            if (abs(last[1] - row[left - 1]) > contrast || left + side / 2 < from ||
                left + side / 2 >= to || !is_entry(last, -1, edges->width))
                continue;
            for (int height = side - 1; height <= side + 1; height++)
                try_box(search, (RvBox){ left, y - height / 2, side, height });
        }
    }
}

GArray *rv_outlines_find(const RvEdges *edges, RvBox area, int largest_side)
{
    Search search = { edges, .found = g_array_new(FALSE, FALSE, sizeof(RvOutline)) };
    for (RvShape shape = 0; shape < RV_SHAPE_COUNT; shape++)
        for (int i = 0; i < RAYS; i++)
            search.rays[shape][i] = ray_of(shape, i);
    for (int y = MAX(2, area.y); y < MIN(rv_box_bottom(area), edges->height - 2); y++)
        search_row(&search, y, area.x, rv_box_right(area), largest_side);
    return search.found;
}
