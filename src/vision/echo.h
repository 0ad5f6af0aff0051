/* echo.h: how a field showed what was typed into it. Nothing is read. */
#pragma once

#include "base/base.h"

/* From the least to the most telling. */
typedef enum {
    RV_ECHO_NONE,    /* too little came up to tell */
    RV_ECHO_LETTERS, /* a line of other signs */
    RV_ECHO_MASK,    /* a line of dots or stars */
} RvEcho;

RvEcho rv_echo_between(const RvFrame *before, const RvFrame *after);
