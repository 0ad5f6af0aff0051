/* refusals.h: the links that this process knows were refused, and will not dial again.
 *
 * Design: a page that polls opens a new screen each time, and would lock the account. So a refusal
 * outlives its screen and its hub, and stands until the desktop's password is set anew.
 * Threads: any. */
#pragma once

/* What changes each time that this secret is set; NULL if the vault cannot be read. It is taken
 * before dialling, so that a password that is put right meanwhile is not blamed. */
char *rv_refusals_stamp(const char *secret);

void rv_refusals_note(const char *hub_name, const char *stamp, const char *why);
/* Why it was refused; NULL if it was not, or under another stamp. */
char *rv_refusals_find(const char *hub_name, const char *stamp);
