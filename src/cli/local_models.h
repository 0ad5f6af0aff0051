/* local_models.h: the actions of "rpav models" on those that run in this process. */
#pragma once

#include "base/base.h"

void rv_cli_list_models(gboolean json);
/* `folder` may be NULL. */
gboolean rv_cli_pull_model(const char *name, const char *folder, GError **error);
gboolean rv_cli_remove_model(const char *name, GError **error);
