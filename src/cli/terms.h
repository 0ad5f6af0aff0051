/* terms.h: the options that say how a batch is to be run, for `rpav queue` and `rpav schedule`. */
#pragma once

#include "cli/cli.h"

typedef struct {
    RvData data;
    int priority;
    char *order_by, *hours, *zone;
    gboolean unattended, with_shown;
} RvTermOptions;

/* clang-format off */
#define RV_CLI_TERM_OPTIONS(terms) \
    { "priority", 0, 0, G_OPTION_ARG_INT, &(terms).priority, \
      "From -100 to 100: a higher one goes first (default: 0)", "N" }, \
    { "order-by", 0, 0, G_OPTION_ARG_STRING, &(terms).order_by, \
      "Rows with the same value in this column keep their order", "COLUMN" }, \
    { "hours", 0, 0, G_OPTION_ARG_STRING, &(terms).hours, \
      "Start rows only then, such as \"mon-fri 20:00-06:00; sat,sun\"", "HOURS" }, \
    { "zone", 0, 0, G_OPTION_ARG_STRING, &(terms).zone, \
      "Of those times, such as Europe/Paris (default: this machine's)", "ZONE" }, \
    { "unattended", 0, 0, G_OPTION_ARG_NONE, &(terms).unattended, \
      "Whatever the workflow's state; this is logged" }, \
    { "with-shown", 0, 0, G_OPTION_ARG_NONE, &(terms).with_shown, \
      "Also the rows that have the values of a demonstration" }
/* clang-format on */

static inline void rv_term_options_clear(RvTermOptions *options)
{
    rv_data_clear(&options->data);
    g_free(options->order_by);
    g_free(options->hours);
    g_free(options->zone);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RvTermOptions, rv_term_options_clear)

static inline json_t *rv_term_options_to_json(const RvTermOptions *options)
{
    return json_pack("{si ss* ss* ss* sb sb}", "priority", options->priority, "order_by",
                     options->order_by, "hours", options->hours, "zone", options->zone,
                     "unattended", options->unattended, "with_shown", options->with_shown);
}
