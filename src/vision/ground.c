#include "vision/ground.h"

/* In levels from the ground's colour. */
enum {
    OPAQUE = 70, /* shadows are fainter */
    NOISE = 4,   /* a toolbar's gradient, over the height of an icon */
    HOLE = 1,
};
/* Of a drawing's pixels, one in so many must have kept its colour; so one may be astray. */
enum { PIXELS_PER_SOLID = 3, PIXELS_PER_STRAY = 100, FEWEST_SOLID = 30 };

/* How far each pixel of a picture is from its ground's colour. */
typedef struct {
    int width, height;
    guint8 *distances;
} Relief;

RvColour rv_ground_of(const RvFrame *frame, RvBox box)
{
    box = rv_box_intersect(box, rv_frame_bounds(frame));
    RvColour ground;
    for (int part = 0; part < RV_COLOUR_PARTS; part++) {
        g_autoptr(GArray) border = g_array_new(FALSE, FALSE, sizeof(double));
        for (int y = box.y; y < rv_box_bottom(box); y++) {
            const guint8 *row = rv_frame_get_row(frame, y) + part;
            int step = y == box.y || y == rv_box_bottom(box) - 1 ? 1 : MAX(1, box.width - 1);
            for (int x = box.x; x < rv_box_right(box); x += step)
                g_array_append_vals(border, &(double){ row[(gsize)x * RV_PIXEL_BYTES] }, 1);
        }
        ground.parts[part] = (int)rv_median(border, 0);
    }
    return ground;
}

static gboolean is_on_border(const Relief *relief, int at)
{
    int x = at % relief->width;
    int y = at / relief->width;
    return x == 0 || y == 0 || x == relief->width - 1 || y == relief->height - 1;
}

/* The ground shows where it can be reached without ever growing more like itself: a rim or a shadow
 * darkens towards the icon, whereas its pale inside lies behind an outline. */
static void flood_ground(const Relief *relief, gboolean has_holes, guint8 *shows)
{
    const guint8 *distances = relief->distances;
    int count = relief->width * relief->height;
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(int));
    for (int at = 0; at < count; at++) {
        shows[at] = is_on_border(relief, at) || (has_holes && distances[at] <= HOLE);
        if (shows[at])
            g_array_append_val(stack, at);
    }
    while (stack->len > 0) {
        int at = g_array_index(stack, int, stack->len - 1);
        g_array_set_size(stack, stack->len - 1);
        for (int side = 0; side < 4 && distances[at] < OPAQUE; side++) {
            int next = at + (int[]){ -1, 1, -relief->width, relief->width }[side];
            if (next < 0 || next >= count || shows[next] || distances[next] + NOISE < distances[at])
                continue;
            shows[next] = TRUE;
            g_array_append_val(stack, next);
        }
    }
}

/* A pixel on the rim is a blend of the ground and of its most solid neighbour. */
static double clearness(const Relief *relief, int at)
{
    int solid = OPAQUE;
    for (int n = 0; n < 9 && !is_on_border(relief, at); n++)
        solid = MAX(solid, relief->distances[at + (n / 3 - 1) * relief->width + n % 3 - 1]);
    return MAX(0, 1 - (double)relief->distances[at] / solid);
}

RvFrame *rv_ground_replace(const RvFrame *picture, RvColour ground, gboolean has_holes)
{
    RvColour old = rv_ground_of(picture, rv_frame_bounds(picture));
    gsize count = (gsize)rv_frame_width(picture) * rv_frame_height(picture);
    guint8 *pixels = g_memdup2(rv_frame_get_row(picture, 0), count * RV_PIXEL_BYTES);
    g_autofree guint8 *distances = g_malloc0(count);
    for (gsize at = 0; at < count; at++) {
        const guint8 *pixel = pixels + at * RV_PIXEL_BYTES;
        distances[at] = rv_colour_distance((RvColour){ { pixel[0], pixel[1], pixel[2] } }, old);
    }
    Relief relief = { rv_frame_width(picture), rv_frame_height(picture), distances };
    g_autofree guint8 *shows = g_malloc0(count);
    flood_ground(&relief, has_holes, shows);
    for (gsize at = 0; at < count; at++) {
        double share = shows[at] ? clearness(&relief, (int)at) : 0;
        for (int part = 0; part < RV_COLOUR_PARTS; part++) {
            guint8 *level = &pixels[at * RV_PIXEL_BYTES + part];
            int moved = (int)(*level + share * (ground.parts[part] - old.parts[part]));
            *level = CLAMP(moved, 0, G_MAXUINT8);
        }
    }
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, count * RV_PIXEL_BYTES);
    return rv_frame_new(bytes, relief.width, relief.height, (RvDesktopPoint){ 0, 0 });
}

/* Whether `now` is `then` with some share of the change of ground. */
static gboolean has_let_through(RvColour then, RvColour now, RvColour old, RvColour ground)
{
    double along = 0;
    double length = 0;
    for (int part = 0; part < RV_COLOUR_PARTS; part++) {
        int change = ground.parts[part] - old.parts[part];
        along += change * (now.parts[part] - then.parts[part]);
        length += change * change;
    }
    double share = CLAMP(along / length, 0, 1);
    for (int part = 0; part < RV_COLOUR_PARTS; part++)
        then.parts[part] += (int)(share * (ground.parts[part] - old.parts[part]));
    return rv_colour_distance(then, now) <= 2 * NOISE;
}

gboolean rv_ground_is_all_that_differs(const RvFrame *picture, const RvFrame *frame,
                                       RvFramePoint corner)
{
    RvBox box = rv_box_shift(rv_frame_bounds(picture), corner.x, corner.y);
    RvBox seen = rv_box_intersect(box, rv_frame_bounds(frame));
    if (seen.width < box.width || seen.height < box.height)
        return FALSE;
    RvColour old = rv_ground_of(picture, rv_frame_bounds(picture));
    RvColour ground = rv_ground_of(frame, box);
    if (rv_colour_distance(old, ground) < OPAQUE)
        return FALSE;
    int drawn = 0;
    int solid = 0;
    int strays = 0;
    for (int y = 0; y < box.height; y++) {
        for (int x = 0; x < box.width; x++) {
            RvColour then = rv_colour_at(picture, x, y);
            RvColour now = rv_colour_at(frame, box.x + x, box.y + y);
            gboolean is_drawn = rv_colour_distance(then, old) > NOISE;
            drawn += is_drawn;
            solid += is_drawn && rv_colour_distance(then, now) <= NOISE &&
                     rv_colour_distance(now, ground) > 2 * NOISE;
            strays += !has_let_through(then, now, old, ground);
        }
    }
    return solid >= MAX(FEWEST_SOLID, drawn / PIXELS_PER_SOLID) &&
           strays <= drawn / PIXELS_PER_STRAY;
}
