#include "vision/elements/scene.h"

static const struct {
    const char *name;
    double actionability;
} roles[] = {
    [RV_ROLE_BUTTON] = { "button", 1 },
    [RV_ROLE_TEXT_FIELD] = { "text_field", 1 },
    [RV_ROLE_DROP_DOWN] = { "drop_down", 1 },
    [RV_ROLE_CHECKBOX] = { "checkbox", 1 },
    [RV_ROLE_RADIO_BUTTON] = { "radio_button", 1 },
    [RV_ROLE_MENU_ITEM] = { "menu_item", 1 },
    [RV_ROLE_TAB] = { "tab", 0.9 },
    [RV_ROLE_LINK] = { "link", 0.9 },
    [RV_ROLE_SCROLL_BAR] = { "scroll_bar", 0.8 },
    [RV_ROLE_ICON] = { "icon", 0.7 }, /* some only decorate */
    [RV_ROLE_LINE] = { "line", 0.6 }, /* some tables only show */
    [RV_ROLE_CELL] = { "cell", 0.6 },
    [RV_ROLE_HEADER] = { "header", 0.4 },
    [RV_ROLE_TABLE] = { "table", 0.2 },
    [RV_ROLE_LABEL] = { "label", 0.1 }, /* a flat button may pass for one */
    [RV_ROLE_DIALOG] = { "dialog", 0 },
};

/* What is left of it when the element is greyed: a grey text may be a field's hint. */
static const double WHEN_DISABLED = 0.1;

const char *rv_role_name(RvRole role)
{
    return roles[role].name;
}

double rv_role_actionability(RvRole role)
{
    return roles[role].actionability;
}

static int by_top(gconstpointer a, gconstpointer b)
{
    return ((const RvElement *)a)->box.y - ((const RvElement *)b)->box.y;
}

static int by_left(gconstpointer a, gconstpointer b, gpointer unused G_GNUC_UNUSED)
{
    return ((const RvElement *)a)->box.x - ((const RvElement *)b)->box.x;
}

/* Line by line, so that a pixel's difference in height does not change the order of two twins. */
static void sort_for_reading(GArray *elements, int unit)
{
    g_array_sort(elements, by_top);
    RvElement *all = (RvElement *)elements->data;
    for (guint first = 0, end = 0; first < elements->len; first = end) {
        while (end < elements->len && all[end].box.y <= all[first].box.y + unit)
            end++;
        g_qsort_with_data(all + first, (int)(end - first), sizeof *all, by_left, NULL);
    }
}

static void clear_element(gpointer data)
{
    RvElement *element = data;
    g_free(element->text);
    g_free(element->value);
}

static gpointer find_elements(RvScreenState *state)
{
    GArray *elements = g_array_new(FALSE, FALSE, sizeof(RvElement));
    g_array_set_clear_func(elements, clear_element);
    RvGrid answer = rv_network_look(rv_state_get_frame(state));
    rv_elements_add_seen(elements, &answer, state);
    rv_elements_fit_to_ink(elements, state);
    rv_elements_fit_fields(elements, state);
    rv_elements_add_missed_texts(elements, &answer, state);
    rv_grid_clear(&answer);
    rv_elements_settle_tables(elements);
    rv_elements_join_labels(elements, state);
    rv_elements_mend(elements);
    rv_elements_keep_to_windows(elements, state);
    rv_elements_part_buttons(elements, state);
    rv_elements_settle_links(elements, state);
    rv_elements_settle_bars(elements);
    rv_elements_add_missed_icons(elements, state);
    rv_elements_read(elements, state);
    rv_elements_settle_captions(elements, state);
    rv_elements_settle_pictures(elements, state);

    int unit = rv_state_text_height(state);
    sort_for_reading(elements, unit);
    rv_elements_add_holders(elements, state);
    sort_for_reading(elements, unit);
    rv_elements_name(elements, unit);
    RV_EACH(RvElement, element, elements)
        element->actionability =
            roles[element->role].actionability * (element->disabled ? WHEN_DISABLED : 1);
    return elements;
}

const GArray *rv_state_get_elements(RvScreenState *state)
{
    static const RvInsight elements = { find_elements, (GDestroyNotify)g_array_unref };
    return rv_state_get_insight(state, &elements);
}
