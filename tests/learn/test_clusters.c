#include "learn/clusters.h"

#include <math.h>

/* Radians between neighbours. */
static const double REACH = 0.1;

static guint *cluster(const double *angles, guint count, guint fewest)
{
    static const RvSpace plane = { "plane", 1, 2 };
    g_autoptr(GPtrArray) points = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(
            points,
            rv_embedding_new(&plane, (float[]){ (float)cos(angles[i]), (float)sin(angles[i]) }, 0));
    return rv_clusters_find(points, cos(REACH), fewest);
}

static void test_border_joins_and_does_not_spread(void)
{
    static const double angles[] = { 0.30, 0.21, 0.12, 0.05, 0.04, 0.03, 2 };
    static const guint wanted[] = { 0, 2, 2, 2, 2, 2, 6 };
    g_autofree guint *clusters = cluster(angles, G_N_ELEMENTS(angles), 4);
    g_assert_cmpmem(clusters, sizeof wanted, wanted, sizeof wanted);
}

/* On a line, and with two for a core, clusters part just where a gap is too wide. */
static void test_clusters_part_at_wide_gaps(void)
{
    enum { COUNT = 12 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 200; round++) {
        double angles[COUNT] = { 0 };
        gboolean is_wide[COUNT];
        for (int i = 1; i < COUNT; i++) {
            is_wide[i] = g_rand_boolean(random);
            angles[i] =
                angles[i - 1] + REACH * (g_rand_double_range(random, 0.1, 0.9) + is_wide[i]);
        }
        g_autofree guint *clusters = cluster(angles, COUNT, 2);
        for (int i = 1; i < COUNT; i++)
            g_assert_cmpint(clusters[i] != clusters[i - 1], ==, is_wide[i]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/border-joins-and-does-not-spread", test_border_joins_and_does_not_spread);
    g_test_add_func("/clusters-part-at-wide-gaps", test_clusters_part_at_wide_gaps);
    return g_test_run();
}
