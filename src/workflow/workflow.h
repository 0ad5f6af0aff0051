/* workflow.h: what the robot knows of a task.
 *
 * Design: a graph whose nodes are screens and whose edges are steps. Whole screens are too coarse
 * to steer by, so each step carries its own target and effect, and steps are taken in order; nodes
 * tell where the robot stands between rows. The stored form is in docs/workflow-format.md. */
#pragma once

#include "screen/screen.h"
#include "workflow/question.h"

enum {
    RV_MOST_STEPS = 2000, /* a task has tens; lining two up costs the product of their lengths */
    RV_MOST_CLICKS = 3,   /* of one step: no toolkit tells more apart */
};

/* The share of a screen's labels that must show: others may be misread, or hidden. */
#define RV_MOST_OF_THE_LABELS 0.6

typedef enum {
    RV_ACTION_CLICK,
    RV_ACTION_DRAG,
    RV_ACTION_SCROLL, /* until the next step's target shows */
    RV_ACTION_HOVER,  /* likewise */
    RV_ACTION_KEY,
    RV_ACTION_TYPE,
    RV_ACTION_READ,
    RV_ACTION_EXTRACT,
    RV_ACTION_ASK,
    RV_ACTION_VALIDATE,
    RV_ACTION_DECIDE,
} RvAction;

static inline gboolean rv_action_points(RvAction action)
{
    return action < RV_ACTION_KEY;
}

/* It sends no input. */
static inline gboolean rv_action_only_reads(RvAction action)
{
    return action >= RV_ACTION_READ;
}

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
    gboolean checks;    /* the radio button that was clicked is the checked one */
    char *looked_up;    /* a pattern: a typed value; or NULL */
    char *title;        /* the fixed words of the window's title that comes to the front; or NULL */
    gboolean warns;     /* words such as "error" came up, so here they are no refusal */
    int answer_buttons; /* the most that came up; more are an unknown message */
} RvEffect;

typedef struct {
    RvKey text;
    gboolean capitals; /* the clerk typed the value in capitals */
    gboolean replaces; /* the field held other text, which an empty value must remove */
    gboolean in_cell; /* it shows on the line that was clicked: anywhere else, the click was lost */
    RvShown shown;
    char *label; /* of the field, or NULL */
} RvTyping;

/* What a step reads out, into the variable `name`. */
typedef struct {
    char *name;
    RvReadout value;
    GStrv headings;          /* of a table; empty for a value */
    gboolean is_fresh;       /* it must differ from what showed there as the row began */
    gboolean gives_sub_rows; /* the table's lines are what the loop repeats over */
} RvReadingOut;

typedef enum {
    RV_ALWAYS,
    RV_IF_NEEDED,     /* unless the next certain step's target shows already */
    RV_IF_SHOWN,      /* if the guard's screen comes up */
    RV_WITH_PREVIOUS, /* if the step before it was taken */
} RvOccasion;

/* When a step is taken. Lists are never NULL. */
typedef struct {
    char *column; /* a variable, or NULL */
    GStrv values; /* that it must be among; if there are none, it must not be blank */
    RvOccasion occasion;
    GStrv screen; /* labels */
} RvGuard;

/* A workflow's repeated steps follow one another. */
typedef enum { RV_ONCE, RV_EACH_SUB_ROW, RV_BETWEEN_SUB_ROWS } RvRepeat;

typedef struct {
    char *id;
    char *from, *to; /* nodes' ids */
    RvAction action;
    RvTarget *target;      /* NULL for keys, typing and reading */
    RvTarget *destination; /* of a drag */
    RvButton button;
    int times;
    guint modifiers;
    RvTicking ticking;
    int notches_x, notches_y;
    char *chord;
    RvTyping typing;
    RvReadingOut reading; /* its name alone, to ask or decide */
    RvQuestion *question; /* NULL unless it asks a model */
    RvEffect effect;
    gboolean possible_write;
    gboolean looks_for_twins; /* through the whole list, as its line is known by no identifier */
    GStrv rereads; /* ids of typing steps, whose text must still be in its field before this one */
    GStrv checks;  /* patterns that must show before it, as in a patient's banner */
    RvGuard guard;
    RvRepeat repeat;
    int usual_ms; /* the least that a clerk waited after it; or 0 */
} RvStep;

typedef struct {
    RvRole role;
    char *text;
} RvControl;

typedef struct {
    char *id, *name;
    GStrv landmarks;  /* labels; past the first node, only those that no row starts or ends with */
    GArray *controls; /* RvControl: a few of the elements that it has, whatever the row */
    GStrv pictures;   /* ids of a few that show it, in the demonstrations */
} RvNode;

