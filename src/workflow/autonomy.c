#include "workflow/autonomy.h"

#include <string.h>

enum { ALL = 100 }; /* percent */

static const RvThresholds USUAL_THRESHOLDS = { 2, 5, 90, 20, 90 };

const char *rv_autonomy_name(RvAutonomy state)
{
    static const char *const names[] = { "OBSERVATION", "COACHING", "AUTO_CANDIDATE",
                                         "AUTO_CONFIRMED" };
    return names[state];
}

RvStanding rv_standing_from_json(json_t *stored)
{
    RvStanding standing = { RV_OBSERVATION, USUAL_THRESHOLDS };
    RvThresholds *wanted = &standing.thresholds;
    const char *behaviour = "";
    const char *built = "";
    int state = RV_OBSERVATION;
    json_unpack(stored, "{s?i s?s s?s s?i s?[iiiii] s?[ii]}", "state", &state, "behaviour",
                &behaviour, "built", &built, "demonstrations", &standing.demonstrations,
                "thresholds", &wanted->demonstrations, &wanted->coached_rows,
                &wanted->accepted_percent, &wanted->supervised_rows, &wanted->success_percent,
                "precision", &standing.precision.proposed, &standing.precision.accepted);
    standing.state = CLAMP(state, RV_OBSERVATION, RV_AUTO_CONFIRMED);
    if (MAX(strlen(behaviour), strlen(built)) < RV_FINGERPRINT_SIZE) {
        g_strlcpy(standing.behaviour, behaviour, sizeof standing.behaviour);
        g_strlcpy(standing.built, built, sizeof standing.built);
    }
    json_t *coached = json_object_get(stored, "coached");
    json_t *rows = json_object_get(stored, "rows");
    standing.coached_count = (int)MIN(json_array_size(coached), RV_REMEMBERED_ROWS);
    standing.row_count = (int)MIN(json_array_size(rows), RV_REMEMBERED_ROWS);
    for (int i = 0; i < standing.coached_count; i++)
        json_unpack(json_array_get(coached, i), "[ii]", &standing.coached[i].proposed,
                    &standing.coached[i].accepted);
    for (int i = 0; i < standing.row_count; i++) {
        int fate = RV_WENT_BADLY;
        json_unpack(json_array_get(rows, i), "[ii]", &fate, &standing.rows[i].ms);
        standing.rows[i].fate = fate;
    }
    return standing;
}

json_t *rv_standing_to_json(const RvStanding *standing)
{
    const RvThresholds *wanted = &standing->thresholds;
    json_t *coached = json_array();
    json_t *rows = json_array();
    for (int i = 0; i < standing->coached_count; i++)
        json_array_append_new(coached, json_pack("[ii]", standing->coached[i].proposed,
                                                 standing->coached[i].accepted));
    for (int i = 0; i < standing->row_count; i++)
        json_array_append_new(rows,
                              json_pack("[ii]", (int)standing->rows[i].fate, standing->rows[i].ms));
    return json_pack("{si ss ss si s[iiiii] s[ii] so so}", "state", (int)standing->state,
                     "behaviour", standing->behaviour, "built", standing->built, "demonstrations",
                     standing->demonstrations, "thresholds", wanted->demonstrations,
                     wanted->coached_rows, wanted->accepted_percent, wanted->supervised_rows,
                     wanted->success_percent, "precision", standing->precision.proposed,
                     standing->precision.accepted, "coached", coached, "rows", rows);
}

static RvScore latest_coaching(const RvStanding *standing)
{
    RvScore sum = { 0 };
    for (int i = 0; i < MIN(standing->coached_count, standing->thresholds.coached_rows); i++) {
        sum.proposed += standing->coached[i].proposed;
        sum.accepted += standing->coached[i].accepted;
    }
    return sum;
}

static const char *climb(RvStanding *standing)
{
    const RvThresholds *wanted = &standing->thresholds;
    const char *why = NULL;
    if (standing->state == RV_OBSERVATION && standing->demonstrations >= wanted->demonstrations) {
        standing->state = RV_COACHING;
        why = "it has enough demonstrations";
    }
    RvScore score = latest_coaching(standing);
    if (standing->state == RV_COACHING && standing->coached_count >= wanted->coached_rows &&
        ALL * score.accepted >= wanted->accepted_percent * score.proposed) {
        standing->state = RV_AUTO_CANDIDATE;
        why = "enough of its proposals were accepted";
    }
    return why;
}

static const char *withdraw_trust(RvStanding *standing, const char *why)
{
    gboolean was_confirmed = standing->state == RV_AUTO_CONFIRMED;
    standing->state = MIN(standing->state, RV_AUTO_CANDIDATE);
    standing->row_count = 0;
    return was_confirmed ? why : NULL;
}

