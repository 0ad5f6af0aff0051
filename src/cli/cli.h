/* cli.h: the commands, one a file, and what they share. */
#pragma once

#include "fleet/fleet.h"
#include "library/library.h"

/* Ends a recording or a run. Common desktops leave it free, and every layout has it. */
#define RV_HOT_KEY "ctrl+shift+F12"

typedef enum { RV_EXIT_OK, RV_EXIT_ERROR, RV_EXIT_USAGE, RV_EXIT_SOME_FAILED } RvExit;

/* argv[0] is the command's name. A command that sets *error has it printed, and exits with
 * RV_EXIT_USAGE or RV_EXIT_ERROR according to its code. */
typedef RvExit RvCommandFunction(int argc, char **argv, GError **error);

RvCommandFunction rv_command_account;
RvCommandFunction rv_command_agent;
RvCommandFunction rv_command_approve;
RvCommandFunction rv_command_audit;
RvCommandFunction rv_command_backup;
RvCommandFunction rv_command_build;
RvCommandFunction rv_command_check;
RvCommandFunction rv_command_demo;
RvCommandFunction rv_command_demote;
RvCommandFunction rv_command_deploy;
RvCommandFunction rv_command_diff;
RvCommandFunction rv_command_doctor;
RvCommandFunction rv_command_explain;
RvCommandFunction rv_command_export;
RvCommandFunction rv_command_find;
RvCommandFunction rv_command_forget;
RvCommandFunction rv_command_full;
RvCommandFunction rv_command_history;
RvCommandFunction rv_command_import;
RvCommandFunction rv_command_key;
RvCommandFunction rv_command_list;
RvCommandFunction rv_command_migrate;
RvCommandFunction rv_command_models;
RvCommandFunction rv_command_pause;
RvCommandFunction rv_command_picture;
RvCommandFunction rv_command_queue;
RvCommandFunction rv_command_record;
RvCommandFunction rv_command_restore;
RvCommandFunction rv_command_resume;
RvCommandFunction rv_command_retention;
RvCommandFunction rv_command_review;
RvCommandFunction rv_command_rollback;
RvCommandFunction rv_command_rows;
RvCommandFunction rv_command_run;
RvCommandFunction rv_command_schedule;
RvCommandFunction rv_command_secret;
RvCommandFunction rv_command_see;
RvCommandFunction rv_command_serve;
RvCommandFunction rv_command_show;
RvCommandFunction rv_command_status;
RvCommandFunction rv_command_stop;
RvCommandFunction rv_command_teach;
RvCommandFunction rv_command_thresholds;
RvCommandFunction rv_command_watch;
RvCommandFunction rv_command_where;
RvCommandFunction rv_command_worker;

/* cli.c: parses the options, which leaves in argv[1] onwards exactly one word for each of
 * `operands`, such as "NAME" or "". A last one in brackets may be left out, and is then NULL. It
 * answers --help itself, with `description`, and exits. */
gboolean rv_cli_parse(int argc, char **argv, const char *operands, const char *description,
                      const GOptionEntry *options, GError **error);

/* Sets RV_ERROR_USAGE, and returns RV_EXIT_USAGE. */
RvExit rv_cli_refuse_usage(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* clang-format off */
#define RV_CLI_SCREEN_OPTION(spec, purpose) \
    { "screen", 0, 0, G_OPTION_ARG_STRING, &(spec), "The screen " purpose " (default: x11)", "SPEC" }
/* clang-format on */

/* One line on standard output. */
void rv_cli_print_json(const json_t *value);

/* Returns a copy, and blanks the original, which any account can read in the list of processes. */
char *rv_cli_hide_argument(char *argument);

/* Asks on a terminal, without echo, and is NULL if that fails. Otherwise it is the first line of
 * standard input, as any editor saves it; one over `longest` bytes is cut, but stays over. */
char *rv_cli_read_hidden(const char *prompt, gsize longest);

/* data.c: where the rows come from. Any text may be NULL. */
typedef struct {
    char *path, *encoding, *sheet;
} RvData;

void rv_data_clear(RvData *data);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RvData, rv_data_clear)

/* clang-format off */
#define RV_CLI_SHEET_OPTIONS(data) \
    { "encoding", 0, 0, G_OPTION_ARG_STRING, &(data).encoding, \
      "A CSV file's encoding if not UTF-8, such as windows-1252", "NAME" }, \
    { "sheet", 0, 0, G_OPTION_ARG_STRING, &(data).sheet, \
      "A workbook's sheet, if several hold a table", "NAME" }
#define RV_CLI_DATA_OPTIONS(data, help) \
    { "data", 0, 0, G_OPTION_ARG_FILENAME, &(data).path, help, "FILE" }, RV_CLI_SHEET_OPTIONS(data)
/* clang-format on */

/* Leaves *rows NULL if there is no path. The workflow remembers the encoding. */
gboolean rv_cli_read_data(const char *workflow, const RvData *data, RvSheet **rows, GError **error);

/* On standard error: equal rows, and columns that are not used. `sheet` may be NULL. */
void rv_cli_point_out_oddities(const RvWorkflow *workflow, const RvBatch *batch,
                               const RvSheet *sheet);

/* Notes as done the rows that a demonstration showed or, if `journal` is NULL, warns of them. */
gboolean rv_cli_mind_shown_rows(RvStore *store, const RvBatch *batch, RvJournal *journal,
                                GError **error);

/* serve.c */
gboolean rv_cli_has_desktop(void);
RvExit rv_cli_open_builder(GError **error);

/* secret.c: puts those that were just learned in the vault, unless it has them already. */
gboolean rv_cli_keep_secrets(RvStore *store, const RvWorkflow *workflow, GError **error);

/* models_test.c: on one workflow's demonstrations or, if it is NULL, on all. */
RvExit rv_cli_test_models(const char *workflow, GError **error);

/* show.c: FALSE, with no error of its own, for the 0 of a version that could not be added. */
gboolean rv_cli_print_version(RvStore *store, const char *name, int version, gboolean json,
                              GError **error);

/* image.c: PNG or JPEG, whatever the file's name. */
RvFrame *rv_cli_read_image(const char *path, GError **error);

/* That picture or, if `path` is NULL, the screen. */
RvFrame *rv_cli_look(const char *path, const char *screen_spec, GError **error);

/* For an RvLearnInput. */
RvFrame *rv_cli_read_picture(gpointer store, const char *id, GError **error);

/* So that an output does not replace an input. FALSE if either is NULL, or names no file. */
gboolean rv_cli_is_same_file(const char *path, const char *other_path);

/* The file is readable by its owner only, even if it replaces one that was not. */
gboolean rv_cli_write_png(const RvFrame *frame, const char *path, GError **error);

/* record.c: one demonstration, until SIGINT, SIGTERM or the hot key; it handles those signals only
 * while it runs. `screen_spec` may be NULL. */
gboolean rv_cli_record(const char *name, RvRecordingKind kind, const char *screen_spec,
                       GError **error);

/* build.c: texts and lists may be NULL. */
typedef struct {
    GStrv keep, drop, first, key;
    char *then;
    gboolean afresh, json, draft;
    gboolean is_from_work; /* not asked for by a person: its steps are not printed */
} RvBuildOptions;

/* Learns, stores and prints a new version. `rows` may be NULL. */
gboolean rv_cli_build(const char *name, const RvSheet *rows, const RvBuildOptions *options,
                      GError **error);