typedef enum {
    RV_TYPE_TEXT,
    RV_TYPE_IDENTIFIER,
    RV_TYPE_AMOUNT,
    RV_TYPE_DATE,
    RV_TYPE_CHOICE,
    RV_TYPE_SECRET,
    RV_TYPE_TABLE,
} RvType;

typedef struct {
    char *name;
    char *as_shown;       /* the value to use when a run is given no rows at all; or NULL */
    gboolean is_in_vault; /* and so in no column */
    char *secret;         /* its value then, once learned or fetched; never stored */
    RvType type;
    char *notation;              /* of the demonstrations' rows, for a date or an amount; or NULL */
    gboolean may_be_month_first; /* no date of theirs told */
    gboolean is_converted;       /* some step needs it in another notation */
    GStrv choices;               /* all that it may be, if it guards steps by its value */
    gboolean is_read;  /* from the screen; a row that gives it too is checked against it */
    gboolean is_asked; /* and by a model; a cell that gives it is a person's answer. Never stored */
    gboolean is_borrowed; /* for a workflow that this one calls; never stored */
} RvVariable;

typedef enum {
    RV_NOISE_STRAY,
    RV_NOISE_TYPO,
    RV_NOISE_DETOUR,
    RV_NOISE_IDLE,
    RV_NOISE_DROPPED, /* by a person */
    RV_NOISE_KEPT,    /* by a person, so it is a step */
} RvNoiseReason;

/* Something in a demonstration that is no part of the task. The recording keeps it. */
typedef struct {
    int demonstration, gesture; /* from 1 */
    gint64 at_ms;               /* on the recording's clock, which outlasts those numbers */
    RvNoiseReason reason;
} RvNoise;

typedef struct RvWorkflow RvWorkflow;

/* A screen that tells of an error, and how to leave it. */
typedef struct {
    gboolean is_business; /* the application refuses the row, rather than being out of order */
    GStrv landmarks;
    RvWorkflow *way_back;
} RvErrorNode;

typedef struct {
    char *name;
    gboolean is_opening; /* before a row, if its start screen shows; or else after the last step */
    RvWorkflow *callee;  /* NULL until linked */
} RvCall;

struct RvWorkflow {
    char *name;
    int demonstrations;
    char *row_key;        /* for a loop over a file's lines: the column that makes them one row */
    GStrv business_key;   /* the columns that tell a row from any other; empty for all of them */
    GPtrArray *variables; /* RvVariable */
    GPtrArray *nodes;     /* RvNode; the first is the start screen */
    GPtrArray *steps;     /* RvStep */
    GPtrArray *errors;    /* RvErrorNode */
    GPtrArray *calls;     /* RvCall */
    GArray *noise;        /* RvNoise */
    GPtrArray *notes;     /* text: what learning concluded, or could not */
};

RvWorkflow *rv_workflow_new(const char *name);
void rv_workflow_free(RvWorkflow *workflow);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvWorkflow, rv_workflow_free)

/* The workflow owns what these add. */
RvStep *rv_workflow_add_step(RvWorkflow *workflow, RvAction action);
RvNode *rv_workflow_add_node(RvWorkflow *workflow, const char *name);
RvVariable *rv_workflow_add_variable(RvWorkflow *workflow, const char *name);
RvVariable *rv_workflow_add_secret(RvWorkflow *workflow, const char *name);
RvErrorNode *rv_workflow_add_error(RvWorkflow *workflow, RvWorkflow *way_back);
void rv_workflow_add_call(RvWorkflow *workflow, const char *name, gboolean is_opening);

/* NULL past either end. */
RvStep *rv_workflow_get_step(const RvWorkflow *workflow, guint index);

/* Whether the ledger may know a row under other values or lines: by its business key or row key. */
static inline gboolean rv_workflow_has_key(const RvWorkflow *workflow)
{
    return workflow->business_key[0] || workflow->row_key;
}

/* steps.c: whether a control's caption is one of those that save, or that say yes. */
gboolean rv_caption_may_save(const char *caption);

/* What a step types, looks for or asks, and the variables in that. */
GStrv rv_step_patterns(const RvStep *step);
GStrv rv_step_variables(const RvStep *step);

/* The variables that it reads, or has a model give. */
GStrv rv_step_list_filled(const RvStep *step);

/* The variables whose values must show before it or after it. */
GStrv rv_step_checked(const RvStep *step);

/* Whether it types, looks for, checks, reads or is guarded by the variable. */
gboolean rv_step_uses(const RvStep *step, const char *name);

/* Whether its guard's column lets a row take it. */
gboolean rv_step_applies(const RvStep *step, RvValues *values);

