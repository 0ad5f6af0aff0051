/* pixels.h: the loops over rows of pixels that every frame goes through. Each runs on the widest
 * vector instructions that the processor has, and gives the same bytes on any. */
#pragma once

#include <glib.h>

/* With the unused byte at zero, frames that look the same are the same byte for byte. */
void rv_pixels_copy_colours(guint32 *restrict to, const guint32 *restrict from, gsize count);

void rv_pixels_to_grey(guint8 *restrict grey, const guint8 *restrict bgrx, gsize count);

/* 1 where a colour differs by more than `slack`, and 0 elsewhere. */
void rv_pixels_compare(guint8 *restrict differs, const guint8 *a, const guint8 *b, gsize count,
                       guint8 slack);

enum { RV_JUMP_LEFT = 1 << 0, RV_JUMP_ABOVE = 1 << 1 };

/* For each grey pixel but the first: the neighbours from which it differs by more than `slack`.
 * The row above lies just before `row`. */
void rv_pixels_flag_jumps(guint8 *restrict flags, const guint8 *row, int width, guint8 slack);

/* Adds 1 for each grey pixel, but the first and the last, that is a peak or a trough of at least
 * `least`, with no step of more than `most` beside it, and on no faint line. The rows above and
 * below lie just before and after `row`. */
void rv_pixels_count_crests(guint8 *restrict counts, const guint8 *row, int width, guint8 least,
                            guint8 most);
