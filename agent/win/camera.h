/* camera.h: Windows' two ways to capture, for core/capture.h. */
#pragma once

#include "core/capture.h"

extern const RvCamera rv_camera;
