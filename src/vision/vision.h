/* vision.h: what is on a screen. Other folders include this header, not its parts. */
#pragma once

#include "vision/changes.h"
#include "vision/closeup.h"
#include "vision/context.h"
#include "vision/elements/elements.h"
#include "vision/fusion.h"
#include "vision/ground.h"
#include "vision/hash.h"
#include "vision/labels.h"
#include "vision/likeness.h"
#include "vision/meaning.h"
#include "vision/nearest.h"
#include "vision/perception.h"
#include "vision/pictures.h"
#include "vision/state.h"
#include "vision/toggles.h"
#include "vision/values.h"
