/* fuzz.h: what the targets share. Each is a program of libFuzzer's, which scripts/fuzz runs. */
#pragma once

#include "base/base.h"

#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Up to the first NUL, as a command line would give it. */
static inline char *as_string(const uint8_t *data, size_t size)
{
    return g_strndup(size > 0 ? (const char *)data : "", size);
}

/* For a parser whose callers have checked that it is UTF-8. */
static inline char *as_text(const uint8_t *data, size_t size)
{
    g_autofree char *string = as_string(data, size);
    return g_utf8_make_valid(string, -1);
}

/* Ends `text` at its first form feed, and lends what follows it. */
static inline char *cut(char *text)
{
    char *end = strchrnul(text, '\f');
    if (*end)
        *end++ = '\0';
    return end;
}

/* Or NULL. */
static inline json_t *as_json(const uint8_t *data, size_t size)
{
    enum { DEEPEST = 16 }; /* as for a workflow's file */
    g_autofree char *fault = NULL;
    json_t *document = rv_json_parse((const char *)data, size, DEEPEST, &fault);
    g_assert_true(!document != !fault);
    return document;
}

static inline void assert_text(const char *text)
{
    g_assert_nonnull(text);
    g_assert_true(g_utf8_validate(text, -1, NULL));
}

/* A refusal has a message, which JSON can carry; a success has none. Returns `is_read`. */
static inline gboolean check_outcome(gboolean is_read, const GError *error)
{
    g_assert_true(is_read == (error == NULL));
    if (error) {
        g_assert_cmpuint(error->domain, ==, RV_ERROR);
        g_assert_cmpstr(error->message, !=, "");
        assert_text(error->message);
    }
    return is_read;
}
