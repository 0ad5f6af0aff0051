/* accounts.h: people, programs' tokens, and signing in. See docs/accounts.md.
 *
 * Design: accounts and tokens are one sealed setting, so none can be forged without the key. Each
 * account has a secret *stamp*, which is part of its sessions' digests: a new stamp ends them all,
 * on every server, in the same commit as the change that calls for it.
 * A call that takes a password needs 64 MiB, and a tenth of a second or so. */
#pragma once

#include "store/store.h"

enum {
    RV_SHORTEST_PASSWORD = 12,  /* characters */
    RV_LONGEST_PASSWORD = 1000, /* bytes */
    RV_MOST_ACCOUNTS = 1000,    /* and as many tokens */
};

/* From RV_VIEWER on. */
#define RV_ACCOUNT_ROLES RV_NAMES("viewer", "operator", "author", "administrator")
const char *rv_account_role_name(RvAccountRole role);
/* 0 for an unknown name, or NULL. */
RvAccountRole rv_account_role_named(const char *name);

/* accounts.c: `accounts` and `tokens`, two arrays by name: each one's `name`, `role`, when it was
 * `created` and `by` whom. */
json_t *rv_library_list_accounts(RvStore *store, GError **error);
/* -1 on error. */
int rv_library_count_accounts(RvStore *store, GError **error);
/* These three give RV_ERROR_CONFLICT rather than leave accounts without an administrator. */
gboolean rv_library_add_account(RvStore *store, const char *name, RvAccountRole role,
                                const char *password, GError **error);
/* A `role` of 0, or a NULL `password`, is left as it is. */
gboolean rv_library_change_account(RvStore *store, const char *name, RvAccountRole role,
                                   const char *password, GError **error);
gboolean rv_library_remove_account(RvStore *store, const char *name, GError **error);
/* Returns it, for the only time. */
char *rv_library_add_token(RvStore *store, const char *name, RvAccountRole role, GError **error);
gboolean rv_library_revoke_token(RvStore *store, const char *name, GError **error);

/* sign_in.c */
typedef struct {
    RvGuess guess;
    const char *password;
    const char *new_password; /* to change it on the way; or NULL */
    int wait;                 /* is set, in seconds, after too many wrong guesses */
} RvSignIn;

/* Returns a session's token. RV_ERROR_NOT_FOUND for a wrong name or password, alike. */
char *rv_library_sign_in(RvStore *store, RvSignIn *attempt, GError **error);

typedef struct {
    char *name; /* an account's, or "token:" and a token's */
    RvAccountRole role;
    char *session; /* its digest; or NULL for an API token */
} RvCaller;

void rv_caller_clear(RvCaller *caller);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RvCaller, rv_caller_clear)

/* Whose token this is. RV_ERROR_NOT_FOUND if it is nobody's. See rv_store_check_session. */
gboolean rv_library_identify(RvStore *store, const char *token, gint64 now, gboolean is_activity,
                             RvCaller *caller, GError **error);
