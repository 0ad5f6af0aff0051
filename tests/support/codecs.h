/* codecs.h: what a remote desktop does to a picture. */
#pragma once

#include "base/base.h"

enum { JPEG_BLOCK = 16 }; /* pixels a side, coded together */

/* With colour at half the resolution each way, as viewers send it at low quality. */
RvFrame *through_jpeg(const RvFrame *frame, int quality);

/* Three bits of red, three of green and two of blue. */
RvFrame *through_256_colours(const RvFrame *frame);
