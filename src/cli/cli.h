/* cli.h: the commands, one a file, and what they share. */
#pragma once

#include "store/store.h"

typedef enum { RV_EXIT_OK, RV_EXIT_ERROR, RV_EXIT_USAGE, RV_EXIT_SOME_FAILED } RvExit;

/* argv[0] is the command's name. A command that sets *error has it printed, and exits with
 * RV_EXIT_USAGE or RV_EXIT_ERROR according to its code. */
typedef RvExit RvCommandFunction(int argc, char **argv, GError **error);

RvCommandFunction rv_command_forget, rv_command_list, rv_command_picture, rv_command_record,
    rv_command_rows;

/* Parses the options, which leaves in argv[1] onwards exactly one word for each of `operands`,
 * such as "NAME" or "". It answers --help itself, with `description`, and exits. */
gboolean rv_cli_parse(int argc, char **argv, const char *operands, const char *description,
                      const GOptionEntry *options, GError **error);

RvStore *rv_cli_open_store(GError **error);

/* One line on standard output. */
void rv_cli_print_json(const json_t *value);

/* The file is readable by its owner only, even if it replaces one that was not. */
gboolean rv_cli_write_png(const RvFrame *frame, const char *path, GError **error);

/* Records one demonstration, until SIGINT, SIGTERM or the hot key; it handles those signals only
 * while it runs. `screen_spec` may be NULL. */
gboolean rv_cli_record(const char *name, const char *screen_spec, GError **error);
