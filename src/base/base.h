/* base.h: what every folder needs. Other folders include this header, not its parts. */
#pragma once

#include "base/box_json.h"
#include "base/clock.h"
#include "base/error.h"
#include "base/files.h"
#include "base/frame.h"
#include "base/geometry.h"
#include "base/json.h"
#include "base/log.h"
#include "base/median.h"
#include "base/notation.h"
#include "base/pattern.h"
#include "base/pixels.h"
#include "base/text.h"
