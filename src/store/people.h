/* people.h: who acts, their sessions, and their guesses. See docs/accounts.md.
 *
 * Design: both are rows, so that servers which share a database share them. Times are in seconds
 * since 1970. */
#pragma once

#include "base/base.h"

typedef struct RvStore RvStore;

/* Each may do all that those before it may. Zero is none of them, so it is never a default. */
typedef enum { RV_ANYONE = 1, RV_VIEWER, RV_OPERATOR, RV_AUTHOR, RV_ADMINISTRATOR } RvAccountRole;

/* audit.c: the account in whose name this thread acts. A process inherits it by this variable. */
#define RV_ACTOR_VARIABLE "RPAV_ACTOR"
void rv_actor_set(const char *name); /* NULL for none */
const char *rv_actor_get(void);      /* or NULL */
/* The same or, if there is none, the system's user. */
char *rv_actor_name(void);

/* guesses.c */
typedef struct {
    const char *name; /* as typed: it need be no account's */
    const char *address;
    gint64 now;
} RvGuess;

/* Counts it as wrong before it is tried, so that guesses made together cannot outrun the count.
 * Returns 0; or, having counted nothing, the seconds to wait; or -1. */
int rv_store_charge_guess(RvStore *store, const RvGuess *guess, GError **error);

/* sessions.c */
enum { RV_SESSION_IDLE_SECONDS = 30 * 60, RV_SESSION_SECONDS = 12 * 60 * 60 };
/* For a guess that was right, whose charge is taken back. */
gboolean rv_store_open_session(RvStore *store, const char *digest, const RvGuess *guess,
                               GError **error);
/* RV_ERROR_NOT_FOUND if it has ended. `is_activity` puts off its end by idleness. */
gboolean rv_store_check_session(RvStore *store, const char *digest, gint64 now,
                                gboolean is_activity, GError **error);
gboolean rv_store_close_session(RvStore *store, const char *digest, GError **error);
