/* trouble.h: what to tell a person when the data folder fails. Each returns FALSE. */
#pragma once

#include "base/base.h"

/* `number` is an errno. */
gboolean rv_trouble_system(const char *folder, int number, GError **error);

/* `cause` is a clause, such as "its key file is missing". */
gboolean rv_trouble_damage(const char *folder, const char *cause, GError **error);

/* `fault` follows "its key file", as "is missing" does. */
gboolean rv_trouble_key(const char *folder, const char *fault, const char *path, GError **error);
