#include "sheet/file.h"

#include "sheet/sheet.h"

#include <errno.h>
#include <string.h>

gboolean rv_sheet_refuse(GError **error, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT, "line %d: %s", line, cause);
    return FALSE;
}

GString *rv_sheet_load(const char *path, GError **error)
{
    int failure = 0;
    GString *bytes = rv_file_read(path, (gsize)RV_SHEET_MAX_MEGABYTES * RV_MEGABYTE, &failure);
    if (bytes)
        return bytes;
    if (failure == EFBIG)
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                    "the file is over the limit of %d MB. Split it.", RV_SHEET_MAX_MEGABYTES);
    else if (failure == EISDIR)
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                    "this is a folder. Give a CSV file or a workbook.");
    else
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                    "cannot read the file: %s. Check its name and permissions.",
                    g_strerror(failure));
    return NULL;
}

/* Counts both kinds of line end apart, which holds for CRLF and for UTF-16 too. */
static int line_at(const char *bytes, gsize offset)
{
    int feeds = 0;
    int returns = 0;
    for (gsize i = 0; i < offset; i++) {
        feeds += bytes[i] == '\n';
        returns += bytes[i] == '\r';
    }
    return 1 + MAX(feeds, returns);
}

static char *decode(const GString *bytes, const char *encoding, GError **error)
{
    gsize used = 0;
    gsize size = 0;
    g_autoptr(GError) failure = NULL;
    g_autofree char *text =
        g_convert(bytes->str, (gssize)bytes->len, "UTF-8", encoding, &used, &size, &failure);
    if (!*encoding || g_error_matches(failure, G_CONVERT_ERROR, G_CONVERT_ERROR_NO_CONVERSION)) {
        g_set_error(
            error, RV_ERROR, RV_ERROR_BAD_INPUT,
            "there is no encoding named \"%s\". The usual ones are utf-8, windows-1252 and utf-16.",
            encoding);
        return NULL;
    }
    const char *end = NULL;
    gboolean converted = text && used == bytes->len;
    if (converted && g_utf8_validate_len(text, size, &end))
        return g_steal_pointer(&text);
    rv_sheet_refuse(error, converted ? line_at(text, end - text) : line_at(bytes->str, used),
                    "this is not %s text. Give the file's encoding: Excel's \"CSV\" needs "
                    "--encoding windows-1252, and its \"Unicode Text\" --encoding utf-16. Or save "
                    "it again as \"CSV UTF-8\".",
                    encoding);
    return NULL;
}

static void unify_line_ends_and_drop_mark(char *text)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    const char *from = text;
    while (g_str_has_prefix(from, byte_order_mark))
        from += strlen(byte_order_mark);
    for (; *from; from++)
        if (*from != '\r')
            *text++ = *from;
        else if (from[1] != '\n')
            *text++ = '\n';
    *text = '\0';
}

char *rv_sheet_decode(const GString *bytes, const char *encoding, GError **error)
{
    char *text = decode(bytes, encoding ? encoding : "UTF-8", error);
    /* An encoding is remembered, and next month's file may be saved otherwise. */
    if (text && g_utf8_validate_len(bytes->str, bytes->len, NULL) &&
        !g_str_equal(text, bytes->str)) {
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                    "read as %s, its accents would be garbled. Give --encoding utf-8.", encoding);
        g_clear_pointer(&text, g_free);
    }
    if (text)
        unify_line_ends_and_drop_mark(text);
    return text;
}
