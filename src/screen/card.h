/* card.h: a few lines for the person at the screen, as a picture. */
#pragma once

#include "base/base.h"

/* 0xRRGGBB: an orange that few applications have. */
enum { RV_CARD_COLOUR = 0xff7a00 };

/* At most `width` wide. The first line is in bold; a line too long loses its middle. */
RvFrame *rv_card_draw(const char *words, int width);
