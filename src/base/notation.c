#include "base/notation.h"

#include <string.h>

enum { CENTS = 2, THOUSAND_DIGITS = 3, CENTURY = 100 };

/* A cell is taken for a date only in the first ones: 120326 may be anything. */
enum { SHEET_DATES = 8 };
static const char *const dates[] = { RV_ISO_DATE,  "DD/MM/YYYY", "DD-MM-YYYY", "DD.MM.YYYY",
                                     "MM/DD/YYYY", "MM-DD-YYYY", "MM.DD.YYYY", "YYYY/MM/DD",
                                     "DDMMYYYY",   "MMDDYYYY",   "YYYYMMDD",   "DD/MM/YY",
                                     "MM/DD/YY",   "DD.MM.YY",   "DDMMYY",     "MMDDYY",
                                     "D/M/YYYY",   "M/D/YYYY",   NULL };
static const char *const amounts[] = { "0,#", "0.#", "0,00", "0.00", NULL };

gboolean rv_notation_is_of_dates(const char *notation)
{
    return g_strv_contains(dates, notation);
}

const char *const *rv_notations_like(const char *notation)
{
    return rv_notation_is_of_dates(notation) ? dates : amounts;
}

typedef struct {
    guint day, month, year;
} Date;

/* The part that a notation's letter stands for, or NULL for a separator. */
static guint *part_of(Date *date, char letter)
{
    return letter == 'D'   ? &date->day
           : letter == 'M' ? &date->month
           : letter == 'Y' ? &date->year
                           : NULL;
}

static gboolean read_date(const char *text, const char *notation, Date *date)
{
    while (*notation) {
        guint *part = part_of(date, *notation);
        if (!part) {
            if (*text++ != *notation++)
                return FALSE;
            continue;
        }
        gsize digits = strspn(text, "0123456789");
        if (part == &date->year ? digits != strlen("YYYY") : digits < 1 || digits > strlen("DD"))
            return FALSE;
        *part = (guint)g_ascii_strtoull(text, NULL, 10);
        text += digits;
        notation += strspn(notation, (char[]){ *notation, '\0' });
    }
    return !*text && g_date_valid_dmy(date->day, date->month, date->year);
}

static char *write_date(Date date, const char *notation)
{
    GString *text = g_string_new(NULL);
    while (*notation) {
        int width = (int)strspn(notation, (char[]){ *notation, '\0' });
        const guint *part = part_of(&date, *notation);
        if (part)
            g_string_append_printf(text, "%0*u", width, width == 2 ? *part % CENTURY : *part);
        else
            g_string_append_c(text, *notation);
        notation += width;
    }
    return g_string_free(text, FALSE);
}

static char *convert_amount(const char *value, const char *from, const char *to)
{
    /* A leading zero makes it an identifier. */
    static const char shape[] =
        "^(-?(?:0|[1-9][0-9]*|[1-9][0-9]{0,2}(?:\\h[0-9]{3})+))(?:([.,])([0-9]+))?(?:\\h?€)?$";
    static GRegex *compiled;
    if (g_once_init_enter(&compiled))
        g_once_init_leave(&compiled, g_regex_new(shape, G_REGEX_DOLLAR_ENDONLY, 0, NULL));
    g_auto(GStrv) parts = g_regex_split(compiled, value, 0);
    guint count = g_strv_length(parts);
    if (count < 2 || *parts[0])
        return NULL;
    const char *decimals = count > 3 ? parts[3] : "";
    if (strlen(decimals) == THOUSAND_DIGITS && *parts[2] != from[1])
        return NULL;
    GString *text = g_string_new(NULL);
    for (const char *at = parts[1]; *at; at++)
        if (*at == '-' || g_ascii_isdigit(*at))
            g_string_append_c(text, *at);
    gsize least = to[2] == '0' ? CENTS : 0;
    if (*decimals || least > 0)
        g_string_append_printf(text, "%c%s", to[1], decimals);
    for (gsize written = strlen(decimals); written < least; written++)
        g_string_append_c(text, '0');
    return g_string_free(text, FALSE);
}

char *rv_notation_convert(const char *value, const char *from, const char *to)
{
    if (g_strv_contains(amounts, from) && g_strv_contains(amounts, to))
        return convert_amount(value, from, to);
    Date date = { 0 };
    return rv_notation_is_of_dates(from) &&
                   (rv_notation_is_of_dates(to) || g_str_equal(to, RV_DAY_ALONE)) &&
                   read_date(value, from, &date)
               ? write_date(date, to)
               : NULL;
}

GStrv rv_notations_of(const char *value)
{
    g_autoptr(GStrvBuilder) fitting = g_strv_builder_new();
    for (gsize i = 0; i < SHEET_DATES; i++)
        if (read_date(value, dates[i], &(Date){ 0 }))
            g_strv_builder_add(fitting, dates[i]);
    for (gsize i = 0; amounts[i][2] == '#'; i++) {
        g_autofree char *amount = convert_amount(value, amounts[i], amounts[i]);
        if (amount && !strchr(value, amounts[1 - i][1]))
            g_strv_builder_add(fitting, amounts[i]);
    }
    return g_strv_builder_end(fitting);
}

gboolean rv_is_a_day_that_never_was(const char *value)
{
    g_auto(GStrv) fitting = rv_notations_of(value);
    return !fitting[0] &&
           g_regex_match_simple("^(\\d\\d?([/.-])\\d\\d?\\2\\d{4}|\\d{4}([/-])\\d\\d?\\3\\d\\d?)$",
                                value, 0, 0);
}

gboolean rv_is_a_sheets_error(const char *value)
{
    return (*value == '#' || strstr(value, "E+")) &&
           g_regex_match_simple("^(#[A-Z/0]+[!?]|#N/A|###+|\\d([.,]\\d+)?E\\+\\d\\d)$", value, 0,
                                0);
}
