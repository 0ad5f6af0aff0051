/* json.h: JSON from outside, and short ways to its texts. */
#pragma once

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Or NULL; *fault, for the caller to free, then ends a sentence and quotes nothing of `text`. */
json_t *rv_json_parse(const char *text, gsize size, int deepest, char **fault);

json_t *rv_json_from_texts(const char *const *texts);

/* NULL if the member is missing, or is no text. */
static inline const char *rv_json_text(const json_t *object, const char *name)
{
    return json_string_value(json_object_get(object, name));
}
