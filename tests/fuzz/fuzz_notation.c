/* A date or an amount as a cell gives it, then as a field shows it. */
#include "fuzz.h"
#include "vision/formats.h"

/* Going through another notation changes nothing. */
static void check_round_trip(const char *value, const char *from)
{
    gboolean is_date = rv_notation_is_of_dates(from);
    const char *plain = is_date ? RV_ISO_DATE : "0.00";
    g_autofree char *direct = rv_notation_convert(value, from, plain);
    g_assert_nonnull(direct);
    for (const char *const *to = rv_notations_like(from); *to; to++) {
        g_autofree char *there = rv_notation_convert(value, from, *to);
        assert_text(there);
        /* A date with no century, or with no separator, is only ever written. */
        if (is_date && !(strstr(*to, "YYYY") && strpbrk(*to, "/-.")))
            continue;
        g_autofree char *back = rv_notation_convert(there, *to, plain);
        g_assert_cmpstr(back, ==, direct);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *value = as_text(data, size);
    const char *seen = cut(value);
    g_auto(GStrv) notations = rv_notations_of(value);
    for (char **from = notations; *from; from++)
        check_round_trip(value, *from);
    g_assert_false(notations[0] && rv_is_a_sheets_error(value));
    gboolean is_same = rv_is_same_amount(value, seen);
    g_assert_false(is_same && rv_is_other_amount(value, seen));
    g_assert_true(is_same || !rv_is_amount_padded(value, seen));
    g_assert_true(rv_is_same_date(value, seen) == rv_is_same_date(seen, value));
    return 0;
}
