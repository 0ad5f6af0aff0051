/* tables.c: makes cells, headings and their tables agree. */
#include "vision/elements/scene.h"

static gboolean is_of_a_table(const RvElement *element)
{
    return element->role == RV_ROLE_CELL || element->role == RV_ROLE_HEADER;
}

/* `counts` has one for each role. */
static void count_roles(const GArray *elements, RvBox box, int *counts)
{
    RV_EACH(const RvElement, each, elements)
        counts[each->role] += !rv_box_is_empty(each->box) && rv_box_lies_in(each->box, box);
}

/* Across the table, at an element's height. */
static RvBox line_through(RvBox table, RvBox element)
{
    enum { SLACK = 2 }; /* pixels: one line's texts differ in their tails and accents */
    return rv_box_grow((RvBox){ table.x, element.y, table.width, element.height }, 0, SLACK);
}

/* Fields with words beside them and no line of headings are a form. Checkboxes tell nothing: a
 * list may have one on each line. */
static gboolean is_a_table(const GArray *elements, RvBox box)
{
    int counts[RV_ROLE_COUNT] = { 0 };
    count_roles(elements, box, counts);
    int fields = counts[RV_ROLE_TEXT_FIELD] + counts[RV_ROLE_DROP_DOWN];
    int most_headings = 0;
    RV_EACH(const RvElement, each, elements) {
        int line[RV_ROLE_COUNT] = { 0 };
        if (each->role == RV_ROLE_HEADER && rv_box_lies_in(each->box, box))
            count_roles(elements, line_through(box, each->box), line);
        most_headings = MAX(most_headings, line[RV_ROLE_HEADER]);
    }
    return most_headings > 1 || (counts[RV_ROLE_CELL] > 1 && 2 * fields < counts[RV_ROLE_CELL]);
}

/* A line is of headings or of cells, but for the number that may start it. */
static void follow_line(const GArray *elements, RvElement *element, RvBox table)
{
    int line[RV_ROLE_COUNT] = { 0 };
    count_roles(elements, line_through(table, element->box), line);
    gboolean is_first = element->box.x - table.x < 2 * element->box.height;
    if (line[RV_ROLE_HEADER] > line[RV_ROLE_CELL] + 1)
        element->role = RV_ROLE_HEADER;
    else if (line[RV_ROLE_CELL] > 0 && !is_first)
        element->role = RV_ROLE_CELL;
}

/* Whether a cell starts above or under the text. One beside a control goes with that instead. */
static gboolean follows_column(const GArray *elements, RvBox text, RvBox table)
{
    enum { SLACK = 6 }; /* pixels: a cell's box is right to about a cell of the network */
    gboolean has_cell = FALSE;
    RV_EACH(const RvElement, each, elements) {
        if (!rv_box_lies_in(each->box, table))
            continue;
        if ((rv_role_is_toggle(each->role) || rv_role_is_field(each->role)) &&
            rv_box_shares_line(each->box, text) && -rv_box_overlap_x(each->box, text) < text.height)
            return FALSE;
        has_cell |= each->role == RV_ROLE_CELL && ABS(each->box.x - text.x) <= SLACK;
    }
    return has_cell;
}

static void add_to_columns(GArray *elements, RvBox table)
{
    RV_EACH(RvElement, each, elements)
        if (rv_role_is_bare_text(each->role) && rv_box_lies_in(each->box, table) &&
            follows_column(elements, each->box, table))
            each->role = RV_ROLE_CELL;
}

void rv_elements_settle_tables(GArray *elements)
{
    RV_EACH(RvElement, table, elements) {
        if (table->role != RV_ROLE_TABLE)
            continue;
        if (is_a_table(elements, table->box))
            add_to_columns(elements, table->box);
        else
            table->box = (RvBox){ 0 };
    }
    RV_EACH(RvElement, each, elements) {
        if (!is_of_a_table(each))
            continue;
        const RvElement *own = NULL;
        RV_EACH(const RvElement, table, elements)
            if (table->role == RV_ROLE_TABLE && rv_box_meets(each->box, table->box))
                own = table;
        if (own)
            follow_line(elements, each, own->box);
        else
            each->role = RV_ROLE_LABEL;
    }
}
