/* parser.h: reads the stored form. A parser that meets a fault notes the first one and goes on
 * with a harmless value, so that only the end has to check. */
#pragma once

#include "workflow/format.h"

typedef struct {
    char *fault;
} RvParser;

void rv_parser_note(RvParser *parser, const char *fault);

/* As json_unpack. */
gboolean rv_parser_unpack(RvParser *parser, json_t *value, const char *shape, ...);

/* The position of `name` among `names`; 0 for NULL. */
int rv_parser_name(RvParser *parser, const char *name, const char *const *names);

/* A list that is left out is empty. */
json_t *rv_parser_list(RvParser *parser, json_t *object, const char *name);

/* Replaces *texts. */
void rv_parser_strv(RvParser *parser, json_t *list, GStrv *texts);

/* step_from_json.c: adds the step to the workflow. */
void rv_parser_step(RvParser *parser, json_t *edge, RvWorkflow *workflow);

/* question_json.c */
void rv_parser_question(RvParser *parser, json_t *edge, RvStep *step);
/* Once all of it is read. */
void rv_parser_mark_asked(const RvWorkflow *workflow);
