/* blobs.h: connected pieces of ink, and how they join into words and phrases. */
#pragma once

#include "vision/edges.h"

/* Pixels. */
enum {
    RV_TALLEST_MARK = 72, /* a heading at 200%; anything taller is a picture */
    RV_SPECK = 5,         /* dots, accents, commas and rounded corners are no taller */
    RV_LEAST_SIDE = 3,    /* of a mark that is kept */
    RV_LEAST_ICON = 11,
};

typedef struct {
    RvBox box;
    int pixels;
    int largest_piece; /* the area of its box */
    gboolean rule_above, rule_below;
    int rule_beside; /* the column of a vertical rule that it touches, or 0 */
    gboolean is_icon;
} RvBlob;

/* A GArray of RvBlob. It works on the flags, and leaves them as they were. */
GArray *rv_blobs_find(RvEdges *edges);

/* Joins letters into words, and words into phrases. Icons stay apart. */
void rv_blobs_join(const RvEdges *edges, GArray *blobs);

/* Takes an icon off the start of each phrase that it has run into. */
void rv_blobs_part_icons(const RvEdges *edges, GArray *blobs);
