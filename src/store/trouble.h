/* trouble.h: what to tell a person when the data folder fails. Each returns FALSE. */
#pragma once

#include "base/base.h"

/* `number` is an errno. */
gboolean rv_trouble_system(const char *folder, int number, GError **error);

/* `cause` is a clause, such as "its key file is missing". */
gboolean rv_trouble_damage(const char *folder, const char *cause, GError **error);
