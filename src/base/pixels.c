/* The loops are written so that the compiler vectorises them: no branch, and no value wider than
 * it need be. */
#include "base/pixels.h"

#include "base/frame.h"

#ifdef __x86_64__
#define ON_BEST_PROCESSOR __attribute__((target_clones("avx2", "default")))
#else
#define ON_BEST_PROCESSOR
#endif

static inline guint8 gap(guint8 a, guint8 b)
{
    return MAX(a, b) - MIN(a, b);
}

ON_BEST_PROCESSOR void rv_pixels_copy_colours(guint32 *restrict to, const guint32 *restrict from,
                                              gsize count)
{
    for (gsize i = 0; i < count; i++)
        to[i] = from[i] & GUINT32_TO_LE(0xffffff);
}

ON_BEST_PROCESSOR void rv_pixels_to_grey(guint8 *restrict grey, const guint8 *restrict bgrx,
                                         gsize count)
{
    for (gsize i = 0; i < count; i++, bgrx += RV_PIXEL_BYTES)
        grey[i] = (guint16)(29 * bgrx[0] + 150 * bgrx[1] + 77 * bgrx[2]) >> 8;
}

ON_BEST_PROCESSOR void rv_pixels_compare(guint8 *restrict differs, const guint8 *a, const guint8 *b,
                                         gsize count, guint8 slack)
{
    for (gsize i = 0; i < count; i++, a += RV_PIXEL_BYTES, b += RV_PIXEL_BYTES)
        differs[i] =
            (gap(a[0], b[0]) > slack) | (gap(a[1], b[1]) > slack) | (gap(a[2], b[2]) > slack);
}

ON_BEST_PROCESSOR void rv_pixels_flag_jumps(guint8 *restrict flags, const guint8 *row, int width,
                                            guint8 slack)
{
    for (int x = 1; x < width; x++)
        flags[x] = (gap(row[x], row[x - 1]) > slack ? RV_JUMP_LEFT : 0) |
                   (gap(row[x], row[x - width]) > slack ? RV_JUMP_ABOVE : 0);
}

static inline guint8 is_crest(guint8 before, guint8 here, guint8 after, guint8 least)
{
    return ((here > before) == (here > after)) &
           (MIN(gap(here, before), gap(here, after)) >= least);
}

ON_BEST_PROCESSOR void rv_pixels_count_crests(guint8 *restrict counts, const guint8 *row, int width,
                                              guint8 least, guint8 most)
{
    for (int x = 1; x + 1 < width; x++) {
        guint8 here = row[x];
        guint8 steepest = MAX(MAX(gap(here, row[x - 1]), gap(here, row[x + 1])),
                              MAX(gap(here, row[x - width]), gap(here, row[x + width])));
        guint8 is_on_line = ((here == row[x - 1]) & (here == row[x + 1])) |
                            ((here == row[x - width]) & (here == row[x + width]));
        counts[x] += (steepest <= most) & !is_on_line &
                     (is_crest(row[x - 1], here, row[x + 1], least) |
                      is_crest(row[x - width], here, row[x + width], least));
    }
}
