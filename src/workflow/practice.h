/* practice.h: a workflow in use: where it stands, how far it is trusted, and how it changes. */
#pragma once

#include "workflow/autonomy.h"
#include "workflow/deeds.h"
#include "workflow/versions.h"
#include "workflow/whereabouts.h"
