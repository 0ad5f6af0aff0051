/* board.c: cuts pieces out of screens, spoils them as displays and codecs do, and marks their
 * cells. */
#include "support/codecs.h"
#include "train.h"

#include <jansson.h>
#include <math.h>

/* Cells. Some pieces take the board's whole width, as the lines of a page's table do. */
enum { LEAST_WIDTH = 80, MOST_WIDTH = 280, LEAST_HEIGHT = 50, MOST_HEIGHT = 170, LEAST_REST = 24 };
/* Pixels. A core keeps at least one whole cell, and two spaced words' cores stay a cell apart. */
static const float LEAST_HALF_CORE = 3, MARGIN_ACROSS = 4, MARGIN_DOWN = 7;
static const float NEIGHBOURHOOD = 6; /* pixels around an element: wider than a space */

typedef struct {
    double x, y, zoom; /* the piece's corner on the screen */
    int width, height;
} Cut;

GBytes *load_file(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return g_file_load_bytes(file, NULL, NULL, NULL);
}

static gboolean chance(GRand *random, double probability)
{
    return g_rand_double(random) < probability;
}

static double number(const json_t *element, int index)
{
    return json_number_value(json_array_get(json_array_get(element, 2), index));
}

/* Around an element, so that few pieces are blank. */
static Cut choose_cut(const RvFrame *screen, const json_t *elements, RvBox room, GRand *random)
{
    int wide = g_rand_int_range(random, LEAST_WIDTH, MOST_WIDTH);
    Cut cut = { .zoom = chance(random, 0.15) ? g_rand_double_range(random, 0.85, 1.6) : 1,
                .width = RV_CELL * MIN(room.width, wide),
                .height = RV_CELL * room.height };
    cut.width = MIN(cut.width, (int)(rv_frame_width(screen) * cut.zoom) - 1);
    cut.height = MIN(cut.height, (int)(rv_frame_height(screen) * cut.zoom) - 1);
    const json_t *element =
        json_array_get(elements, g_rand_int(random) % MAX(1, json_array_size(elements)));
    double width = cut.width / cut.zoom;
    double height = cut.height / cut.zoom;
    double x = number(element, 0) + (number(element, 2) - width) * g_rand_double(random);
    double y = number(element, 1) + (number(element, 3) - height) * g_rand_double(random);
    /* Off the screen's edge by a few pixels, so that its cells do not always fall alike. */
    cut.x = floor(CLAMP(x, 0, rv_frame_width(screen) - width)) - g_rand_int_range(random, 0, 4);
    cut.y = floor(CLAMP(y, 0, rv_frame_height(screen) - height)) - g_rand_int_range(random, 0, 4);
    return cut;
}

static int count_inside(Cut cut, const json_t *elements)
{
    RvBox box = { (int)cut.x, (int)cut.y, (int)(cut.width / cut.zoom),
                  (int)(cut.height / cut.zoom) };
    int count = 0;
    for (gsize i = 0; i < json_array_size(elements); i++) {
        const json_t *element = json_array_get(elements, i);
        count += rv_box_contains(
            box, (RvFramePoint){ (int)number(element, 0), (int)number(element, 1) });
    }
    return count;
}

/* Blank pixels cost as much as any, and teach little. */
static Cut choose_dense_cut(const RvFrame *screen, const json_t *elements, RvBox room,
                            GRand *random)
{
    Cut a = choose_cut(screen, elements, room, random);
    Cut b = choose_cut(screen, elements, room, random);
    return count_inside(a, elements) * b.width >= count_inside(b, elements) * a.width ? a : b;
}

static void blend(const RvFrame *screen, double x, double y, float bgr[3])
{
    int last_x = rv_frame_width(screen) - 1;
    int last_y = rv_frame_height(screen) - 1;
    x = CLAMP(x, 0, last_x);
    y = CLAMP(y, 0, last_y);
    int left = (int)x;
    int top = (int)y;
    float across = (float)(x - left);
    float down = (float)(y - top);
    for (int corner = 0; corner < (across + down > 0 ? 4 : 1); corner++) {
        const guint8 *pixel = rv_frame_get_row(screen, MIN(top + corner / 2, last_y)) +
                              MIN(left + corner % 2, last_x) * RV_PIXEL_BYTES;
        float share = (corner % 2 ? across : 1 - across) * (corner / 2 ? down : 1 - down);
        for (int c = 0; c < 3; c++)
            bgr[c] += share * (float)pixel[c];
    }
}

/* What black becomes. Many pages write in slate or brown, which would else pass for links. */
static void choose_ink(float ink[3], GRand *random)
{
    enum { PALEST = 100, MOST_HUE = 55 }; /* levels of 255 */
    double grey = g_rand_double_range(random, 0, PALEST);
    double blueness = g_rand_double_range(random, -MOST_HUE / 2.0, MOST_HUE);
    ink[0] = (float)(grey + MAX(0, blueness));
    ink[2] = (float)(grey + MAX(0, -blueness));
    ink[1] = (float)(grey + fabs(blueness) * g_rand_double_range(random, 0.2, 0.9));
}

