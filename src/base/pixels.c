/* The loops are written so that the compiler vectorises them: no branch, and no value wider than
 * it need be. */
#include "base/pixels.h"

#include "base/frame.h"

static inline guint8 gap(guint8 a, guint8 b)
{
    return MAX(a, b) - MIN(a, b);
}

RV_ALSO_BUILT_FOR("avx2")
void rv_pixels_clear_unused(guint32 *pixels, gsize count)
{
    for (gsize i = 0; i < count; i++)
        pixels[i] &= GUINT32_TO_LE(0xffffff);
}

RV_ALSO_BUILT_FOR("avx2")
void rv_pixels_to_grey(guint8 *restrict grey, const guint8 *restrict bgrx, gsize count)
{
    for (gsize i = 0; i < count; i++, bgrx += RV_PIXEL_BYTES)
        grey[i] = (guint16)(29 * bgrx[0] + 150 * bgrx[1] + 77 * bgrx[2]) >> 8;
}

RV_ALSO_BUILT_FOR("avx2")
void rv_pixels_compare(guint8 *restrict differs, const guint8 *a, const guint8 *b, gsize count,
                       guint8 slack)
{
    for (gsize i = 0; i < count; i++, a += RV_PIXEL_BYTES, b += RV_PIXEL_BYTES)
        differs[i] =
            (gap(a[0], b[0]) > slack) | (gap(a[1], b[1]) > slack) | (gap(a[2], b[2]) > slack);
}

RV_ALSO_BUILT_FOR("avx2")
void rv_pixels_flag_jumps(guint8 *restrict flags, const guint8 *row, int width, guint8 slack)
{
    for (int x = 1; x < width; x++)
        flags[x] = (gap(row[x], row[x - 1]) > slack ? RV_JUMP_LEFT : 0) |
                   (gap(row[x], row[x - width]) > slack ? RV_JUMP_ABOVE : 0);
}

RV_ALSO_BUILT_FOR("avx2")
void rv_pixels_flag_streaks(guint8 *restrict starts, const guint8 *flags, gsize count, gsize step,
                            guint8 flag)
{
    for (gsize i = 0; i < count; i++)
        starts[i] = (flags[i] & flags[i + step] & flags[i + 2 * step] & flag) != 0;
}

RV_ALSO_BUILT_FOR("avx2")
void rv_pixels_flag_dots(guint8 *restrict starts, const guint8 *grey, gsize count, gsize step,
                         guint8 jump, guint8 slack)
{
    for (gsize i = 0; i < count; i++) {
        guint8 first = grey[i];
        guint8 second = grey[i + step];
        guint8 at_two = MAX(gap(first, grey[i + 2 * step]), gap(second, grey[i + 3 * step]));
        guint8 at_three = MAX(gap(first, grey[i + 3 * step]), gap(second, grey[i + 4 * step]));
        guint8 nearer = MIN(at_two, at_three);
        starts[i] = (gap(first, second) > jump) & (nearer <= slack);
    }
}

/* How a pixel stands to its two neighbours on a line. */
typedef struct {
    guint8 crest, steepest;
} Profile;

static inline Profile profile_of(guint8 before, guint8 here, guint8 after)
{
    guint8 lower = MIN(before, after);
    guint8 higher = MAX(before, after);
    guint8 lowest = MIN(lower, here);
    guint8 highest = MAX(higher, here);
    guint8 rise = highest - here;
    guint8 fall = here - lowest;
    return (Profile){ (guint8)(highest - higher) | (guint8)(lower - lowest), MAX(rise, fall) };
}

RV_ALSO_BUILT_FOR("avx2")
void rv_pixels_count_crests(guint8 *restrict counts, const guint8 *row, int width, guint8 least,
                            guint8 most)
{
    for (int x = 1; x + 1 < width; x++) {
        Profile across = profile_of(row[x - 1], row[x], row[x + 1]);
        Profile down = profile_of(row[x - width], row[x], row[x + width]);
        guint8 steepest = MAX(across.steepest, down.steepest);
        guint8 flattest = MIN(across.steepest, down.steepest);
        guint8 crest = MAX(across.crest, down.crest);
        counts[x] += (steepest <= most) & (flattest > 0) & (crest >= least);
    }
}

RV_ALSO_BUILT_FOR("avx2")
void rv_pixels_add_near(guint16 *restrict sums, guint8 *restrict counts, const guint8 *grey,
                        gssize offset, const guint8 *slacks, gsize count)
{
    const guint8 *others = grey + offset;
    for (gsize i = 0; i < count; i++) {
        guint8 is_near = gap(grey[i], others[i]) <= slacks[i];
        sums[i] += (guint8)(others[i] & -is_near);
        counts[i] += is_near;
    }
}
