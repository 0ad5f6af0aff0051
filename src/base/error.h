/* error.h: code branches on an error's code, never on its text.
 *
 * A message says what happened and what to do next. It may reach a log, so it names columns and
 * line numbers, never a row's values. */
#pragma once

#include <glib.h>

#define RV_ERROR (rv_error_quark())
GQuark rv_error_quark(void);

typedef enum {
    RV_ERROR_USAGE,       /* the command line is wrong */
    RV_ERROR_BAD_INPUT,   /* a file or value from the user cannot be used */
    RV_ERROR_NOT_FOUND,   /* no such workflow, picture or target */
    RV_ERROR_AMBIGUOUS,   /* several targets fit equally well */
    RV_ERROR_UNCONFIRMED, /* input was sent and its expected effect did not show */
    RV_ERROR_STORE,       /* the data folder is full, damaged, too new or out of reach */
    RV_ERROR_SCREEN,      /* the screen is absent, lost or driven by another run */
    RV_ERROR_OCR,         /* the text reader cannot start */
    RV_ERROR_REFUSED,     /* the application shows an error that the workflow knows */
    RV_ERROR_PAUSED,      /* a person holds the work back */
    RV_ERROR_FROZEN,      /* the screen has not answered, or shown the task, for too long */
    RV_ERROR_STOPPED,     /* a person stopped the work */
    RV_ERROR_CONFLICT,    /* it does not fit what was done meanwhile, or is still to do */
    RV_ERROR_REROUTED,    /* one way to the screen is cut, and another is open */
    RV_ERROR_NO_MODEL,    /* none is set up, allowed, or answers */
    RV_ERROR_UNREACHABLE, /* the connection to the database was refused or lost */
} RvError;