const char *rv_standing_meet(RvStanding *standing, const char *behaviour, int demonstrations)
{
    const char *why = g_str_equal(standing->behaviour, behaviour)
                          ? NULL
                          : withdraw_trust(standing, "what it does has been changed");
    g_strlcpy(standing->behaviour, behaviour, sizeof standing->behaviour);
    standing->demonstrations = demonstrations;
    return why ? why : climb(standing);
}

void rv_standing_add_predictions(RvStanding *standing, RvScore score)
{
    standing->precision.proposed += score.proposed;
    standing->precision.accepted += score.accepted;
}

/* Frees the first place of one of the standing's lists. */
static void make_room(void *list, int *count, gsize size)
{
    *count = MIN(*count + 1, RV_REMEMBERED_ROWS);
    memmove((char *)list + size, list, (*count - 1) * size);
}

const char *rv_standing_add_coached_row(RvStanding *standing, RvScore score)
{
    rv_standing_add_predictions(standing, score);
    make_room(standing->coached, &standing->coached_count, sizeof score);
    standing->coached[0] = score;
    return climb(standing);
}

RvRowSums rv_standing_sum_up(const RvStanding *standing, int most)
{
    RvRowSums sums = { MIN(most, standing->row_count) };
    for (int i = 0; i < sums.rows; i++) {
        gboolean went_well = standing->rows[i].fate == RV_WENT_WELL;
        sums.successes += went_well;
        sums.success_ms += went_well ? standing->rows[i].ms : 0;
        sums.wrong += standing->rows[i].fate == RV_WENT_WRONG;
    }
    return sums;
}

const char *rv_standing_add_row(RvStanding *standing, RvPastRow row)
{
    const RvThresholds *wanted = &standing->thresholds;
    make_room(standing->rows, &standing->row_count, sizeof row);
    standing->rows[0] = row;
    RvRowSums sums = rv_standing_sum_up(standing, wanted->supervised_rows);
    gboolean fails_often = ALL * (sums.rows - sums.successes) >
                           (ALL - wanted->success_percent) * wanted->supervised_rows;
    const char *why = row.fate == RV_WENT_WRONG     ? "a row was wrong"
                      : row.fate == RV_MET_A_CHANGE ? "the application's screen has changed"
                      : fails_often                 ? "too many of its latest rows have stopped"
                                                    : NULL;
    return why && standing->state == RV_AUTO_CONFIRMED ? withdraw_trust(standing, why) : NULL;
}

gboolean rv_standing_may_be_approved(const RvStanding *standing)
{
    const RvThresholds *wanted = &standing->thresholds;
    RvRowSums sums = rv_standing_sum_up(standing, wanted->supervised_rows);
    return standing->state == RV_AUTO_CANDIDATE && sums.rows == wanted->supervised_rows &&
           sums.wrong == 0 && ALL * sums.successes > wanted->success_percent * sums.rows;
}

const char *rv_standing_approve(RvStanding *standing)
{
    if (!rv_standing_may_be_approved(standing))
        return NULL;
    standing->state = RV_AUTO_CONFIRMED;
    return "a person approved it";
}

char *rv_standing_tell_needs(const RvStanding *standing)
{
    const RvThresholds *wanted = &standing->thresholds;
    RvScore score = latest_coaching(standing);
    RvRowSums sums = rv_standing_sum_up(standing, wanted->supervised_rows);
    switch (standing->state) {
    case RV_OBSERVATION:
        return g_strdup_printf("COACHING needs %d demonstrations, and it has %d: use \"rpav "
                               "watch\", or \"rpav record\" and \"rpav build\".",
                               wanted->demonstrations, standing->demonstrations);
    case RV_COACHING:
        return g_strdup_printf("AUTO_CANDIDATE needs %d coached rows with %d%% of the proposals "
                               "accepted; it has %d, with %d of %d.",
                               wanted->coached_rows, wanted->accepted_percent,
                               MIN(standing->coached_count, wanted->coached_rows), score.accepted,
                               score.proposed);
    case RV_AUTO_CANDIDATE:
        return rv_standing_may_be_approved(standing)
                   ? g_strdup("AUTO_CONFIRMED needs only a person's \"rpav approve\".")
                   : g_strdup_printf("AUTO_CONFIRMED needs %d supervised rows with over %d%% done "
                                     "and none wrong; it has %d, with %d done and %d wrong.",
                                     wanted->supervised_rows, wanted->success_percent, sums.rows,
                                     sums.successes, sums.wrong);
    default:
        return NULL;
    }
}
