/* credentials.h: what accounts.c, sign_in.c and agents.c share. */
#pragma once

#include "library/accounts.h"

/* The sealed setting. Its `accounts` and `tokens` are objects, by name; each has a `role` and a
 * `hash`, and an account has a `stamp`. */
#define RV_PEOPLE "people"

/* An account's, a token's or an agent's, as it is kept: without spaces around it, in lower case. */
char *rv_name_tidy(const char *name);
/* Replaces the password, unless the account has changed since it had `stamp`. Returns the new
 * stamp. */
char *rv_account_renew_password(RvStore *store, const char *name, const char *stamp,
                                const char *password, GError **error);

/* credentials.c: 256 random bits, in hexadecimal. Nobody chose it, so rv_text_digest hides it. */
char *rv_secret_make(void);

gboolean rv_password_is_fit(const char *password, const char *name, GError **error);
char *rv_password_hash(const char *password, GError **error);
/* It takes as long for a NULL `hash`, which no password fits. */
gboolean rv_password_matches(const char *hash, const char *password);
