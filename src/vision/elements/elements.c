#include "vision/context.h"
#include "vision/elements/scene.h"
#include "vision/toggles.h"

#include <stdlib.h>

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

static int usual_contrast(const GArray *pieces)
{
    g_autoptr(GArray) contrasts = g_array_new(FALSE, FALSE, sizeof(double));
    RV_EACH(const RvPiece, piece, pieces)
        if (piece->text)
            g_array_append_vals(contrasts, &(double){ abs(piece->contrast) }, 1);
    rv_median(contrasts, 0);
    /* The upper quartile, since most of a menu may be greyed. */
    return contrasts->len > 0 ? (int)g_array_index(contrasts, double, 3 * contrasts->len / 4) : 0;
}

static void take_toggles(RvScene *scene, const GArray *toggles)
{
    RV_EACH(const RvToggle, toggle, toggles) {
        RvBox box = toggle->box;
        gboolean is_taken = FALSE;
        RV_EACH(const RvElement, element, scene->elements)
            is_taken |= element->role != RV_ROLE_TABLE && rv_box_lies_in(box, element->box);
        if (is_taken)
            continue;
        for (const RvPiece *piece =
                 rv_scene_next(scene, rv_box_grow(box, -1, 0), 3 * scene->unit / 2);
             piece && piece->text; piece = rv_scene_next(scene, box, scene->unit / 2))
            box = rv_box_union(box, piece->box);
        RvRole role = toggle->is_radio ? RV_ROLE_RADIO_BUTTON : RV_ROLE_CHECKBOX;
        rv_scene_take(scene, role, box)->checked = toggle->checked;
    }
}

static void take_title_bars(RvScene *scene)
{
    RV_EACH(const RvWindow, window, rv_state_get_windows(scene->state)) {
        rv_scene_take(scene, RV_ROLE_LABEL, window->title_box);
        RV_EACH(RvPanel, panel, scene->panels)
            panel->taken |= rv_box_lies_in(panel->box, window->bar);
    }
}

/* A window with no menu bar, and a button along its foot. */
static void find_dialogs(RvScene *scene)
{
    enum { FOOT = 6, MENU_BAR = 2 }; /* text heights */
    RV_EACH(const RvWindow, window, rv_state_get_windows(scene->state)) {
        gboolean has_button = FALSE;
        gboolean has_menu = FALSE;
        gboolean is_known = FALSE;
        RV_EACH(const RvElement, each, scene->elements) {
            if (!rv_box_lies_in(each->box, window->box))
                continue;
            is_known |= each->role == RV_ROLE_DIALOG && rv_box_is_about(each->box, window->box);
            has_button |= each->role == RV_ROLE_BUTTON &&
                          each->box.y > rv_box_bottom(window->box) - FOOT * scene->unit;
            has_menu |= each->role == RV_ROLE_MENU_ITEM &&
                        each->box.y < rv_box_bottom(window->bar) + MENU_BAR * scene->unit;
        }
        if (has_button && !has_menu && !is_known)
            rv_scene_add(scene, RV_ROLE_DIALOG, window->box, window->title);
    }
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
static void sort_for_reading(const RvScene *scene)
{
    g_array_sort(scene->elements, by_top);
    RvElement *all = (RvElement *)scene->elements->data;
    for (guint first = 0, end = 0; first < scene->elements->len; first = end) {
        while (end < scene->elements->len && all[end].box.y <= all[first].box.y + scene->unit)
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
    g_autoptr(GArray) toggles = rv_toggles_find(state, rv_frame_bounds(rv_state_get_frame(state)));
    g_autoptr(GArray) pieces = rv_pieces_find(state, toggles);
    g_autoptr(GArray) panels = rv_panels_find(rv_state_get_edges(state));
    RvScene scene = { .state = state,
                      .edges = rv_state_get_edges(state),
                      .unit = rv_state_text_height(state),
                      .usual_contrast = usual_contrast(pieces),
                      .pieces = pieces,
                      .panels = panels,
                      .elements = g_array_new(FALSE, FALSE, sizeof(RvElement)) };
    g_array_set_clear_func(scene.elements, clear_element);

    take_title_bars(&scene);
    rv_scene_find_menus(&scene);
    rv_scene_find_scroll_bars(&scene);
    rv_scene_find_tabs(&scene);
    rv_scene_find_ruled_tables(&scene);
    take_toggles(&scene, toggles);
    rv_scene_find_controls(&scene);
    rv_scene_find_panes(&scene);
    rv_scene_find_aligned_tables(&scene);
    rv_scene_fill_tables(&scene);
    rv_scene_find_loose(&scene);
    find_dialogs(&scene);

    sort_for_reading(&scene);
    rv_scene_name(&scene);
    RV_EACH(RvElement, element, scene.elements)
        element->actionability =
            roles[element->role].actionability * (element->disabled ? WHEN_DISABLED : 1);
    return scene.elements;
}

const GArray *rv_state_get_elements(RvScreenState *state)
{
    static const RvInsight elements = { find_elements, (GDestroyNotify)g_array_unref };
    return rv_state_get_insight(state, &elements);
}
