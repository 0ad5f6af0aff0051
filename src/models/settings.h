/* settings.h: what providers.c needs of the settings, beyond models.h. */
#pragma once

#include "models/models.h"

/* Whether the owner has named a provider, rather than left all to the defaults. */
gboolean rv_settings_name_a_provider(RvStore *store);

/* The words of a list, which commas or spaces part. */
GStrv rv_settings_split(const char *list);
