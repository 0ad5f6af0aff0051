/* workflow.h: layer 4, what the robot knows of a task.
 *
 * Design: a graph whose nodes are screens and whose edges are steps. Whole screens are too coarse
 * to steer by, so each step carries its own target and effect, and steps are taken in order; nodes
 * tell where the robot stands between rows. The stored form is in docs/workflow-format.md. */
#pragma once

#include "locate/locate.h"
#include "screen/screen.h"

typedef enum {
    RV_ACTION_CLICK,
    RV_ACTION_DRAG,
    RV_ACTION_SCROLL, /* until the next step's target shows */
    RV_ACTION_HOVER,  /* likewise */
    RV_ACTION_KEY,
    RV_ACTION_TYPE,
} RvAction;

/* The state that a click on a checkbox means. */
typedef enum { RV_TICKING_NONE, RV_TICKING_ON, RV_TICKING_OFF } RvTicking;

typedef enum { RV_CHANGE_NONE, RV_CHANGE_AT_TARGET, RV_CHANGE_ELSEWHERE, RV_CHANGE_TEXT } RvChange;

/* What a step did in every demonstration: its postcondition. Lists are never NULL. */
typedef struct {
    RvChange change;    /* the least that changed */
    GStrv appears;      /* labels */
    GStrv vanishes;     /* labels */
    GStrv shows;        /* patterns: the chosen or typed record shows again, somewhere else */
    GStrv clears;       /* ids of typing steps, whose text leaves its field */
    gboolean greys;     /* the target turns grey */
    gboolean selects;   /* the clicked line is highlighted, or that of `looked_up` */
    char *looked_up;    /* a pattern: a typed value; or NULL */
    char *title;        /* the fixed words of the window's title that comes to the front; or NULL */
    gboolean warns;     /* words such as "error" came up, so here they are no refusal */
    int answer_buttons; /* the most that came up; more are an unknown message */
} RvEffect;

typedef struct {
    RvKey text;
    gboolean capitals; /* the clerk typed the value in capitals */
    gboolean replaces; /* the field held other text, which an empty value must remove */
    RvShown shown;
    char *label; /* of the field, or NULL */
} RvTyping;

typedef struct {
    char *id;
    char *from, *to; /* nodes' ids */
    RvAction action;
    RvTarget *target;      /* NULL for keys and typing */
    RvTarget *destination; /* of a drag */
    RvButton button;
    int times;
    guint modifiers;
    RvTicking ticking;
    int notches_x, notches_y;
    char *chord;
    RvTyping typing;
    RvEffect effect;
    gboolean possible_write;
    GStrv rereads; /* ids of typing steps, whose text must still be in its field before this one */
    char *when;    /* a variable: the step is left out when it is blank; or NULL */
    gboolean optional; /* left out when the screen is ready for a later step */
} RvStep;

typedef struct {
    char *id, *name;
    GStrv landmarks; /* labels; past the first node, only those that no row starts or ends with */
    GStrv pictures;  /* ids of a few that show it, in the demonstrations */
} RvNode;

typedef struct {
    char *name;
    char *as_shown; /* the value to use when a run is given no rows at all; or NULL */
} RvVariable;

typedef struct {
    char *name;
    int demonstrations;
    GPtrArray *variables; /* RvVariable */
    GPtrArray *nodes;     /* RvNode; the first is the start screen */
    GPtrArray *steps;     /* RvStep */
    GPtrArray *notes;     /* text: what learning concluded, or could not */
} RvWorkflow;

RvWorkflow *rv_workflow_new(const char *name);
void rv_workflow_free(RvWorkflow *workflow);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvWorkflow, rv_workflow_free)

/* The workflow owns what these add. */
RvStep *rv_workflow_add_step(RvWorkflow *workflow, RvAction action);
RvNode *rv_workflow_add_node(RvWorkflow *workflow, const char *name);
RvVariable *rv_workflow_add_variable(RvWorkflow *workflow, const char *name);

/* NULL past either end. */
RvStep *rv_workflow_get_step(const RvWorkflow *workflow, guint index);

/* The variables that a step types or looks for. */
GStrv rv_step_variables(const RvStep *step);

/* Whether it types fixed keys that do not show, such as "w" for "write": they have an effect. */
gboolean rv_step_is_command(const RvStep *step);

/* Whether the step at `index` types into a grid's cell, which keeps what it holds once it is
 * left. */
gboolean rv_workflow_types_in_a_cell(const RvWorkflow *workflow, guint index);

/* What a typing step types for a row. */
char *rv_step_text(const RvStep *step, RvValues *values);

/* In a clerk's words, with no row's values: Click the line that holds {ipp}, under "ward". */
char *rv_step_describe(const RvStep *step);

json_t *rv_workflow_to_json(const RvWorkflow *workflow);
RvWorkflow *rv_workflow_from_json(json_t *document, GError **error);
