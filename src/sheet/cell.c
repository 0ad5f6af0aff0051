#include "sheet/cell.h"

#include <string.h>

enum { DOS_END_OF_FILE = 0x1A, BYTE_ORDER_MARK = 0xFEFF, ZERO_WIDTH_SPACE = 0x200B };

static gboolean is_blank(const char *at)
{
    gunichar character = g_utf8_get_char(at);
    return g_unichar_isspace(character) || character == DOS_END_OF_FILE ||
           character == BYTE_ORDER_MARK || character == ZERO_WIDTH_SPACE;
}

/* French spreadsheets put no-break spaces in amounts, where a clerk types a plain one. */
static char *compose_with_plain_spaces(const char *text)
{
    g_autoptr(GString) plain = g_string_new(NULL);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(
            plain, g_unichar_type(character) == G_UNICODE_SPACE_SEPARATOR ? ' ' : character);
    }
    return g_utf8_normalize(plain->str, -1, G_NORMALIZE_NFC);
}

char *rv_cell_clean(const char *text, gsize size)
{
    const char *end = text + size;
    while (text < end && is_blank(text))
        text = g_utf8_next_char(text);
    while (text < end && is_blank(g_utf8_prev_char(end)))
        end = g_utf8_prev_char(end);
    g_autofree char *cell = g_strndup(text, end - text);
    return g_str_is_ascii(cell) ? g_steal_pointer(&cell) : compose_with_plain_spaces(cell);
}

gboolean rv_cell_has_control_code(const char *cell)
{
    for (const char *at = cell; *at; at = g_utf8_next_char(at))
        if (g_unichar_iscntrl(g_utf8_get_char(at)) && *at != '\n' && *at != '\t')
            return TRUE;
    return FALSE;
}

gboolean rv_cell_is_figure(const char *cell)
{
    if (!strpbrk(cell, "0123456789"))
        return FALSE;
    for (const char *at = cell; *at; at = g_utf8_next_char(at))
        if (g_unichar_isalpha(g_utf8_get_char(at)))
            return FALSE;
    return TRUE;
}

/* Unlike rv_text_fold it keeps signs: "Remise €" and "Remise %" are two columns. */
char *rv_cell_column_key(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *lower = g_utf8_casefold(valid, -1);
    g_autofree char *apart = g_utf8_normalize(lower, -1, G_NORMALIZE_ALL);
    GString *key = g_string_new(NULL);
    for (const char *at = apart; *at; at = g_utf8_next_char(at))
        if (!is_blank(at) && *at != '_' && !g_unichar_ismark(g_utf8_get_char(at)))
            g_string_append_unichar(key, g_utf8_get_char(at));
    return g_string_free(key, FALSE);
}
