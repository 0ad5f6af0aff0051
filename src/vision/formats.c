#include "vision/formats.h"

#include "base/base.h"

#include <string.h>

enum { CENTS = 2, DATE_PARTS = 3, CENTURY = 100, LONGEST_NUMBER = 32 };

typedef struct {
    gboolean negative;
    char whole[LONGEST_NUMBER], fraction[LONGEST_NUMBER]; /* digits; the fraction's last is no 0 */
    gsize decimals;                                       /* as written */
} Amount;

static gboolean read_amount(const char *text, Amount *amount)
{
    static const char shape[] =
        "^([-−]?)\\h*[€$£]?\\h*(0|[1-9][\\d\\h]*?)(?:[.,](\\d*))?\\h*(?:[€$£%]|EUR)?$";
    g_auto(GStrv) parts = g_regex_split_simple(shape, text, 0, 0);
    guint count = g_strv_length(parts);
    if (count < 3 || strlen(text) >= LONGEST_NUMBER)
        return FALSE;
    g_autofree char *whole = rv_text_fold(parts[2]);
    *amount = (Amount){ .negative = *parts[1] != '\0' };
    g_strlcpy(amount->whole, whole, sizeof amount->whole);
    amount->decimals =
        g_strlcpy(amount->fraction, count > 3 ? parts[3] : "", sizeof amount->fraction);
    for (gsize end = amount->decimals; end > 0 && amount->fraction[end - 1] == '0'; end--)
        amount->fraction[end - 1] = '\0';
    return TRUE;
}

static gboolean have_same_digits(const Amount *a, const Amount *b)
{
    return g_str_equal(a->whole, b->whole) && g_str_equal(a->fraction, b->fraction);
}

gboolean rv_is_an_amount_with_cents(const char *text)
{
    Amount amount;
    return read_amount(text + (*text == '+'), &amount) && amount.decimals == CENTS;
}

gboolean rv_is_amount_padded(const char *typed, const char *seen)
{
    Amount a;
    Amount b;
    return read_amount(typed, &a) && read_amount(seen, &b) && have_same_digits(&a, &b) &&
           a.negative == b.negative && b.decimals >= a.decimals &&
           b.decimals <= MAX(CENTS, a.decimals);
}

gboolean rv_is_same_amount(const char *typed, const char *seen)
{
    Amount a;
    Amount b;
    return read_amount(typed, &a) && read_amount(seen, &b) && have_same_digits(&a, &b) &&
           (b.negative || !a.negative);
}

gboolean rv_is_other_amount(const char *typed, const char *seen)
{
    Amount a;
    Amount b;
    /* One misread digit is the vote's business; a moved comma changes how many are before it. */
    return read_amount(typed, &a) && read_amount(seen, &b) &&
           (strlen(a.whole) != strlen(b.whole) || (a.negative && !b.negative));
}

static gboolean read_date(const char *text, guint64 *numbers)
{
    g_auto(GStrv) parts = g_strsplit_set(text, "/.- ", -1);
    if (g_strv_length(parts) != DATE_PARTS)
        return FALSE;
    for (int i = 0; i < DATE_PARTS; i++)
        if (!g_ascii_string_to_unsigned(parts[i], 10, 0, G_MAXUINT16, &numbers[i], NULL))
            return FALSE;
    return TRUE;
}

gboolean rv_is_same_date(const char *typed, const char *seen)
{
    guint64 a[DATE_PARTS];
    guint64 b[DATE_PARTS];
    gboolean same = read_date(typed, a) && read_date(seen, b);
    for (int i = 0; i < DATE_PARTS && same; i++)
        same = MIN(a[i], b[i]) < CENTURY ? a[i] % CENTURY == b[i] % CENTURY : a[i] == b[i];
    return same;
}
