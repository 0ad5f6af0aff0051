/* canvas.h: the picture that an agent's tiles are painted on. */
#pragma once

#include "base/base.h"
#include "screen/wire/wire.h"

typedef struct RvCanvas RvCanvas;

/* From a DESKTOP. NULL if that has more pixels than a frame may. */
RvCanvas *rv_canvas_new(const RvWireMessage *desktop);
void rv_canvas_free(RvCanvas *canvas);

/* FALSE for a TILE that is damaged, or reaches outside. */
gboolean rv_canvas_paint(RvCanvas *canvas, const RvWireMessage *tile);

RvFrame *rv_canvas_copy(const RvCanvas *canvas);
