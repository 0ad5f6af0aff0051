/* answers.c: finds the numbers in what a model wrote, among its thoughts, fences and prose. */
#include "models/dialects.h"

#include <string.h>

enum { MOST_NUMBERS = 4 };

#define NUMBER "-?\\d+(?:\\.\\d+)?"

const char *rv_answer_after_thought(const char *answer)
{
    static const char END[] = "</think>";
    const char *end = g_strrstr(answer, END);
    return end ? end + strlen(END) : strstr(answer, "<think>") ? "" : answer;
}

/* Returns their count; 0 if there are none, or too many. */
static guint read_numbers(const RvDialect *dialect, const char *answer,
                          double numbers[MOST_NUMBERS])
{
    g_autofree char *shape = g_strconcat(dialect->takes_last ? "(?s)\\A.*" : "", dialect->marker,
                                         "\\s*(?<numbers>" NUMBER "(?:[\\s,]+" NUMBER ")*)", NULL);
    g_autoptr(GRegex) regex = g_regex_new(shape, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, rv_answer_after_thought(answer), 0, &match))
        return 0;
    g_autofree char *text = g_match_info_fetch_named(match, "numbers");
    g_auto(GStrv) parts = g_regex_split_simple("[\\s,]+", text, G_REGEX_RAW, 0);
    guint count = g_strv_length(parts);
    for (guint i = 0; i < count && i < MOST_NUMBERS; i++)
        numbers[i] = g_ascii_strtod(parts[i], NULL);
    return count <= MOST_NUMBERS ? count : 0;
}

/* -1 if it is off the picture. */
static int to_pixel(double place, int units, int side)
{
    return place >= 0 && place <= units ? MIN((int)(place * side / units), side - 1) : -1;
}

gboolean rv_dialect_read_point(const RvDialect *dialect, const char *answer, RvSize sent,
                               RvSize screen, RvFramePoint *point)
{
    double numbers[MOST_NUMBERS];
    guint count = read_numbers(dialect, answer, numbers);
    if (count != 2 && count != MOST_NUMBERS)
        return FALSE;
    double first = (numbers[0] + numbers[count - 2]) / 2;
    double second = (numbers[1] + numbers[count - 1]) / 2;
    RvSize units = dialect->units ? (RvSize){ dialect->units, dialect->units } : sent;
    *point =
        (RvFramePoint){ to_pixel(dialect->is_y_first ? second : first, units.width, screen.width),
                        to_pixel(dialect->is_y_first ? first : second, units.height,
                                 screen.height) };
    return point->x >= 0 && point->y >= 0;
}

guint rv_dialect_read_choice(const RvDialect *dialect, const char *answer, guint count)
{
    double numbers[MOST_NUMBERS];
    return read_numbers(dialect, answer, numbers) == 1 && numbers[0] >= 1 && numbers[0] <= count
               ? (guint)numbers[0]
               : 0;
}