static RvFrame *cut_out(const RvFrame *screen, Cut cut, GRand *random)
{
    gboolean is_inverted = chance(random, 0.06);
    int turn = chance(random, 0.08) ? g_rand_int_range(random, 1, 3) : 0;
    float gain = chance(random, 0.25) ? (float)g_rand_double_range(random, 0.8, 1.04) : 1;
    float tint[3] = { gain, gain, gain };
    if (chance(random, 0.06)) /* a pane of any colour */
        tint[g_rand_int_range(random, 0, 3)] *= (float)g_rand_double_range(random, 0.3, 0.9);
    float ink[3] = { 0 };
    if (chance(random, 0.15))
        choose_ink(ink, random);
    gsize size = (gsize)cut.width * cut.height * RV_PIXEL_BYTES;
    guint8 *pixels = g_malloc0(size);
    for (int y = 0; y < cut.height; y++) {
        for (int x = 0; x < cut.width; x++) {
            float bgr[3] = { 0 };
            blend(screen, cut.x + (x + 0.5) / cut.zoom - 0.5, cut.y + (y + 0.5) / cut.zoom - 0.5,
                  bgr);
            for (int c = 0; c < 3; c++)
                bgr[c] += ink[c] * (1 - bgr[c] / G_MAXUINT8);
            /* Light and dark change places; hues stay. */
            float shift = is_inverted ? 270 - 2 * (bgr[0] + bgr[1] + bgr[2]) / 3 : 0;
            guint8 *pixel = pixels + (y * cut.width + x) * RV_PIXEL_BYTES;
            for (int c = 0; c < 3; c++)
                pixel[(c + turn) % 3] = (guint8)CLAMP(tint[c] * (bgr[c] + shift), 0, G_MAXUINT8);
        }
    }
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, size);
    g_autoptr(RvFrame) piece = rv_frame_new(bytes, cut.width, cut.height, (RvDesktopPoint){ 0 });
    if (chance(random, 0.12))
        return through_jpeg(piece, g_rand_int_range(random, 30, 90));
    return chance(random, 0.02) ? through_256_colours(piece) : g_steal_pointer(&piece);
}

/* From 0 outside the core to 1 inside it, over two pixels. */
static float coreness(float before, float after, float margin)
{
    float half = (before + after) / 2;
    float core = MAX(LEAST_HALF_CORE, half - MIN(half * 0.55F, margin));
    float inside = 0.5F + (core - fabsf(before - half)) / 2;
    return CLAMP(inside, 0, 1);
}

static void mark_states(float *cell, const json_t *states)
{
    static const char *const names[] = { "disabled", "checked", "selected", "focused" };
    for (gsize i = 0; i < json_array_size(states); i++)
        for (gsize state = 0; state < G_N_ELEMENTS(names); state++)
            if (g_str_equal(json_string_value(json_array_get(states, i)), names[state]))
                cell[RV_SAYS_DISABLED + state] = 1;
}

/* `edges` are the distances to the box's left, top, right and bottom. Negative outside it. */
static float depth_inside(const float edges[4])
{
    return MIN(MIN(edges[0], edges[1]), MIN(edges[2], edges[3]));
}

static void mark_cell(float *cell, int role, const float edges[4], const json_t *states)
{
    float core =
        MIN(coreness(edges[0], edges[2], MARGIN_ACROSS), coreness(edges[1], edges[3], MARGIN_DOWN));
    if (depth_inside(edges) > -NEIGHBOURHOOD)
        cell[LESSON_NEIGHBOURS]++;
    if (core <= cell[RV_SAYS_CORE])
        return;
    float table = cell[RV_SAYS_TABLE];
    memset(cell, 0, LESSON_CHANNELS * sizeof(float));
    cell[RV_SAYS_TABLE] = table;
    cell[RV_SAYS_CORE] = core;
    cell[RV_SAYS_ROLE + role] = 1;
    mark_states(cell, states);
    for (int side = 0; side < 4; side++)
        cell[RV_SAYS_LEFT + side] = MIN(edges[side] / RV_CELL, RV_FAR_EDGE);
    /* A small element counts nearly as much as a large one; scroll bars are long, and few. */
    const float usual_area = 800;
    float area = (edges[0] + edges[2]) * (edges[1] + edges[3]);
    cell[LESSON_WEIGHT] =
        MIN(4, powf(usual_area / area, 0.7F)) * (role == RV_ROLE_SCROLL_BAR ? 4.0F : 1);
}

