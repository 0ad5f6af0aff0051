/* drawing.c: numbered boxes on a copy of the frame. It has its own digits, so it needs no font. */
#include "vision/elements/scene.h"

#include <string.h>

enum { DIGIT_WIDTH = 3, DIGIT_HEIGHT = 5, DOT = 2 /* pixels */ };

/* One octal figure for each row, from the top. */
static const guint16 DIGITS[] = { 075557, 026227, 071747, 071717, 055711,
                                  074717, 074757, 071111, 075757, 075717 };

/* Blue, green, red. */
static const guint8 WHITE[] = { 255, 255, 255 }, ACTIVE[] = { 40, 20, 210 },
                    PASSIVE[] = { 190, 90, 0 };

typedef struct {
    guint8 *pixels;
    RvBox bounds;
} Canvas;

static void fill(Canvas canvas, RvBox box, const guint8 colour[3])
{
    box = rv_box_intersect(box, canvas.bounds);
    for (int y = box.y; y < rv_box_bottom(box); y++)
        for (int x = box.x; x < rv_box_right(box); x++)
            memcpy(canvas.pixels + ((gsize)y * canvas.bounds.width + x) * RV_PIXEL_BYTES, colour,
                   3);
}

static void outline(Canvas canvas, RvBox box, const guint8 colour[3])
{
    fill(canvas, (RvBox){ box.x, box.y, box.width, 1 }, colour);
    fill(canvas, (RvBox){ box.x, rv_box_bottom(box) - 1, box.width, 1 }, colour);
    fill(canvas, (RvBox){ box.x, box.y, 1, box.height }, colour);
    fill(canvas, (RvBox){ rv_box_right(box) - 1, box.y, 1, box.height }, colour);
}

static void tag(Canvas canvas, RvBox box, guint number, const guint8 colour[3])
{
    g_autofree char *digits = g_strdup_printf("%u", number);
    int pitch = (DIGIT_WIDTH + 1) * DOT;
    RvBox plate = { 0, 0, (int)strlen(digits) * pitch, DIGIT_HEIGHT * DOT + DOT };
    plate = rv_box_shift(plate, MAX(0, box.x - plate.width), box.y);
    fill(canvas, plate, colour);
    for (int i = 0; digits[i]; i++)
        for (int dot = 0; dot < DIGIT_WIDTH * DIGIT_HEIGHT; dot++)
            if (DIGITS[digits[i] - '0'] >> (DIGIT_WIDTH * DIGIT_HEIGHT - 1 - dot) & 1)
                fill(canvas,
                     (RvBox){ plate.x + 1 + i * pitch + dot % DIGIT_WIDTH * DOT,
                              plate.y + 1 + dot / DIGIT_WIDTH * DOT, DOT, DOT },
                     WHITE);
}

static const guint8 *colour_of(const RvElement *element)
{
    return element->actionability > 0.5 ? ACTIVE : PASSIVE;
}

RvFrame *rv_elements_draw(const RvFrame *frame, const GArray *elements)
{
    gsize size = g_bytes_get_size(rv_frame_get_pixels(frame));
    Canvas canvas = { g_memdup2(rv_frame_get_row(frame, 0), size), rv_frame_bounds(frame) };
    RV_EACH(const RvElement, element, elements)
        outline(canvas, rv_box_grow(element->box, 1, 1), colour_of(element));
    guint number = 0;
    RV_EACH(const RvElement, element, elements)
        tag(canvas, element->box, ++number, colour_of(element));
    g_autoptr(GBytes) pixels = g_bytes_new_take(canvas.pixels, size);
    return rv_frame_new(pixels, canvas.bounds.width, canvas.bounds.height, rv_frame_origin(frame));
}
