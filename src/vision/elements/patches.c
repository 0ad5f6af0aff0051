/* patches.c: gathers the network's cells into elements. A patch's cells vote on its role. */
#include "vision/elements/scene.h"

#include "vision/toggles.h"

#include <math.h>

/* Logits. A patch spreads over cells that are more likely in than out, but needs one that is sure.
 */
static const float SURE = 1.5F;
/* A text of one or two characters has so few cells that it is seldom sure of any. */
static const float SURE_OF_A_SIGN = 0.6F;
enum { WIDEST_SIGN = 3 };               /* cells */
static const float SURE_OF_A_TABLE = 3; /* any boxed list looks a little like one */
/* For a text that marks.c finds too. A lower bar adds more wrong ones than right. */
static const float DOUBTED_TEXT = -1;
/* Where two elements touch, it is not sure, and this much less so than on either side. */
static const float NECK_DIP = 1;
static const float LINK_NECK = 0.5F; /* any space in a link may be its end, so it doubts them all */
static const float STATE_HOLDS = 1;  /* training counts a state that holds three times */
/* For a toggle's role, where toggles.c finds a square or a disc and where it does not. */
static const float TOGGLE_SEEN = 2, TOGGLE_UNSEEN = -2;
/* Of its box. Less is a stray line of cells, along a border. */
static const double LEAST_FILLED = 0.35;
/* Cells: a heading and one line, two short words wide. */
enum { LEAST_TABLE_HEIGHT = 6, LEAST_TABLE_WIDTH = 12 };
/* Cells. A toggle's kind and state show at its start; its caption only echoes them. */
enum { TOGGLE_WIDTH = 5 };
/* Pixels. The network gives the ink of a tab, whose border may not be drawn. */
enum { TAB_PADDING = 2 };

typedef struct {
    GArray *cells; /* RvFramePoint, counted in cells */
    RvBox span;
} Patch;

/* Takes the cells that touch `seed` and say yes on `channel`. */
static void spread(Patch *patch, const RvGrid *answer, int channel, RvFramePoint seed,
                   guint8 *taken)
{
    static const RvFramePoint steps[] = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } };
    *patch = (Patch){ g_array_set_size(patch->cells, 0) };
    g_array_append_val(patch->cells, seed);
    taken[seed.y * answer->width + seed.x] = TRUE;
    for (guint i = 0; i < patch->cells->len; i++) {
        RvFramePoint at = g_array_index(patch->cells, RvFramePoint, i);
        patch->span = rv_box_union(patch->span, (RvBox){ at.x, at.y, 1, 1 });
        for (gsize step = 0; step < G_N_ELEMENTS(steps); step++) {
            RvFramePoint next = { at.x + steps[step].x, at.y + steps[step].y };
            /* The rim says no, which keeps `next` inside. */
            if (rv_grid_at(answer, next.x, next.y)[channel] <= 0 ||
                taken[next.y * answer->width + next.x])
                continue;
            taken[next.y * answer->width + next.x] = TRUE;
            g_array_append_val(patch->cells, next);
        }
    }
}

/* The mean of what the cells within `width` of the patch's left say, the surest counting most. */
static void poll(const Patch *patch, const RvGrid *answer, int width, float mean[RV_SAYS_COUNT])
{
    float total = 0;
    memset(mean, 0, RV_SAYS_COUNT * sizeof *mean);
    RV_EACH(const RvFramePoint, at, patch->cells) {
        if (at->x >= patch->span.x + width)
            continue;
        const float *said = rv_grid_at(answer, at->x, at->y);
        float voice = tanhf(said[RV_SAYS_CORE] / 2) + G_MINFLOAT;
        total += voice;
        for (int c = 0; c < RV_SAYS_COUNT; c++)
            mean[c] += voice / total * (said[c] - mean[c]);
    }
}

static RvRole likeliest_role(const float *said, float toggle_bonus)
{
    RvRole best = RV_ROLE_BUTTON;
    for (RvRole role = 0; role <= RV_ROLE_SCROLL_BAR; role++)
        if (said[RV_SAYS_ROLE + role] + (rv_role_is_toggle(role) ? toggle_bonus : 0) >
            said[RV_SAYS_ROLE + best] + (rv_role_is_toggle(best) ? toggle_bonus : 0))
            best = role;
    return best;
}

static const RvToggle *toggle_starting(const GArray *toggles, RvBox box)
{
    RV_EACH(const RvToggle, toggle, toggles)
        if (rv_box_contains(box, rv_box_centre(toggle->box)) &&
            toggle->box.x - box.x < toggle->box.width)
            return toggle;
    return NULL;
}

