/* people.h: who may do what. See docs/accounts.md. */
#pragma once

/* Each may do all that those before it may. Zero is none of them, so it is never a default. */
typedef enum { RV_ANYONE = 1, RV_VIEWER, RV_OPERATOR, RV_AUTHOR, RV_ADMINISTRATOR } RvAccountRole;
