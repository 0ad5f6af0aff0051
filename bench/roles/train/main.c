/* main.c: roles_train SCREENS WEIGHTS SECONDS RATE. Goes on from WEIGHTS, if there are any. */
#include "train.h"

#include <malloc.h>
#include <stdio.h>

enum { STEPS_A_SAVE = 200, WARM_STEPS = 100 };
enum { DESKS = 4 };                /* boards of one step, studied side by side */
static const double COOLING = 0.7; /* the last share of the time, over which the rate falls to 0 */
/* The share of the earlier weights in the result. The last ones alone fit the drawn screens best,
 * and unfamiliar applications worse. */
static const float KEPT = 1.0F / 3;

typedef struct {
    Board board;
    Study *study;
    GRand *random;
} Desk;

static void save(const RvWeights *weights, const char *path)
{
    g_autoptr(GBytes) packed = weights_pack(weights);
    g_autoptr(GError) error = NULL;
    gssize size = (gssize)g_bytes_get_size(packed);
    if (!g_file_set_contents(path, g_bytes_get_data(packed, NULL), size, &error))
        g_error("%s", error->message);
}

static void blend_in(RvWeights *weights, GBytes *packed)
{
    g_auto(RvWeights) earlier = rv_weights_unpack(packed);
    for (int i = 0; i < RV_LAYERS; i++)
        for (int k = 0; k < rv_layer_size(&RV_NETWORK[i]); k++)
            weights->layers[i][k] += KEPT * (earlier.layers[i][k] - weights->layers[i][k]);
}

static double take_step(Desk *desks, const glob_t *screens, Descent *descent, float rate)
{
    RvWeights slopes[DESKS];
    double loss = 0;
#pragma omp parallel for reduction(+ : loss)
    for (int d = 0; d < DESKS; d++) {
        slopes[d] = rv_weights_new();
        board_fill(&desks[d].board, screens, desks[d].random);
        loss += study_board(desks[d].study, &desks[d].board, &descent->weights, &slopes[d]);
    }
    descent_step(descent, slopes, DESKS, rate);
    for (int d = 0; d < DESKS; d++)
        rv_weights_clear(&slopes[d]);
    return loss / DESKS;
}

int main(int argc, char **argv)
{
    if (argc != 5) {
        fprintf(stderr, "Usage: roles_train SCREENS WEIGHTS SECONDS RATE\n");
        return 2;
    }
    /* Fresh pages for every piece would cost more than drawing it. */
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, G_MAXINT);
    g_autofree char *pattern = g_build_filename(argv[1], "*.json", NULL);
    glob_t screens;
    if (glob(pattern, 0, NULL, &screens) != 0)
        g_error("%s holds no screen.", argv[1]);

    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Descent descent = descent_new(random);
    g_autoptr(GBytes) earlier = load_file(argv[2]);
    if (earlier) {
        rv_weights_clear(&descent.weights);
        descent.weights = rv_weights_unpack(earlier);
        g_rand_set_seed(random, g_bytes_hash(earlier));
    }
    Desk desks[DESKS];
    for (int d = 0; d < DESKS; d++)
        desks[d] = (Desk){ board_new(), study_new(), g_rand_new_with_seed(g_rand_int(random)) };

    g_autoptr(GTimer) timer = g_timer_new();
    double loss = 0;
    double left = 1;
    for (int step = 1; left > 0; step++) {
        double pace = MIN(1, MIN((double)step / WARM_STEPS, left / COOLING));
        loss += take_step(desks, &screens, &descent, (float)(g_ascii_strtod(argv[4], NULL) * pace));
        left = 1 - g_timer_elapsed(timer, NULL) / g_ascii_strtod(argv[3], NULL);
        if (left <= 0 && earlier)
            blend_in(&descent.weights, earlier);
        if (step % STEPS_A_SAVE == 0 || left <= 0) {
            save(&descent.weights, argv[2]);
            printf("step %d: loss %.4f\n", step, loss / ((step - 1) % STEPS_A_SAVE + 1));
            fflush(stdout);
            loss = 0;
        }
    }
    globfree(&screens);
    return 0;
}
