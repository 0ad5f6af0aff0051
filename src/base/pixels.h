/* pixels.h: the loops over rows of pixels that every frame goes through. Each runs on the widest
 * vector instructions that the processor has, and gives the same bytes on any. */
#pragma once

#include <glib.h>
#include <string.h>

/* Before a function: the program holds it twice, and takes the build for these instructions if the
 * processor has them. A program that is compiled for a recent processor needs only one. */
#if defined(__x86_64__) && !defined(__AVX2__)
#define RV_ALSO_BUILT_FOR(instructions) __attribute__((target_clones(instructions, "default")))
#else
#define RV_ALSO_BUILT_FOR(instructions)
#endif

/* With the unused byte at zero, frames that look the same are the same byte for byte. */
void rv_pixels_clear_unused(guint32 *pixels, gsize count);

void rv_pixels_to_grey(guint8 *restrict grey, const guint8 *restrict bgrx, gsize count);

/* 1 where a colour differs by more than `slack`, and 0 elsewhere. */
void rv_pixels_compare(guint8 *restrict differs, const guint8 *a, const guint8 *b, gsize count,
                       guint8 slack);

enum { RV_JUMP_LEFT = 1 << 0, RV_JUMP_ABOVE = 1 << 1 };

/* For each grey pixel but the first: the neighbours from which it differs by more than `slack`.
 * The row above lies just before `row`. */
void rv_pixels_flag_jumps(guint8 *restrict flags, const guint8 *row, int width, guint8 slack);

/* 1 where a pixel has `flag`, as do those one and two steps further; 0 elsewhere. */
void rv_pixels_flag_streaks(guint8 *restrict starts, const guint8 *flags, gsize count, gsize step,
                            guint8 flag);

/* 1 where a grey pixel and the next differ by more than `jump`, and both come again, to within
 * `slack`, two or three steps further; 0 elsewhere. */
void rv_pixels_flag_dots(guint8 *restrict starts, const guint8 *grey, gsize count, gsize step,
                         guint8 jump, guint8 slack);

/* Adds 1 for each grey pixel, but the first and the last, that is a peak or a trough of at least
 * `least`, with no step of more than `most` beside it, and on no faint line. The rows above and
 * below lie just before and after `row`. */
void rv_pixels_count_crests(guint8 *restrict counts, const guint8 *row, int width, guint8 least,
                            guint8 most);

/* For each grey pixel, adds and counts the one at `offset` from it, if they differ by no more than
 * its own slack. */
void rv_pixels_add_near(guint16 *restrict sums, guint8 *restrict counts, const guint8 *grey,
                        gssize offset, const guint8 *slacks, gsize count);

/* Of `count` bytes that are each 0 or 1, the first 1 from `from` on; `count` if there is none. */
static inline int rv_pixels_next(const guint8 *ones, int from, int count)
{
    if (from < count && ones[from]) /* they come in runs */
        return from;
    const guint8 *next = from < count ? memchr(ones + from, 1, count - from) : NULL;
    return next ? (int)(next - ones) : count;
}
