/* vote.h: does the screen show this very text?
 *
 * Design: one reading is too weak both to trust and to stop on. So the wanted text is a hypothesis,
 * and each way of reading votes on each of its characters. */
#pragma once

#include "vision/reader.h"
#include "vision/shapes.h"

typedef struct {
    const char *text;
    gboolean open_start, open_end; /* other words may come before it, or after it */
} RvWanted;

/* For a value that chooses a record, whose rivals are its look-alikes: the votes for its weakest
 * character. Letter case and the grouping of digits do not count; accents and punctuation do.
 * `shapes`, which may be NULL, overrule the engine where they are clear. */
int rv_vote_identifier(RvWanted wanted, const RvReadings *readings, const RvShape *shapes);

/* How a field shows what is typed into it. */
typedef enum {
    RV_SHOWN_AS_TYPED,
    RV_SHOWN_ANY_CASE, /* it forces capitals, or small letters */
    RV_SHOWN_MASKED,   /* it also adds separators of its own, as in a date */
    RV_SHOWN_HIDDEN,   /* it cannot be read back */
} RvShown;

/* For typed text, whose rivals are typing faults: a character dropped, doubled, replaced or in the
 * other case, a completion, a leftover. A number may be written in another way. */
gboolean rv_vote_typed(RvWanted wanted, RvShown shown, const RvReadings *readings);

/* For a text whose keys were each seen to arrive: only a fault on which the ways agree counts. */
gboolean rv_vote_typed_key_by_key(RvWanted wanted, RvShown shown, const RvReadings *readings);

/* As rv_vote_typed, for the end of a text that is too long for its field. */
gboolean rv_vote_typed_tail(const char *text, RvShown shown, const RvReadings *readings);

/* For typed text that the application has since had its say on: it may have been written in another
 * way, or among other words, but must mean the same. */
gboolean rv_vote_kept(const char *text, const RvReadings *readings);

/* Of the runs of words in `text` that the open ends allow, the nearest to the wanted text. */
char *rv_nearest_run(RvWanted wanted, const char *text, guint *first_word, guint *last_word);