/* Beside the roles, there are COVER of drawn/stack.py and UNDESCRIBED of answers.py. */
static void mark(RvGrid *wanted, Cut cut, const json_t *element)
{
    const char *name = json_string_value(json_array_get(element, 0));
    int role = RV_ROLE_DIALOG;
    while (role >= 0 && !g_str_equal(name, rv_role_name(role)))
        role--;
    float left = (float)((number(element, 0) - cut.x) * cut.zoom);
    float top = (float)((number(element, 1) - cut.y) * cut.zoom);
    float right = left + (float)(number(element, 2) * cut.zoom);
    float bottom = top + (float)(number(element, 3) * cut.zoom);
    RvBox cells = { (int)left / RV_CELL, (int)top / RV_CELL, (int)(right - left) / RV_CELL,
                    (int)(bottom - top) / RV_CELL };
    cells =
        rv_box_intersect(rv_box_grow(cells, 3, 3), (RvBox){ 0, 0, wanted->width, wanted->height });
    for (int y = cells.y; y < rv_box_bottom(cells); y++) {
        for (int x = cells.x; x < rv_box_right(cells); x++) {
            float at_x = ((float)x + 0.5F) * RV_CELL;
            float at_y = ((float)y + 0.5F) * RV_CELL;
            float edges[] = { at_x - left, at_y - top, right - at_x, bottom - at_y };
            float inside = depth_inside(edges);
            float *cell = rv_grid_at(wanted, x, y);
            if (role == RV_ROLE_TABLE)
                cell[RV_SAYS_TABLE] = MAX(cell[RV_SAYS_TABLE], inside > RV_CELL);
            else if (role >= 0)
                mark_cell(cell, role, edges, json_array_get(element, 3));
            else if (inside > 0 && g_str_equal(name, "cover"))
                memset(cell, 0, LESSON_CHANNELS * sizeof(float));
            else if (inside > 0 && g_str_equal(name, "undescribed") && cell[LESSON_WEIGHT] == 0)
                cell[LESSON_WEIGHT] = -1;
        }
    }
}

static void paste(RvGrid *onto, const RvGrid *piece, RvBox room)
{
    for (int y = 0; y < piece->height; y++)
        memcpy(rv_grid_at(onto, room.x, room.y + y), rv_grid_at(piece, 0, y),
               sizeof(float) * piece->width * piece->channels);
}

/* Returns the cells that it took of the room's width. */
static int add_piece(Board *board, const char *answers_path, RvBox room, GRand *random)
{
    g_autofree char *path =
        g_strdup_printf("%.*spng", (int)(strlen(answers_path) - strlen("json")), answers_path);
    g_autoptr(GBytes) png = load_file(path);
    g_autoptr(RvFrame) screen = png ? rv_frame_from_png(png, NULL) : NULL;
    g_autoptr(json_t) answers = json_load_file(answers_path, 0, NULL);
    const json_t *elements = json_object_get(answers, "elements");
    if (!screen || !elements)
        g_error("%s or its picture cannot be read.", answers_path);
    Cut cut = choose_dense_cut(screen, elements, room, random);
    g_autoptr(RvFrame) piece = cut_out(screen, cut, random);
    g_auto(RvGrid) shown = rv_grid_from_frame(piece);
    g_auto(RvGrid) wanted = rv_grid_new(shown.width, shown.height, LESSON_CHANNELS);
    for (gsize i = 0; i < json_array_size(elements); i++)
        mark(&wanted, cut, json_array_get(elements, i));
    paste(&board->shown, &shown, room);
    paste(&board->wanted, &wanted, room);
    return shown.width;
}

Board board_new(void)
{
    return (Board){ rv_grid_new(BOARD_WIDTH / RV_CELL, BOARD_HEIGHT / RV_CELL, RV_NETWORK[0].in),
                    rv_grid_new(BOARD_WIDTH / RV_CELL, BOARD_HEIGHT / RV_CELL, LESSON_CHANNELS) };
}

static void wipe(RvGrid *grid)
{
    memset(grid->values, 0,
           sizeof(float) * (grid->width + 2) * (grid->height + 2) * grid->channels);
}

void board_fill(Board *board, const glob_t *screens, GRand *random)
{
    wipe(&board->shown);
    wipe(&board->wanted);
    /* A blank cell parts the pieces, as a border would. */
    for (RvBox room = { 0 }; room.y + LEAST_REST < board->shown.height; room.y += room.height + 1) {
        room.height = g_rand_int_range(random, LEAST_HEIGHT, MOST_HEIGHT);
        if (room.y + room.height + LEAST_HEIGHT / 2 > board->shown.height)
            room.height = board->shown.height - room.y;
        for (room.x = 0; room.x + LEAST_REST < board->shown.width; room.x++) {
            room.width = board->shown.width - room.x;
            room.x += add_piece(board, screens->gl_pathv[g_rand_int(random) % screens->gl_pathc],
                                room, random);
        }
    }
}
