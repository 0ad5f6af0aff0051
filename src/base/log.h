/* log.h: the log of a program that stays up: one JSON object a line, on standard error. */
#pragma once

#include "base/json.h"

/* Takes `details`, an object or NULL, which must hold no row's values and no secret. */
void rv_log(const char *event, json_t *details);