/* Each edge is where the outermost cells on that side put it, unless the patch was cut there. */
static RvBox box_of(const Patch *patch, const RvGrid *answer)
{
    RvBox span = patch->span;
    int outermost[] = { span.x, span.y, rv_box_right(span) - 1, rv_box_bottom(span) - 1 };
    int edges[4];
    for (int side = 0; side < 4; side++) {
        float sum = 0;
        float count = 0;
        RV_EACH(const RvFramePoint, at, patch->cells) {
            if ((side % 2 ? at->y : at->x) != outermost[side])
                continue;
            int beyond = at->x + (side == 2) - (side == 0);
            gboolean is_cut = side % 2 == 0 && rv_grid_at(answer, beyond, at->y)[RV_SAYS_CORE] > 0;
            sum += is_cut ? 0.5F : MAX(0.5F, rv_grid_at(answer, at->x, at->y)[RV_SAYS_LEFT + side]);
            count++;
        }
        float outward = side < 2 ? -sum / count : sum / count;
        edges[side] = (int)lroundf(((float)outermost[side] + 0.5F + outward) * RV_CELL);
    }
    return (RvBox){ edges[0], edges[1], edges[2] - edges[0], edges[3] - edges[1] };
}

static RvElement with_states(RvRole role, RvBox box, const float *said)
{
    return (RvElement){ role, box, .disabled = said[RV_SAYS_DISABLED] > STATE_HOLDS,
                        .selected = said[RV_SAYS_SELECTED] > STATE_HOLDS,
                        .focused = said[RV_SAYS_FOCUSED] > STATE_HOLDS };
}

/* A square or a disc that toggles.c finds is told more surely than by the network. */
static RvElement element_of(const Patch *patch, const RvGrid *answer, const GArray *toggles)
{
    float said[RV_SAYS_COUNT];
    poll(patch, answer, answer->width, said);
    RvBox box = box_of(patch, answer);
    const RvToggle *toggle = toggle_starting(toggles, box);
    RvElement element =
        with_states(likeliest_role(said, toggle ? TOGGLE_SEEN : TOGGLE_UNSEEN), box, said);
    if (element.role == RV_ROLE_TAB)
        element.box = rv_box_grow(box, TAB_PADDING, TAB_PADDING);
    if (rv_role_is_toggle(element.role)) {
        poll(patch, answer, TOGGLE_WIDTH, said);
        gboolean seems_round =
            said[RV_SAYS_ROLE + RV_ROLE_RADIO_BUTTON] > said[RV_SAYS_ROLE + RV_ROLE_CHECKBOX];
        element.role =
            (toggle ? toggle->is_radio : seems_round) ? RV_ROLE_RADIO_BUTTON : RV_ROLE_CHECKBOX;
        element.checked = toggle ? toggle->checked : said[RV_SAYS_CHECKED] > STATE_HOLDS;
    }
    return element;
}

/* Only a space parts a link from its sentence. Returns the column where the patch first turns from
 * the one into the other, or else its end. */
static int find_turn(const Patch *patch, const RvGrid *answer)
{
    const float clear_lead = 2;
    g_autofree float *leads = g_new0(float, patch->span.width);
    RV_EACH(const RvFramePoint, at, patch->cells) {
        const float *said = rv_grid_at(answer, at->x, at->y);
        RvRole role = likeliest_role(said, 0);
        if (rv_role_is_bare_text(role))
            leads[at->x - patch->span.x] +=
                (said[RV_SAYS_ROLE + RV_ROLE_LINK] - said[RV_SAYS_ROLE + RV_ROLE_LABEL]) /
                (float)patch->span.height;
    }
    float first = 0;
    for (int x = 0, crossing = 0; x < patch->span.width; x++) {
        crossing = leads[x] * first >= 0 ? x + 1 : crossing;
        if (fabsf(leads[x]) > clear_lead && leads[x] * first < 0)
            return patch->span.x + crossing;
        first = fabsf(leads[x]) > clear_lead ? leads[x] : first;
    }
    return rv_box_right(patch->span);
}

/* Flat buttons, icons and texts side by side may run together. Returns the column of the first
 * neck between two, or else the patch's end. */
static int find_neck(const Patch *patch, const RvGrid *answer)
{
    float said[RV_SAYS_COUNT];
    poll(patch, answer, answer->width, said);
    RvRole role = likeliest_role(said, 0);
    if (role != RV_ROLE_BUTTON && role != RV_ROLE_ICON && !rv_role_is_bare_text(role))
        return rv_box_right(patch->span);
    g_autofree float *surest = g_new0(float, patch->span.width);
    RV_EACH(const RvFramePoint, at, patch->cells) {
        float *own = &surest[at->x - patch->span.x];
        *own = MAX(*own, rv_grid_at(answer, at->x, at->y)[RV_SAYS_CORE]);
    }
    float widest_neck = role == RV_ROLE_LINK ? LINK_NECK : SURE;
    float peak = 0;
    int neck = 0;
    for (int x = 0; x < patch->span.width; x++) {
        if (neck > 0 && surest[x] > MAX(SURE, surest[neck] + NECK_DIP))
            return patch->span.x + neck;
        peak = MAX(peak, surest[x]);
        if (surest[x] < MIN(widest_neck, peak - NECK_DIP) &&
            (neck == 0 || surest[x] < surest[neck]))
            neck = x;
    }
    return rv_box_right(patch->span);
}

