#include "vision/hash.h"

#include <math.h>

enum { MOST_FLIPPED = 4 }; /* bits: a clock's cell and a caret's, each with its neighbour */
/* Levels of brightness. A codec keeps the mean of a cell to well under this. */
static const double LEAST_STEP = 1.5;

static double mean_of_cell(const RvEdges *edges, int column, int row)
{
    int left = column * edges->width / (RV_HASH_SIDE + 1);
    int right = (column + 1) * edges->width / (RV_HASH_SIDE + 1);
    int top = row * edges->height / RV_HASH_SIDE;
    int bottom = (row + 1) * edges->height / RV_HASH_SIDE;
    guint sum = 0;
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            sum += rv_edges_grey(edges, x, y);
    return (double)sum / MAX(1, (right - left) * (bottom - top));
}

static gpointer take_hash(RvScreenState *state)
{
    const RvEdges *edges = rv_state_get_edges(state);
    RvHash *hash = g_new0(RvHash, 1);
    for (int row = 0; row < RV_HASH_SIDE; row++) {
        double here = mean_of_cell(edges, 0, row);
        for (int column = 0; column < RV_HASH_SIDE; column++) {
            double next = mean_of_cell(edges, column + 1, row);
            hash->rows[row] |= (fabs(next - here) > LEAST_STEP) << column;
            here = next;
        }
    }
    return hash;
}

RvHash rv_hash_of(RvScreenState *state)
{
    static const RvInsight hash = { take_hash, g_free };
    return *(const RvHash *)rv_state_get_insight(state, &hash);
}

gboolean rv_hashes_are_alike(RvHash a, RvHash b)
{
    int flipped = 0;
    for (int row = 0; row < RV_HASH_SIDE; row++)
        flipped += __builtin_popcount(a.rows[row] ^ b.rows[row]);
    return flipped <= MOST_FLIPPED;
}

char *rv_hash_to_text(RvHash hash)
{
    GString *text = g_string_new(NULL);
    for (int row = 0; row < RV_HASH_SIDE; row++)
        g_string_append_printf(text, "%04x", hash.rows[row]);
    return g_string_free(text, FALSE);
}
