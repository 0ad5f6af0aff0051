/* meaning.h: words that mean the same in every application, in French and in English. */
#pragma once

#include <glib.h>

typedef enum {
    RV_MEANS_ANSWER,   /* the whole text is a button that answers a message */
    RV_MEANS_WAY_BACK, /* the whole text is a button that leaves without saving */
    RV_MEANS_NOT_NOW,  /* the whole text is a button that puts an offer off */
    RV_MEANS_OPEN,     /* the whole text is a link that shows a list's line in full */
    RV_MEANS_EDIT,     /* the same, or else the button that saves what was changed on the line */
    RV_MEANS_SAVE,
    RV_MEANS_COMMIT, /* a button that may make a thing final */
    RV_MEANS_SEARCH,
    RV_MEANS_SUCCESS,
    RV_MEANS_REFUSAL,
    RV_MEANS_HARM, /* a button that removes or turns down */
    RV_MEANS_LOCK, /* of a desktop that is locked, or cut off */
} RvMeaning;

/* `text` may be NULL. */
gboolean rv_text_means(const char *text, RvMeaning meaning);

/* In a sentence: one word, such as "Validé", may be a heading or a state. */
gboolean rv_text_tells_of_success(const char *text);

/* The other captions that a button with this one may have been given. `caption` may be NULL. */
GStrv rv_caption_equivalents(const char *caption);