/* The cells from that column on are left for another patch. */
static void cut_patch(Patch *patch, int column, guint8 *taken, int width)
{
    patch->span = (RvBox){ 0 };
    for (guint i = patch->cells->len; i-- > 0;) {
        RvFramePoint at = g_array_index(patch->cells, RvFramePoint, i);
        taken[at.y * width + at.x] = at.x < column;
        if (at.x < column)
            patch->span = rv_box_union(patch->span, (RvBox){ at.x, at.y, 1, 1 });
        else
            g_array_remove_index_fast(patch->cells, i);
    }
}

static RvElement table_of(const Patch *patch)
{
    RvBox span = rv_box_grow(patch->span, 1, 1);
    if (span.height < LEAST_TABLE_HEIGHT || span.width < LEAST_TABLE_WIDTH)
        return (RvElement){ 0 };
    return (RvElement){ RV_ROLE_TABLE,
                        { span.x * RV_CELL, span.y * RV_CELL, span.width * RV_CELL,
                          span.height * RV_CELL } };
}

static gboolean is_sure_enough(const Patch *patch, const RvGrid *answer, RvRole role)
{
    gboolean is_sure =
        patch->span.width <= WIDEST_SIGN &&
        (rv_role_is_bare_text(role) || role == RV_ROLE_CELL || role == RV_ROLE_HEADER);
    RV_EACH(const RvFramePoint, at, patch->cells)
        is_sure |= rv_grid_at(answer, at->x, at->y)[RV_SAYS_CORE] > SURE;
    return is_sure;
}

static void add_patches(GArray *elements, const RvGrid *answer, int channel, RvBox bounds,
                        const GArray *toggles)
{
    g_autofree guint8 *taken = g_new0(guint8, (gsize)answer->width * answer->height);
    float sure = channel == RV_SAYS_TABLE ? SURE_OF_A_TABLE : SURE_OF_A_SIGN;
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(RvFramePoint));
    for (int x = 0; x < answer->width; x++) {
        for (int y = 0; y < answer->height; y++) {
            if (taken[y * answer->width + x] || rv_grid_at(answer, x, y)[channel] <= sure)
                continue;
            Patch patch = { cells };
            spread(&patch, answer, channel, (RvFramePoint){ x, y }, taken);
            if (channel == RV_SAYS_CORE)
                cut_patch(&patch, MIN(find_turn(&patch, answer), find_neck(&patch, answer)), taken,
                          answer->width);
            if (cells->len < LEAST_FILLED * patch.span.width * patch.span.height)
                continue;
            RvElement element =
                channel == RV_SAYS_TABLE ? table_of(&patch) : element_of(&patch, answer, toggles);
            element.box = rv_box_intersect(element.box, bounds);
            if (!rv_box_is_empty(element.box) &&
                (channel == RV_SAYS_TABLE || is_sure_enough(&patch, answer, element.role)))
                g_array_append_val(elements, element);
        }
    }
}

void rv_elements_add_seen(GArray *elements, const RvGrid *answer, RvScreenState *state)
{
    RvBox bounds = rv_frame_bounds(rv_state_get_frame(state));
    g_autoptr(GArray) toggles = rv_toggles_find(state, bounds);
    add_patches(elements, answer, RV_SAYS_TABLE, bounds, toggles);
    add_patches(elements, answer, RV_SAYS_CORE, bounds, toggles);
}

/* Along the middle of a text. */
static void poll_text(const RvGrid *answer, RvBox text, float mean[RV_SAYS_COUNT])
{
    int first = text.x / RV_CELL;
    int count = (rv_box_right(text) - 1) / RV_CELL + 1 - first;
    memset(mean, 0, RV_SAYS_COUNT * sizeof *mean);
    for (int x = first; x < first + count; x++)
        for (int c = 0; c < RV_SAYS_COUNT; c++)
            mean[c] += rv_grid_at(answer, x, rv_box_centre(text).y / RV_CELL)[c] / (float)count;
}

void rv_elements_add_missed_texts(GArray *elements, const RvGrid *answer, RvScreenState *state)
{
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        gboolean is_missed = rv_mark_is_word_shaped(mark);
        RV_EACH(const RvElement, each, elements)
            is_missed &= each->role == RV_ROLE_TABLE || !rv_box_meets(each->box, mark->box);
        if (!is_missed)
            continue;
        float said[RV_SAYS_COUNT];
        poll_text(answer, mark->box, said);
        RvElement text = with_states(likeliest_role(said, 0), mark->box, said);
        if (said[RV_SAYS_CORE] > DOUBTED_TEXT && rv_role_is_unframed(text.role))
            g_array_append_val(elements, text);
    }
}
