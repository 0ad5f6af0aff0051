/* screens.h: the screens that the server was given, then its agents', known by their positions;
 * and its recent captures. Any thread may call. */
#pragma once

#include "server/exchange.h"

RvScreens *rv_screens_new(const char *const *specs);
void rv_screens_free(RvScreens *screens);

/* Its position, which is a new one unless the agent has one. */
int rv_screens_seat_agent(RvScreens *screens, const char *name);

/* Lent. RV_ERROR_NOT_FOUND past the last. */
const char *rv_screens_get_spec(RvScreens *screens, int index, GError **error);

/* `sequence`, which may be NULL, is set to a number that changes when the picture does. */
RvFrame *rv_screens_look(RvScreens *screens, int index, int *sequence, GError **error);

typedef enum {
    RV_INPUT_MOVE,
    RV_INPUT_CLICK,
    RV_INPUT_DRAG,
    RV_INPUT_SCROLL,
    RV_INPUT_TYPE,
    RV_INPUT_KEY
} RvInputKind;

typedef struct {
    RvInputKind kind;
    RvFramePoint at, to;
    RvButton button;
    int notches;
    const char *text; /* or a chord */
} RvInput;

/* As a person's. */
gboolean rv_screens_send(RvScreens *screens, int index, const RvInput *input, GError **error);

/* clang-format off */
#define RV_SCREEN_FIELD(index) { "screen", .number = (index), .most = G_MAXINT }
/* clang-format on */

/* captures.c: a recent capture or, failing that, a picture of the data folder. */
RvFrame *rv_find_picture(const RvExchange *exchange, const char *id, GError **error);
