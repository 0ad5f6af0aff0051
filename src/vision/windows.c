#include "vision/windows.h"

#include "vision/title.h"

#include <stdlib.h>

enum { BORDER = 7 }; /* pixels: the thickest, with its echo in JPEG */

static void clear_window(gpointer window)
{
    g_free(((RvWindow *)window)->title);
}

static GArray *new_windows(void)
{
    GArray *windows = g_array_new(FALSE, FALSE, sizeof(RvWindow));
    g_array_set_clear_func(windows, clear_window);
    return windows;
}

/* A dialog may open flush with its window's side, and then takes the colour from its bar. */
static gboolean floats_over(const RvFrame *frame, RvBox box, const RvWindow *window)
{
    RvBox bar = { box.x, box.y, box.width, window->bar.height };
    return box.width < window->box.width - 2 * BORDER &&
           rv_bar_colour(frame, bar) > rv_bar_colour(frame, window->bar) + RV_ACTIVE_COLOUR;
}

/* As a dialog does that is about as tall as its window, and so lies over its bar. */
static gboolean is_clear_of_sides(RvCornered cornered, RvBox window)
{
    return cornered.is_whole && cornered.box.x - window.x > 2 * BORDER &&
           rv_box_right(window) - rv_box_right(cornered.box) > 2 * BORDER;
}

/* The same bar by another edge of its border; a dock or a banner, which lies along a side; or a
 * tab, which has only one long side. */
static gboolean is_part_of(const RvFrame *frame, RvCornered cornered, const RvWindow *window)
{
    RvBox box = cornered.box;
    if (is_clear_of_sides(cornered, window->box) ||
        (cornered.is_whole && !window->is_whole && box.y < rv_box_centre(window->bar).y))
        return FALSE;
    RvBox outer = rv_box_grow(window->box, BORDER, BORDER);
    gboolean is_inside = rv_box_overlap_x(box, outer) >= box.width - 2 * BORDER &&
                         box.y < rv_box_bottom(window->box);
    gboolean is_docked = MIN(abs(rv_box_right(box) - rv_box_right(window->box)),
                             abs(box.x - window->box.x)) <= BORDER &&
                         rv_box_bottom(box) <= rv_box_bottom(outer) &&
                         !floats_over(frame, box, window);
    return is_inside && (box.y < rv_box_centre(window->bar).y || is_docked || !cornered.is_whole);
}

static gboolean is_part_of_any(const RvFrame *frame, RvCornered cornered, const GArray *windows)
{
    for (guint i = 0; i < windows->len; i++)
        if (is_part_of(frame, cornered, &g_array_index(windows, RvWindow, i)))
            return TRUE;
    return FALSE;
}

static RvWindow *with_same_title(const RvWindow *window, GArray *windows)
{
    for (guint i = 0; i < windows->len; i++)
        if (rv_box_meets(g_array_index(windows, RvWindow, i).title_box, window->title_box))
            return &g_array_index(windows, RvWindow, i);
    return NULL;
}

static void take_title_from(RvWindow *window)
{
    g_clear_pointer(&window->title, g_free);
    window->title_box = (RvBox){ 0 };
}

static gboolean is_dialog_of(const RvWindow *dialog, const RvWindow *window)
{
    return is_clear_of_sides((RvCornered){ dialog->box, dialog->is_whole }, window->box);
}

/* A title in two bars is the dialog's, if one lies over the other. Otherwise one is no window:
 * ripples passed for a piece of a top edge, or the sides of two windows were paired. */
static gboolean settle_same_title(RvWindow *window, GArray *windows)
{
    for (RvWindow *other; window->is_whole && (other = with_same_title(window, windows));) {
        if (is_dialog_of(other, window))
            take_title_from(window);
        else if (is_dialog_of(window, other))
            take_title_from(other);
        else if (other->is_whole && other->box.width < window->box.width - 2 * BORDER)
            return FALSE;
        else
            g_array_remove_index(windows, other - (RvWindow *)windows->data);
    }
    return TRUE;
}

/* A remote window that fills its viewer has no corners of its own. */
static void add_remote_window(RvScreenState *state, RvWindow viewer, GArray *windows)
{
    RvBox inside = viewer.box;
    inside.y += viewer.bar.height;
    inside.height -= viewer.bar.height;
    RvWindow remote;
    if (rv_title_read(state, (RvCornered){ inside, TRUE }, &remote))
        g_array_append_val(windows, remote);
}

static gboolean covers(RvScreenState *state, const RvWindow *a, const RvWindow *b)
{
    const RvFrame *frame = rv_state_get_frame(state);
    if (!rv_box_meets(a->box, b->box))
        return FALSE;
    if (rv_box_meets(a->box, b->title_box) != rv_box_meets(b->box, a->title_box))
        return rv_box_meets(b->box, a->title_box);
    return rv_outline_balance(frame, a->box, b->box) > rv_outline_balance(frame, b->box, a->box);
}

/* Every theme gives the active window more colour in its bar, or a stronger title. */
static int vividness(RvScreenState *state, const RvWindow *window)
{
    return 2 * rv_bar_colour(rv_state_get_frame(state), window->bar) +
           rv_state_contrast_in(state, window->title_box);
}

static void sort_front_first(RvScreenState *state, GArray *windows)
{
    RvWindow *all = (RvWindow *)windows->data;
    for (guint placed = 0; placed < windows->len; placed++) {
        guint front = placed;
        int fewest = G_MAXINT;
        for (guint i = placed; i < windows->len; i++) {
            int over = 0;
            for (guint j = placed; j < windows->len; j++)
                over += i != j && covers(state, &all[j], &all[i]);
            if (over < fewest ||
                (over == fewest && vividness(state, &all[i]) > vividness(state, &all[front]))) {
                fewest = over;
                front = i;
            }
        }
        RvWindow displaced = all[placed];
        all[placed] = all[front];
        all[front] = displaced;
    }
}

static gpointer find_windows(RvScreenState *state)
{
    GArray *windows = new_windows();
    g_autoptr(GArray) rectangles = rv_cornered_find(rv_state_get_frame(state));
    for (guint i = 0; i < rectangles->len; i++) {
        RvCornered cornered = g_array_index(rectangles, RvCornered, i);
        RvWindow window;
        if (is_part_of_any(rv_state_get_frame(state), cornered, windows) ||
            !rv_title_read(state, cornered, &window))
            continue;
        if (settle_same_title(&window, windows)) {
            g_array_append_val(windows, window);
            add_remote_window(state, window, windows);
        } else {
            clear_window(&window);
        }
    }
    sort_front_first(state, windows);
    return windows;
}

const GArray *rv_state_get_windows(RvScreenState *state)
{
    static const RvInsight windows = { find_windows, (GDestroyNotify)g_array_unref };
    return rv_state_get_insight(state, &windows);
}

const RvWindow *rv_state_get_front_window(RvScreenState *state)
{
    const GArray *windows = rv_state_get_windows(state);
    const RvWindow *front = (const RvWindow *)windows->data;
    /* What hides one end of the first bar may be a window that was missed. */
    return windows->len > 0 && front->is_whole ? front : NULL;
}

const char *rv_state_get_title(RvScreenState *state)
{
    const RvWindow *front = rv_state_get_front_window(state);
    return front ? front->title : NULL;
}
