/* loss.c: how far the network's answer for a cell is from the wanted one, and which way. */
#include "train.h"

#include <math.h>

/* Against a cell's role. */
static const float CORE_WORTH = 0.7F, TABLE_WORTH = 0.15F, STATE_WORTH = 0.4F, EDGE_WORTH = 0.08F;
static const float GAP_WORTH = 3;   /* one cell between two elements is enough to join them */
static const float RARITY = 3;      /* a state seldom holds, and would never be learned */
static const float ROUNDING = 0.1F; /* of the absolute error, at zero */

static float yes_or_no(float logit, float wanted, float worth, float *blame)
{
    enum { CERTAIN = 12 }; /* a logit: most cells are blank, and need no exponential */
    float odds = fabsf(logit) > CERTAIN ? 0 : expf(-fabsf(logit));
    *blame = worth * ((logit > 0 ? 1 : odds) / (1 + odds) - wanted);
    return worth * (MAX(logit, 0) - logit * wanted + (odds > 0 ? logf(1 + odds) : 0));
}

static float which_role(const float *said, const float *wanted, float worth, float *blame)
{
    float top = said[0];
    for (int role = 1; role < RV_SAYS_CORE; role++)
        top = MAX(top, said[role]);
    float total = 0;
    for (int role = 0; role < RV_SAYS_CORE; role++)
        total += blame[role] = expf(said[role] - top);
    float loss = top + logf(total);
    for (int role = 0; role < RV_SAYS_CORE; role++) {
        blame[role] = worth * (blame[role] / total - wanted[role]);
        loss -= wanted[role] * said[role];
    }
    return worth * loss;
}

float loss_of_cell(const float *said, const float *wanted, float *blame)
{
    float worth = wanted[LESSON_WEIGHT];
    if (worth < 0)
        return 0;
    float loss =
        yes_or_no(said[RV_SAYS_TABLE], wanted[RV_SAYS_TABLE], TABLE_WORTH, blame + RV_SAYS_TABLE);
    float outside = wanted[LESSON_NEIGHBOURS] > 1 ? GAP_WORTH : 1;
    loss += yes_or_no(said[RV_SAYS_CORE], wanted[RV_SAYS_CORE],
                      CORE_WORTH * (worth > 0 ? MAX(sqrtf(worth), 0.5F) : outside),
                      blame + RV_SAYS_CORE);
    if (worth == 0)
        return loss;
    loss += which_role(said, wanted, worth, blame);
    for (int c = RV_SAYS_DISABLED; c < RV_SAYS_LEFT; c++)
        loss += yes_or_no(said[c], wanted[c], STATE_WORTH * worth * (wanted[c] > 0 ? RARITY : 1),
                          blame + c);
    for (int c = RV_SAYS_LEFT; c < RV_SAYS_COUNT; c++) {
        float error = said[c] - wanted[c];
        float size = sqrtf(error * error + ROUNDING);
        blame[c] = EDGE_WORTH * worth * error / size;
        loss += EDGE_WORTH * worth * (size - sqrtf(ROUNDING));
    }
    return loss;
}
