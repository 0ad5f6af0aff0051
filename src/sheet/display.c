#include "sheet/display.h"

#include <math.h>
#include <string.h>

static gboolean is_a_date(const char *stored)
{
    return strlen(stored) >= strlen("YYYY/MM/DD") && stored[4] == '/' && stored[7] == '/';
}

static char *write_date(const char *stored)
{
    const char *time = stored + strlen("YYYY/MM/DD");
    int length = (int)(strlen(time) - (g_str_has_suffix(time, ":00") ? strlen(":00") : 0));
    return g_strdup_printf("%.2s/%.2s/%.4s%.*s", stored + 8, stored + 5, stored, length, time);
}

/* Excel keeps 15 digits, and the exponent tells that any more are lost. In a fraction the last few
 * are the noise of binary sums: 100.1 - 100 is 0.0999999999999943. */
static char *write_number(const char *stored)
{
    g_autofree char *pointed = g_strdelimit(g_strdup(stored), ",", '.');
    char *end = NULL;
    double number = g_ascii_strtod(pointed, &end);
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(text, sizeof text, number == floor(number) ? "%.15G" : "%.12G", number);
    return *end ? g_strdup(stored) : g_strdelimit(g_strdup(text), ".", ',');
}

static char *significant_digits(const char *text)
{
    GString *digits = g_string_new(NULL);
    for (; *text; text++)
        if (g_ascii_isdigit(*text) && (digits->len > 0 || *text != '0'))
            g_string_append_c(digits, *text);
    return g_string_free(digits, FALSE);
}

/* 7.035 is a little less in binary, so Gnumeric shows 7,03 where Excel shows 7,04. */
static void round_half_up(GString *shown, const char *number)
{
    g_autofree char *kept = significant_digits(shown->str);
    g_autofree char *all = significant_digits(number);
    if (!strchr(number, ',') || !g_str_has_prefix(all, kept) ||
        !g_str_equal(all + strlen(kept), "5") || !*kept)
        return;
    gssize first = 0;
    for (gssize at = (gssize)shown->len; at-- > 0;) {
        if (!g_ascii_isdigit(shown->str[at]))
            continue;
        if (shown->str[at] != '9') {
            shown->str[at]++;
            return;
        }
        shown->str[at] = '0';
        first = at;
    }
    g_string_insert_c(shown, first, '1');
}

char *rv_display_cell(const char *shown, const char *stored, gboolean is_unformatted,
                      const char **fault)
{
    if (!*shown || g_str_equal(shown, stored))
        return g_strdup(shown);
    /* Gnumeric takes the year of a date that is stored as text, 1900 to 2099, for its number. */
    if (is_a_date(stored) && g_str_has_prefix(stored, "1905/")) {
        *fault = "a date reads as one of 1905, as in a \"Strict Open XML\" workbook. Save the file "
                 "again as an ordinary xlsx";
        return NULL;
    }
    if (is_a_date(stored))
        return is_unformatted ? write_date(stored) : g_strdup(shown);
    g_autofree char *number = write_number(stored);
    if (is_unformatted)
        return g_steal_pointer(&number);
    GString *text = g_string_new(shown);
    g_string_replace(text, "\u2212", "-", 0); /* a printer's minus, which no keyboard has */
    round_half_up(text, number);
    gboolean hides_its_sign =
        *number == '-' && !strpbrk(text->str, "-(") && strpbrk(text->str, "123456789");
    if (hides_its_sign)
        *fault = "a negative number shows with no sign, as in red. Give it a format with a minus";
    return g_string_free(text, hides_its_sign);
}
