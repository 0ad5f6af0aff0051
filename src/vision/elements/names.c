/* names.c: the label of each field, and the identity of each element.
 *
 * An identity is made of what stays when a window moves, a value is typed or the pointer passes:
 * the role, the words that name it, and its rank among its twins. */
#include "vision/elements/scene.h"

#include <stdlib.h>
#include <string.h>

enum { FARTHEST_LEFT = 25, FARTHEST_ABOVE = 2 }; /* text heights, from a field to its label */
enum { OVERLAP = 4 }; /* pixels by which the boxes of two neighbours may meet */

/* The label on the left, if nothing stands between; else the one just above. */
static const char *label_of(const GArray *elements, RvBox field, int unit)
{
    RvBox first_line = { field.x, field.y, field.width, MIN(field.height, 3 * unit) };
    const RvElement *left = NULL;
    const RvElement *above = NULL;
    RV_EACH(const RvElement, each, elements) {
        int gap = field.x - rv_box_right(each->box);
        int drop = field.y - rv_box_bottom(each->box);
        if (gap >= -OVERLAP && gap <= FARTHEST_LEFT * unit &&
            rv_box_shares_line(each->box, first_line) && (!left || each->box.x > left->box.x))
            left = each;
        if (each->role == RV_ROLE_LABEL && drop >= -OVERLAP && drop <= FARTHEST_ABOVE * unit &&
            abs(each->box.x - field.x) <= unit)
            above = each;
    }
    if (left && (left->role == RV_ROLE_LABEL || rv_role_is_toggle(left->role)))
        return left->text;
    return above ? above->text : "";
}

/* A cell is named by its line, which tells it from the same word on another. */
static const char *line_of(const GArray *elements, const RvElement *cell)
{
    RV_EACH(const RvElement, each, elements)
        if (each->role == RV_ROLE_LINE && rv_box_contains(each->box, rv_box_centre(cell->box)))
            return each->text;
    return "";
}

static guint64 digest(const char *name)
{
    g_autofree char *hex = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    hex[2 * sizeof(guint64)] = '\0';
    return g_ascii_strtoull(hex, NULL, 16);
}

static void identify(const GArray *elements, RvElement *element, GHashTable *twins)
{
    g_autofree char *words =
        rv_text_fold(element->role == RV_ROLE_CELL ? line_of(elements, element) : element->text);
    char *kind = g_strdup_printf("%s %s", rv_role_name(element->role), words);
    guint rank = GPOINTER_TO_UINT(g_hash_table_lookup(twins, kind));
    g_autofree char *name = g_strdup_printf("%s %u", kind, rank);
    g_hash_table_replace(twins, kind, GUINT_TO_POINTER(rank + 1));
    element->id = digest(name);
}

void rv_elements_name(GArray *elements, int unit)
{
    RV_EACH(RvElement, element, elements) {
        if (rv_role_is_field(element->role)) {
            element->value = element->text;
            element->text = g_strdup(label_of(elements, element->box, unit));
        }
    }
    rv_elements_identify(elements);
}

void rv_elements_identify(GArray *elements)
{
    g_autoptr(GHashTable) twins = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    RV_EACH(RvElement, element, elements)
        identify(elements, element, twins);
}