/* The same for one of a row's `lines` (RvValues), where the last has no step between sub-rows. */
gboolean rv_step_is_for(const RvStep *step, const GPtrArray *lines, guint line);

/* Whether the optional screen that it answers shows. */
gboolean rv_step_screen_shows(const RvStep *step, RvScreenState *state);

/* To the next step of a row with so many lines, which may be the loop's first for the next line. */
void rv_workflow_advance(const RvWorkflow *workflow, guint lines, guint *index, guint *line);

/* Whether it types fixed keys that do not show, such as "w" for "write": they have an effect. */
gboolean rv_step_is_command(const RvStep *step);

/* Whether the step at `index` types into a grid's cell, which keeps what it holds once it is
 * left. */
gboolean rv_workflow_types_in_a_cell(const RvWorkflow *workflow, guint index);

/* What a typing step types for a row. */
char *rv_step_text(const RvStep *step, RvValues *values);

gboolean rv_workflow_has_loop(const RvWorkflow *workflow);

/* The variable for the cells under a heading, in a loop over a table's lines. */
char *rv_cell_variable(const char *heading);

/* describe.c: in a clerk's words, with no row's values, such as Click the line that holds {ipp}. */
char *rv_step_describe(const RvStep *step);

/* For a clerk. */
const char *rv_noise_describe(RvNoiseReason reason);
const char *rv_type_name(RvType type);
const char *rv_action_name(RvAction action);

/* soundness.c: the first step, from 1, that uses a table's cell outside the loop; or 0. */
guint rv_workflow_find_stray_cell(const RvWorkflow *workflow);

/* variables.c */
RvVariable *rv_workflow_find_variable(const RvWorkflow *workflow, const char *name);

/* A row's value as the steps need it. NULL if it would have to be guessed: *fault, for the caller
 * to free, then ends a sentence that starts with the column's name. */
char *rv_variable_adapt(const RvVariable *variable, const char *value, char **fault);

/* Why no field of its type could take an adapted value, to end such a sentence too; or NULL. */
const char *rv_variable_find_misfit(const RvVariable *variable, const char *value);

/* Letter case does not count. Lent; or NULL. */
const char *rv_choice_find(const char *value, GStrv choices);

static inline gboolean rv_choice_is_among(const char *value, GStrv choices)
{
    return rv_choice_find(value, choices) != NULL;
}

/* secrets.c. Characters: the keys that command a text-mode program, such as ":wq", are no more. */
enum { RV_LONGEST_COMMAND = 3 };
/* As rv_step_is_command, for a text too long to be one. */
gboolean rv_step_types_a_fixed_secret(const RvStep *step);

/* Its name in the vault. It starts with the workflow's, so that an imported file cannot
 * type another's password. */
char *rv_workflow_name_secret(const RvWorkflow *workflow, const RvVariable *variable);

/* question.c, for a step that has one. `screen_text` may be NULL. */
char *rv_question_instruct(const RvStep *step);
json_t *rv_question_gather_data(const RvStep *step, RvValues *values, const char *screen_text);
json_t *rv_question_make_schema(const RvStep *step);
/* rv_passage_find, in each of the data's texts. */
char *rv_question_find_passage(const json_t *data, const char *wanted, gboolean *is_on_screen);
/* Why a ruling that fits the schema is not to be acted on, in a sentence; or NULL. */
const char *rv_question_find_doubt(const RvStep *step, const json_t *data, const json_t *ruling);
/* The same for the same question on the same data. */
char *rv_question_make_key(const RvStep *step, const json_t *data);

/* rename.c: gives a step's target another caption, also where other steps know it as a label of
 * that step's screen. */
void rv_workflow_rename_target(RvWorkflow *workflow, RvStep *step, const char *caption);

/* link.c: gives each call its callee, and the workflow the variables that those need. */
enum { RV_MOST_CALLS = 4, RV_DEEPEST_CALL = 4 };
typedef RvWorkflow *(*RvWorkflowLoader)(const char *name, gpointer data, GError **error);
gboolean rv_workflow_link(RvWorkflow *workflow, RvWorkflowLoader load, gpointer data,
                          GError **error);

/* to_json.c, from_json.c: the stored form. */
json_t *rv_target_to_json(const RvTarget *target); /* NULL for NULL */
json_t *rv_region_to_json(const RvRegion *region); /* likewise */
json_t *rv_workflow_to_json(const RvWorkflow *workflow);
RvWorkflow *rv_workflow_from_json(json_t *document, GError **error);

/* file.c: its steps get new ids. */
RvWorkflow *rv_workflow_read_file(const char *path, GError **error);
