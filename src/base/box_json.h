/* box_json.h: a box as [x, y, width, height]. */
#pragma once

#include "base/frame.h"

#include <jansson.h>

static inline json_t *rv_box_to_json(RvBox box)
{
    return json_pack("[iiii]", box.x, box.y, box.width, box.height);
}

/* Empty, unless it is a box that a frame could hold. */
static inline RvBox rv_box_from_json(json_t *value)
{
    RvBox box;
    gboolean is_sound =
        json_unpack(value, "[iiii!]", &box.x, &box.y, &box.width, &box.height) == 0 &&
        MAX(MAX(ABS((gint64)box.x), ABS((gint64)box.y)), MAX(box.width, box.height)) <=
            RV_FRAME_MAX_SIDE;
    return is_sound ? box : (RvBox){ 0 };
}
