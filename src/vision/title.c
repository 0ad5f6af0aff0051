#include "vision/title.h"

#include "vision/caption.h"
#include "vision/cross.h"
#include "vision/meaning.h"

#include <stdlib.h>

enum {
    LEAST_HEIGHT = 6,  /* pixels, of a title's letters */
    LEAST_BODY = 2,    /* in bar heights: a window is taller than this, a field or a tab is not */
    BUTTONS_REACH = 5, /* likewise: three of Windows 10's */
    DEEPEST_TITLE = 2, /* in the title's heights: GTK's header bars leave the most room above it */
};

/* In bar heights, from the right side to the middle of the close button: Windows 7's is widest. */
static const double FARTHEST_CROSS = 1.5;
/* Of the bar's width: a title is centred in what the icon and the buttons leave. */
static const double OFF_CENTRE = 0.08;
/* In heights of a title: a hyphen with its two spaces, between words that have no tail. */
static const double WIDEST_DASH = 1.7;

/* Its text is not read until its place says that it may be a title: reading is the cost. */
static gboolean is_shaped_like_text(const RvMark *mark)
{
    return !mark->is_icon && mark->box.height >= LEAST_HEIGHT &&
           2 * mark->box.width > 3 * mark->box.height;
}

static gboolean reads_as_words(RvScreenState *state, RvBox bar, RvBox box)
{
    g_autofree char *words = rv_caption_read(state, bar, box);
    return words != NULL;
}

static gboolean is_in_bar(RvBox bar, const RvMark *mark)
{
    return rv_box_contains(bar, rv_box_centre(mark->box)) && mark->box.y >= bar.y &&
           rv_box_overlap_x(bar, mark->box) == mark->box.width;
}

/* The bar is as deep under its first text as over it. */
static RvBox guess_bar(RvScreenState *state, RvBox window)
{
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        int depth = mark->box.y - window.y;
        if (is_in_bar(window, mark) && depth <= DEEPEST_TITLE * mark->box.height &&
            is_shaped_like_text(mark))
            return (RvBox){ window.x, window.y, window.width, 2 * depth + mark->box.height };
    }
    return (RvBox){ 0 };
}

/* As in a list whose lines can each be removed. Two are a viewer's and a remote window's. */
static gboolean heads_a_column_of_crosses(const RvEdges *edges, RvBox cross, int pitch)
{
    for (int more = 0; more < 2 && !rv_box_is_empty(cross); more++) {
        RvFramePoint centre = rv_box_centre(cross);
        RvBox below = { centre.x - 1, centre.y + pitch / 2, 3, pitch };
        cross = rv_cross_find(edges, below, cross.width);
    }
    return !rv_box_is_empty(cross);
}

/* As in a column headed "Prix". A title that runs into the buttons starts further left. */
static gboolean is_in_a_word(RvScreenState *state, RvBox bar, RvBox cross)
{
    RvBox far_from_ends = rv_box_grow(bar, bar.width, 0);
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++)
        if (rv_box_contains(mark->box, rv_box_centre(cross)) && is_shaped_like_text(mark) &&
            mark->box.width < BUTTONS_REACH * bar.height)
            return reads_as_words(state, far_from_ends, mark->box);
    return FALSE;
}

static RvBox find_close_button(RvScreenState *state, RvBox bar)
{
    const RvEdges *edges = rv_state_get_edges(state);
    int reach = (int)(FARTHEST_CROSS * bar.height);
    RvBox area = { rv_box_right(bar) - reach, bar.y + bar.height / 3, reach, bar.height / 2 };
    RvBox cross = rv_cross_find(edges, area, bar.height / 2 + 2);
    gboolean closes = !rv_box_is_empty(cross) &&
                      !heads_a_column_of_crosses(edges, cross, bar.height) &&
                      !is_in_a_word(state, bar, cross);
    return closes ? cross : (RvBox){ 0 };
}

static gboolean is_among_buttons(RvBox bar, const RvMark *mark)
{
    return mark->box.x >=
           MAX(rv_box_right(bar) - BUTTONS_REACH * bar.height, bar.x + 2 * bar.width / 3);
}

static gboolean goes_on_with(RvBox bar, const RvMark *more)
{
    return more && is_in_bar(bar, more) && rv_box_centre(more->box).x > bar.x + bar.height &&
           rv_box_right(more->box) < rv_box_right(bar) - bar.height;
}

/* A bold hyphen with a shadow passes for an icon, which ends a run of marks. */
static void join_over_dashes(const RvEdges *edges, GArray *phrases)
{
    RvBox *all = (RvBox *)phrases->data;
    for (guint i = 0; i < phrases->len; i++) {
        for (guint j = i + 1; j < phrases->len; j++) {
            int widest = (int)(WIDEST_DASH * MAX(all[i].height, all[j].height));
            if (!rv_box_shares_line(all[i], all[j]) || -rv_box_overlap_x(all[i], all[j]) > widest ||
                rv_edges_part(edges, all[i], all[j]))
                continue;
            all[i] = rv_box_union(all[i], all[j]);
            g_array_remove_index(phrases, j);
            j = i;
        }
    }
}

