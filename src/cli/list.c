#include "cli/cli.h"

#include <stdio.h>

static const char description[] =
    "Lists the workflows, each with its number of demonstrations, its newest version, and when\n"
    "it was last recorded or built.";

/* NULL for a date outside the calendar, which only a damaged folder holds. */
static char *format_date(GDateTime *date, const char *format)
{
    g_autoptr(GDateTime) owned = date;
    return owned ? g_date_time_format(owned, format) : NULL;
}

static void print_json(const GArray *workflows)
{
    g_autoptr(json_t) list = json_array();
    for (guint i = 0; i < workflows->len; i++) {
        const RvWorkflowSummary *workflow = &g_array_index(workflows, RvWorkflowSummary, i);
        g_autofree char *changed =
            format_date(g_date_time_new_from_unix_utc(workflow->changed), "%FT%TZ");
        json_t *version = workflow->version ? json_integer(workflow->version) : json_null();
        json_array_append_new(
            list, json_pack("{ss si so so ss?}", "name", workflow->name, "demonstrations",
                            workflow->demonstrations, "version", version, "deployed",
                            workflow->deployed ? json_integer(workflow->deployed) : json_null(),
                            "changed", changed));
    }
    rv_cli_print_json(list);
}

static void print_line(const char *name, glong name_width, const char *demonstrations,
                       const char *version, const char *changed)
{
    /* printf pads by bytes, and an accent takes two. */
    int padding = (int)(name_width - g_utf8_strlen(name, -1));
    printf("%s%*s  %-14s  %-9s  %s\n", name, padding, "", demonstrations, version, changed);
}

static void print_table(const GArray *workflows)
{
    static const char heading[] = "Workflow";
    glong width = g_utf8_strlen(heading, -1);
    for (guint i = 0; i < workflows->len; i++)
        width = MAX(width, g_utf8_strlen(g_array_index(workflows, RvWorkflowSummary, i).name, -1));
    print_line(heading, width, "Demonstrations", "Version", "Changed");
    for (guint i = 0; i < workflows->len; i++) {
        const RvWorkflowSummary *workflow = &g_array_index(workflows, RvWorkflowSummary, i);
        g_autofree char *count = g_strdup_printf("%d", workflow->demonstrations);
        g_autofree char *version = g_strdup_printf("%d", workflow->version);
        g_autofree char *changed =
            format_date(g_date_time_new_from_unix_local(workflow->changed), "%F %R");
        print_line(workflow->name, width, count, workflow->version ? version : "not built",
                   changed ? changed : "");
    }
}

RvExit rv_command_list(int argc, char **argv, GError **error)
{
    gboolean json = FALSE;
    const GOptionEntry options[] = {
        { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print a JSON array" },
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "", description, options, error))
        return RV_EXIT_USAGE;
    g_autoptr(RvStore) store = rv_store_open_default(error);
    g_autoptr(GArray) workflows = store ? rv_store_list_workflows(store, error) : NULL;
    if (!workflows)
        return RV_EXIT_ERROR;

    if (json)
        print_json(workflows);
    else if (workflows->len > 0)
        print_table(workflows);
    else
        puts("There is no workflow yet. To begin, run \"rpav record NAME\" and do the task once.");
    return RV_EXIT_OK;
}
