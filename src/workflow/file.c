/* file.c: a workflow from outside the data folder. */
#include "workflow/format.h"

#include <errno.h>
#include <string.h>

enum {
    MOST_MEGABYTES = 16, /* a step with its picture takes a few kilobytes */
    DEEPEST = 16,        /* the format itself nests 10 deep */
};

/* Sets *fault instead if it cannot be used. */
static json_t *load(const char *path, char **fault)
{
    int failure = 0;
    g_autoptr(GString) text = rv_file_read(path, (gsize)MOST_MEGABYTES * RV_MEGABYTE, &failure);
    if (text)
        return rv_json_parse(text->str, text->len, DEEPEST, fault);
    *fault = failure == EFBIG ? g_strdup_printf("is larger than %d MB", MOST_MEGABYTES)
                              : g_strdup_printf("cannot be read: %s", g_strerror(failure));
    return NULL;
}

static void replace_ids(GStrv ids, GHashTable *renewed)
{
    for (char **id = ids; *id; id++) {
        const char *new = g_hash_table_lookup(renewed, *id);
        if (new) {
            g_free(*id);
            *id = g_strdup(new);
        }
    }
}

/* Signatures go by a step's id, and would lead an edited step to its former target. */
static void renew_ids(const RvWorkflow *workflow)
{
    g_autoptr(GHashTable) renewed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < workflow->steps->len; i++) {
        RvStep *step = rv_workflow_get_step(workflow, i);
        char *old = step->id;
        step->id = g_uuid_string_random();
        g_hash_table_insert(renewed, old, step->id);
    }
    for (guint i = 0; i < workflow->steps->len; i++) {
        replace_ids(rv_workflow_get_step(workflow, i)->rereads, renewed);
        replace_ids(rv_workflow_get_step(workflow, i)->effect.clears, renewed);
    }
}

static gboolean is_a_path(const char *name)
{
    return *name == '/' || *name == '\\' || *name == '~' || strstr(name, "../") ||
           strstr(name, "..\\") || strstr(name, ":\\") || strstr(name, "://");
}

/* Nothing here opens them; but no workflow that rpav wrote has one, so the file is not to trust. */
static gboolean names_a_path(const RvWorkflow *workflow)
{
    gboolean names_one = is_a_path(workflow->name);
    for (guint i = 0; i < workflow->calls->len; i++)
        names_one |= is_a_path(((const RvCall *)workflow->calls->pdata[i])->name);
    for (guint i = 0; i < workflow->nodes->len; i++)
        for (char **id = ((const RvNode *)workflow->nodes->pdata[i])->pictures; *id; id++)
            names_one |= strpbrk(*id, "/\\.") != NULL;
    for (guint i = 0; i < workflow->errors->len; i++)
        names_one |= names_a_path(((const RvErrorNode *)workflow->errors->pdata[i])->way_back);
    return names_one;
}

RvWorkflow *rv_workflow_read_file(const char *path, GError **error)
{
    g_autofree char *fault = NULL;
    g_autoptr(json_t) document = load(path, &fault);
    g_autoptr(RvWorkflow) workflow = document ? rv_workflow_from_json(document, error) : NULL;
    if (workflow && names_a_path(workflow))
        fault = g_strdup("names a path, in the place of a workflow or a picture");
    if (fault) {
        g_autofree char *name = g_filename_display_name(path);
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT, "The workflow file %s %s.", name, fault);
        return NULL;
    }
    if (workflow)
        renew_ids(workflow);
    return g_steal_pointer(&workflow);
}