/* A GArray of RvBox: the runs of marks that only spaces and dashes part, from top to bottom. */
static GArray *find_phrases(RvScreenState *state, RvBox bar)
{
    GArray *phrases = g_array_new(FALSE, FALSE, sizeof(RvBox));
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        if (!is_in_bar(bar, mark) || !is_shaped_like_text(mark) || is_among_buttons(bar, mark) ||
            rv_box_meets_any(mark->box, phrases))
            continue;
        RvBox phrase = mark->box;
        const RvMark *more = mark;
        while (goes_on_with(bar, more = rv_state_previous_along(state, more)))
            phrase = rv_box_union(phrase, more->box);
        for (more = mark; goes_on_with(bar, more = rv_state_next_along(state, more));)
            phrase = rv_box_union(phrase, more->box);
        g_array_append_val(phrases, phrase);
    }
    join_over_dashes(rv_state_get_edges(state), phrases);
    return phrases;
}

/* The topmost, as a subtitle is centred too. */
static const RvBox *centred_phrase(const GArray *phrases, RvBox bar)
{
    for (guint i = 0; i < phrases->len; i++) {
        const RvBox *phrase = &g_array_index(phrases, RvBox, i);
        if (abs(rv_box_centre(*phrase).x - rv_box_centre(bar).x) <=
            OFF_CENTRE * bar.width + bar.height)
            return phrase;
    }
    return NULL;
}

static const RvBox *leftmost_phrase(const GArray *phrases)
{
    const RvBox *leftmost = NULL;
    for (guint i = 0; i < phrases->len; i++)
        if (!leftmost || g_array_index(phrases, RvBox, i).x < leftmost->x)
            leftmost = &g_array_index(phrases, RvBox, i);
    return leftmost;
}

/* Minimise, maximise and close, whatever a codec has left of their signs. */
static gboolean has_row_of_buttons(RvScreenState *state, RvBox bar)
{
    RvBox row = { 0 };
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++)
        if (is_in_bar(bar, mark) && is_among_buttons(bar, mark))
            row = rv_box_union(row, mark->box);
    return !rv_box_is_empty(row) && row.width >= 2 * row.height && 3 * row.height >= bar.height &&
           rv_box_right(bar) - rv_box_right(row) <= bar.height &&
           !reads_as_words(state, rv_box_grow(bar, bar.width, 0), row);
}

int rv_bar_colour(const RvFrame *frame, RvBox bar)
{
    g_autoptr(GArray) colours = g_array_new(FALSE, FALSE, sizeof(double));
    bar = rv_box_intersect(bar, rv_frame_bounds(frame));
    for (int x = bar.x; x < rv_box_right(bar) && bar.height > 0; x++) {
        const guint8 *p = rv_frame_get_row(frame, rv_box_centre(bar).y) + (gsize)x * RV_PIXEL_BYTES;
        double colour = MAX(p[0], MAX(p[1], p[2])) - MIN(p[0], MIN(p[1], p[2]));
        g_array_append_val(colours, colour);
    }
    return (int)rv_median(colours, 0);
}

/* A codec can leave nothing of small buttons but ripples; the active bar's colour then tells. */
static gboolean has_blurred_buttons(RvScreenState *state, RvBox bar)
{
    const RvFrame *frame = rv_state_get_frame(state);
    RvFramePoint last = { rv_box_right(bar) - bar.height / 2 - 1, rv_box_centre(bar).y };
    return rv_box_contains(rv_frame_bounds(frame), last) &&
           rv_ripples_at(rv_state_get_edges(state)->ripples, last.x, last.y) > 0 &&
           rv_state_contrast_in(state, (RvBox){ last.x - bar.height, last.y - 2, bar.height, 4 }) >
               2 * RV_EDGE_JUMP &&
           rv_bar_colour(frame, bar) >
               rv_bar_colour(frame, rv_box_shift(bar, 0, bar.height)) + RV_ACTIVE_COLOUR;
}

/* A GTK dialog has Cancel in its header bar, in the place of a cross. */
static gboolean is_cancel_button(RvScreenState *state, RvBox bar, RvBox phrase)
{
    g_autofree char *words = rv_caption_read(state, bar, phrase);
    return words && rv_text_means(words, RV_MEANS_WAY_BACK);
}

gboolean rv_title_read(RvScreenState *state, RvCornered cornered, RvWindow *window)
{
    RvBox bar = guess_bar(state, cornered.box);
    if (rv_box_is_empty(bar) || cornered.box.height <= LEAST_BODY * bar.height)
        return FALSE;
    RvBox cross = find_close_button(state, bar);
    if (!rv_box_is_empty(cross))
        bar.height = 2 * (rv_box_centre(cross).y - bar.y);
    g_autoptr(GArray) phrases = find_phrases(state, bar);
    const RvBox *title = centred_phrase(phrases, bar);
    const RvBox *first = leftmost_phrase(phrases);
    gboolean is_bar = FALSE;
    if (rv_box_is_empty(cross)) {
        is_bar = title && cornered.is_whole &&
                 (title == first ? phrases->len == 1 && (has_blurred_buttons(state, bar) ||
                                                         has_row_of_buttons(state, bar))
                                 : is_cancel_button(state, bar, *first));
    } else {
        /* Several texts, none in the middle, are a browser's tabs or else a table's headings. */
        is_bar = title || phrases->len == 1 || (first && has_row_of_buttons(state, bar));
        title = title ? title : first;
    }
    if (is_bar)
        *window = (RvWindow){ rv_caption_read(state, bar, *title), *title, bar, cornered.box,
                              cornered.is_whole };
    return is_bar;
}
