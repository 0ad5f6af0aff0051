/* question.h: the steps that ask a model: extract, ask, validate and decide.
 *
 * Design: only the workflow's author instructs the model. The screen's text and the row's values
 * reach it as data, and what comes back is held against them. See docs/model-steps.md. */
#pragma once

#include "locate/locate.h"

typedef struct {
    char *name;  /* of its variable */
    char *about; /* or NULL */
    gboolean is_optional;
} RvWantedField;

enum { RV_USUAL_CONFIDENCE = 90, RV_FULL_CONFIDENCE = 100 };

typedef struct {
    char *prompt;     /* a pattern, whose holes name the values that the model is given */
    RvRegion *region; /* NULL unless it is given text from the screen */
    GArray *fields;   /* RvWantedField, to extract */
    GStrv choices;    /* to decide among; "yes" and "no" to validate */
    int least_confidence;
    gboolean decides_alone; /* or else a person approves each decision */
} RvQuestion;

void rv_question_free(RvQuestion *question);

/* What a model answers when it cannot tell. No choice may be that. */
#define RV_UNSURE "?"
#define RV_VALID "yes"
#define RV_INVALID "no"
/* Among the data, beside `values`. */
#define RV_SCREEN_TEXT "screen"

/* passages.c: `wanted` as `source` spells it, if it stands there whole: letter case and line breaks
 * aside, and not as a part of a longer word or number. Or NULL. */
char *rv_passage_find(const char *source, const char *wanted);
