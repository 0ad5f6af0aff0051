#include "locate/locate.h"

void rv_region_free(RvRegion *region)
{
    for (RvSide side = 0; side < RV_SIDE_COUNT; side++)
        g_free(region->labels[side]);
    g_free(region);
}

static RvBox window_around(RvScreenState *state, RvBox box)
{
    const GArray *windows = rv_state_get_windows(state);
    for (guint i = 0; i < windows->len; i++)
        if (rv_box_contains(g_array_index(windows, RvWindow, i).box, rv_box_centre(box)))
            return g_array_index(windows, RvWindow, i).box;
    return rv_frame_bounds(rv_state_get_frame(state));
}

/* How many times it shows; *box is then one of them. */
static guint count_label(RvScreenState *state, const char *label, RvBox *box)
{
    g_autoptr(GArray) sightings = rv_label_find(state, label);
    guint count = 0;
    for (guint i = 0; i < sightings->len; i++) {
        const RvLabelSighting *sighting = &g_array_index(sightings, RvLabelSighting, i);
        if (sighting->fit != RV_LABEL_PART) {
            *box = sighting->box;
            count++;
        }
    }
    return count;
}

/* Negative unless the label is on that side. */
static int distance_to(RvBox box, RvSide side, RvBox label)
{
    gboolean is_upright = side == RV_SIDE_TOP || side == RV_SIDE_BOTTOM;
    if ((is_upright ? rv_box_overlap_x : rv_box_overlap_y)(box, label) <= 0)
        return -1;
    RvFramePoint centre = rv_box_centre(label);
    return side == RV_SIDE_TOP      ? box.y - centre.y
           : side == RV_SIDE_BOTTOM ? centre.y - rv_box_bottom(box)
           : side == RV_SIDE_LEFT   ? box.x - rv_box_right(label)
                                    : label.x - rv_box_right(box);
}

RvRegion *rv_region_teach(RvScreenState *state, RvBox box)
{
    RvRegion *region = g_new0(RvRegion, 1);
    RvBox window = window_around(state, box);
    for (RvSide side = 0; side < RV_SIDE_COUNT; side++) {
        const char *nearest = NULL;
        int least = G_MAXINT;
        for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
            int distance = distance_to(box, side, mark->box);
            const char *label = distance >= 0 && distance < least && rv_box_meets(window, mark->box)
                                    ? rv_label_of(state, mark)
                                    : NULL;
            if (label && !rv_mark_is_a_cell(state, mark) &&
                count_label(state, label, &(RvBox){ 0 }) == 1) {
                nearest = label;
                least = distance;
            }
        }
        region->labels[side] = g_strdup(nearest);
    }
    return region;
}

static RvBox cut_at(RvBox box, RvSide side, RvBox label)
{
    int top = side == RV_SIDE_TOP ? rv_box_bottom(label) : box.y;
    int bottom = side == RV_SIDE_BOTTOM ? label.y : rv_box_bottom(box);
    int left = side == RV_SIDE_LEFT ? rv_box_right(label) : box.x;
    int right = side == RV_SIDE_RIGHT ? label.x : rv_box_right(box);
    return (RvBox){ left, top, right - left, bottom - top };
}

gboolean rv_region_find(const RvRegion *region, RvScreenState *state, RvBox *box, GError **error)
{
    RvBox labels[RV_SIDE_COUNT] = { 0 };
    RvBox all = { 0 };
    for (RvSide side = 0; side < RV_SIDE_COUNT; side++) {
        const char *label = region->labels[side];
        guint count = label ? count_label(state, label, &labels[side]) : 1;
        if (count != 1) {
            g_set_error(error, RV_ERROR, count ? RV_ERROR_AMBIGUOUS : RV_ERROR_NOT_FOUND,
                        "\"%s\", which bounds the text to read, %s.", label,
                        count ? "shows more than once" : "does not show");
            return FALSE;
        }
        all = label ? rv_box_union(all, labels[side]) : all;
    }
    const RvWindow *front = rv_state_get_front_window(state);
    *box = !rv_box_is_empty(all) ? window_around(state, all)
           : front               ? front->box
                                 : rv_frame_bounds(rv_state_get_frame(state));
    for (RvSide side = 0; side < RV_SIDE_COUNT; side++)
        *box = region->labels[side] ? cut_at(*box, side, labels[side]) : *box;
    return TRUE;
}

static int by_left(gconstpointer a, gconstpointer b)
{
    return ((const RvTextLine *)a)->box.x - ((const RvTextLine *)b)->box.x;
}

static void add_line(GString *text, GArray *columns)
{
    g_array_sort(columns, by_left);
    for (guint i = 0; i < columns->len; i++)
        g_string_append_printf(text, "%s%s",
                               i > 0           ? "\t"
                               : text->len > 0 ? "\n"
                                               : "",
                               g_array_index(columns, RvTextLine, i).text);
    g_array_set_size(columns, 0);
}

char *rv_region_read(RvScreenState *state, RvBox box)
{
    const GArray *lines = rv_state_get_lines(state);
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(RvTextLine));
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < lines->len; i++) {
        RvTextLine line = g_array_index(lines, RvTextLine, i);
        if (!rv_box_contains(box, rv_box_centre(line.box)))
            continue;
        if (columns->len > 0 &&
            !rv_box_shares_line(g_array_index(columns, RvTextLine, 0).box, line.box))
            add_line(text, columns);
        g_array_append_val(columns, line);
    }
    add_line(text, columns);
    return g_string_free(text, FALSE);
}

/* A vote is on whole words, so on "IPP:0048213," for the number in it. */
static gboolean confirms_its_words(RvScreenState *state, RvBox box, const char *text,
                                   const char *piece)
{
    g_autofree char *escaped = g_regex_escape_string(piece, -1);
    g_autofree char *shape =
        g_strconcat("\\S*(?<![\\p{L}\\p{N}])", escaped, "(?![\\p{L}\\p{N}])\\S*", NULL);
    g_autoptr(GRegex) regex = g_regex_new(shape, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    gboolean is_confirmed = regex && g_regex_match(regex, text, 0, &match);
    for (; is_confirmed && g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *words = g_match_info_fetch(match, 0);
        is_confirmed = rv_place_holds_value(box, state, words);
    }
    return is_confirmed;
}

gboolean rv_region_confirms(RvScreenState *state, RvBox box, const char *passage)
{
    g_autofree char *text = rv_region_read(state, box);
    g_auto(GStrv) pieces = g_strsplit_set(passage, "\n\t", -1);
    for (char **piece = pieces; *piece; piece++)
        if (!rv_place_holds_value(box, state, *piece) &&
            !confirms_its_words(state, box, text, *piece))
            return FALSE;
    return TRUE;
}
