#include "win/icon.h"

#include <math.h>

enum { LARGEST = 64 }; /* pixels */

/* In the drawing's units. The eye is where two discs meet, each LID_OFFSET from the middle. */
static const double SIDE = 32, CORNER = 7, LID = 13, LID_OFFSET = 5, PUPIL = 4.5;

/* How much of a pixel lies in a shape, from how far outside it its centre is. */
static double cover(double distance, int size)
{
    return fmin(1, fmax(0, 0.5 - distance * size / SIDE));
}

/* `x` and `y` are distances from the middle. */
static DWORD draw_pixel(double x, double y, int size, DWORD colour)
{
    double straight = SIDE / 2 - CORNER;
    double tile = cover(hypot(fmax(x - straight, 0), fmax(y - straight, 0)) - CORNER, size);
    double white = cover(fmax(hypot(x, y + LID_OFFSET) - LID, PUPIL - hypot(x, y)), size);
    DWORD pixel = (DWORD)(tile * 0xff) << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        DWORD part = colour >> shift & 0xff;
        pixel |= (part + (DWORD)(white * (0xff - part))) << shift;
    }
    return pixel;
}

HICON rv_icon_new(DWORD colour)
{
    int size = min(GetSystemMetrics(SM_CXSMICON), LARGEST);
    DWORD pixels[LARGEST * LARGEST];
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++)
            pixels[y * size + x] =
                draw_pixel(fabs((x + 0.5) * SIDE / size - SIDE / 2),
                           fabs((y + 0.5) * SIDE / size - SIDE / 2), size, colour);
    const BYTE mask[LARGEST * LARGEST / 8] = { 0 };
    return CreateIcon(NULL, size, size, 1, 32, mask, (const BYTE *)pixels);
}
