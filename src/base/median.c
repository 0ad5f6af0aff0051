#include "base/median.h"

static int ascending(gconstpointer a, gconstpointer b)
{
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first > second) - (first < second);
}

double rv_median(GArray *numbers, double otherwise)
{
    g_array_sort(numbers, ascending);
    return numbers->len > 0 ? g_array_index(numbers, double, numbers->len / 2) : otherwise;
}
