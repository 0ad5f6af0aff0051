/* script.h: records a scripted screen, on a clock that takes no time.
 *
 * A script is steps separated by ";", each a time in ms and one of:
 *   show LABEL      the screen shows this from now on; at first it shows "start"
 *   move X Y, press, release, wheel, text TEXT, chord CHORD
 *   signal          as SIGINT does; a script ends with one, with the hot key F12, or with:
 *   lose            the display goes
 *   await COUNT     time stands still until another process could load that many events
 * Events reach the recorder a little late, as real ones do. */
#pragma once

#include "record/session.h"

/* Runs the tests, each with a data folder of its own. */
int script_run_tests(void);
RvStore *script_open_store(void);

/* Records into the workflow "w". */
gboolean script_record(const char *script, GError **error);

/* The newest recording of "w". */
RvRawSession *script_load(RvStore *store);
/* What a picture shows, or "-" for none. */
char *script_label(RvStore *store, const char *picture_id);
/* The newest recording, such as "press start>-, release ->menu". */
char *script_describe(void);
