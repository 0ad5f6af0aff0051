#include "cli/local_models.h"

#include "cli/cli.h"
#include "models/local/local.h"

#include <stdio.h>
#include <unistd.h>

enum { PERCENT = 100, LOGGED_EVERY = 10 /* per cent */ };

static void print_origin(const json_t *model)
{
    printf("%s, %d MB, from %s. Licence: %s.\n", rv_json_text(model, "title"),
           (int)json_integer_value(json_object_get(model, "megabytes")),
           rv_json_text(model, "repository"), rv_json_text(model, "licence"));
}

void rv_cli_list_models(gboolean json)
{
    g_autoptr(json_t) models = rv_local_list(TRUE);
    if (json)
        rv_cli_print_json(models);
    for (size_t i = 0; !json && i < json_array_size(models); i++) {
        const json_t *model = json_array_get(models, i);
        printf("%-6s %-10s %s.\n%18s", rv_json_text(model, "name"), rv_json_text(model, "state"),
               rv_json_text(model, "purpose"), "");
        print_origin(model);
        if (rv_json_text(model, "trouble"))
            printf("%18s%s\n", "", rv_json_text(model, "trouble"));
    }
}

/* `data` is the percentage that was last shown. */
static void show_progress(gint64 done, gint64 total, gpointer data)
{
    int *shown = data;
    int percent = (int)(PERCENT * done / total);
    gboolean is_watched = isatty(STDERR_FILENO);
    percent -= is_watched ? 0 : percent % LOGGED_EVERY;
    if (percent != *shown)
        fprintf(stderr, "%3d%% of %.1f MB%c", percent, (double)total / RV_MEGABYTE,
                is_watched && done < total ? '\r' : '\n');
    *shown = percent;
}

gboolean rv_cli_pull_model(const char *name, const char *folder, GError **error)
{
    g_autoptr(json_t) before = rv_local_describe(name, FALSE, error);
    if (!before)
        return FALSE;
    print_origin(before);
    fflush(stdout);
    int shown = -1;
    if (!rv_local_pull(name, folder, show_progress, &shown, NULL, error))
        return FALSE;
    g_autoptr(json_t) after = rv_local_describe(name, TRUE, NULL);
    const char *trouble = rv_json_text(after, "trouble");
    printf("It is installed%s%s\n", trouble ? ", but " : ".", trouble ? trouble : "");
    return TRUE;
}

gboolean rv_cli_remove_model(const char *name, GError **error)
{
    if (!rv_local_remove(name, error))
        return FALSE;
    puts("It is removed.");
    return TRUE;
}
