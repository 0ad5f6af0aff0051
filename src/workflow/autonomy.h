/* autonomy.h: the ladder of trust.
 *
 * Design: trust is given to a behaviour, known by its fingerprint, and not to a version's number.
 * So no way of changing a workflow, or one that it calls, can keep what the former one earned.
 * A function that moves the state returns why, for a person to read; or else NULL. */
#pragma once

#include "workflow/workflow.h"

typedef enum { RV_OBSERVATION, RV_COACHING, RV_AUTO_CANDIDATE, RV_AUTO_CONFIRMED } RvAutonomy;

const char *rv_autonomy_name(RvAutonomy state);

/* Rows that are remembered, and so the most that a threshold can ask for. */
enum { RV_REMEMBERED_ROWS = 200 };

typedef struct {
    int demonstrations;
    int coached_rows, accepted_percent;   /* at least */
    int supervised_rows, success_percent; /* more than */
} RvThresholds;

typedef enum {
    RV_WENT_WELL,
    RV_WENT_BADLY,   /* it stopped, for a cause that was not the row's */
    RV_MET_A_CHANGE, /* the screen is no longer the one that was taught */
    RV_WENT_WRONG,   /* a person refused its write, or says that it saved a wrong thing */
} RvFate;

typedef struct {
    RvFate fate;
    int ms;
} RvPastRow;

typedef struct {
    int proposed, accepted;
} RvScore;

enum { RV_FINGERPRINT_SIZE = 65 };

typedef struct {
    RvAutonomy state;
    RvThresholds thresholds;
    char behaviour[RV_FINGERPRINT_SIZE];
    char built[RV_FINGERPRINT_SIZE]; /* of what the demonstrations last gave, without callees */
    int demonstrations;
    RvScore precision; /* of all predictions and proposals */
    int coached_count, row_count;
    RvScore coached[RV_REMEMBERED_ROWS]; /* the latest first */
    RvPastRow rows[RV_REMEMBERED_ROWS];  /* likewise, since the last edit or demotion */
} RvStanding;

/* An empty object gives that of a new workflow. */
RvStanding rv_standing_from_json(json_t *stored);
json_t *rv_standing_to_json(const RvStanding *standing);

/* With the newest version, and after the thresholds have changed. */
const char *rv_standing_meet(RvStanding *standing, const char *behaviour, int demonstrations);
void rv_standing_add_predictions(RvStanding *standing, RvScore score);
const char *rv_standing_add_coached_row(RvStanding *standing, RvScore score);
const char *rv_standing_add_row(RvStanding *standing, RvPastRow row);
const char *rv_standing_approve(RvStanding *standing);

/* Of the latest `most` rows. */
typedef struct {
    int rows, successes, wrong;
    gint64 success_ms;
} RvRowSums;

RvRowSums rv_standing_sum_up(const RvStanding *standing, int most);
gboolean rv_standing_may_be_approved(const RvStanding *standing);

/* What the next promotion still needs, in a sentence; NULL at the top. */
char *rv_standing_tell_needs(const RvStanding *standing);
