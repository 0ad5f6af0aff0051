/* A control is taught on a plain window, and looked for when the window looks different. */
#include "locate/locate.h"
#include "support/codecs.h"
#include "support/suite.h"

#include <math.h>

typedef enum {
    ADD, /* three sheets that differ by a badge */
    REMOVE,
    ADD_IN_RED,
    SYMBOL, /* drawn in the text's colour */
    ROOM_A,
    ROOM_B,
    ACCEPT, /* "OK", with an icon against it and its first letter underlined */
    FIELD,
    PART_COUNT,
    NO_PART = PART_COUNT,
} Part;

typedef enum { LOSSLESS, JPEG, FEW_COLOURS } Codec;

typedef struct {
    const Theme *theme;
    double scale;
    gboolean keeps_icon_size;
    Codec codec;
    int shift;
    int first_icon; /* the toolbar is turned round by so many places */
} Look;

enum { ICON_COUNT = SYMBOL + 1, ICON_SIDE = 24, ICON_PITCH = 34, JPEG_QUALITY = 40 };

static const Look PLAIN = { &LIGHT, 1 };

static void draw_sign(Painter *painter, RvBox box, gboolean is_plus, guint colour)
{
    paint_block(painter, (RvBox){ box.x, box.y + box.height / 2 - 1, box.width, 3 }, colour);
    if (is_plus)
        paint_block(painter, (RvBox){ box.x + box.width / 2 - 1, box.y, 3, box.height }, colour);
}

static void draw_icon(Painter *painter, Part icon)
{
    if (icon == SYMBOL) {
        painter_dip(painter, painter->theme->ink);
        cairo_arc(painter->cairo, 10, 10, 7, 0, 2 * G_PI);
        cairo_move_to(painter->cairo, 15, 15);
        cairo_line_to(painter->cairo, 22, 22);
        cairo_stroke(painter->cairo);
        return;
    }
    paint_block(painter, (RvBox){ 2, 1, 16, 21 }, 0x4868a0);
    paint_block(painter, (RvBox){ 3, 2, 14, 19 }, 0xb8d0f0);
    for (int y = 5; y < 12; y += 3)
        paint_block(painter, (RvBox){ 5, y, 10, 1 }, 0x4868a0);
    draw_sign(painter, (RvBox){ 11, 12, 11, 11 }, icon != REMOVE,
              icon == ADD_IN_RED ? 0xd82020 : 0x109020);
}

static RvBox enlarged(RvBox box, double scale)
{
    return (RvBox){ (int)lround(box.x * scale), (int)lround(box.y * scale),
                    (int)lround(box.width * scale), (int)lround(box.height * scale) };
}

static void draw_toolbar(Painter *painter, const Look *look, Part missing, RvBox *parts)
{
    double scale = look->keeps_icon_size ? 1 : look->scale;
    RvBox corner = enlarged((RvBox){ 20 + look->shift, 40 + look->shift }, look->scale);
    for (int i = 0; i < ICON_COUNT; i++) {
        Part icon = (i + look->first_icon) % ICON_COUNT;
        parts[icon] =
            rv_box_shift(enlarged((RvBox){ i * ICON_PITCH, 0, ICON_SIDE, ICON_SIDE }, scale),
                         corner.x, corner.y);
        cairo_save(painter->cairo);
        cairo_translate(painter->cairo, parts[icon].x, parts[icon].y);
        cairo_scale(painter->cairo, scale, scale);
        if (icon != missing)
            draw_icon(painter, icon);
        cairo_restore(painter->cairo);
    }
}

static RvBox draw_accept(Painter *painter, RvBox box)
{
    paint_button(painter, box, "", TRUE);
    paint_icon(painter, box.x + 28, box.y, ICON_FOLDER);
    RvBox text = paint_label(painter, box.x + 46, box.y, "OK");
    paint_block(painter, (RvBox){ text.x, rv_box_bottom(text) + 1, text.width / 2, 1 },
                painter->theme->ink);
    return box;
}

static void draw_form(Painter *painter, const Look *look, Part missing, RvBox *parts)
{
    cairo_scale(painter->cairo, look->scale, look->scale);
    cairo_translate(painter->cairo, look->shift, look->shift);
    paint_label(painter, 20, 8, "Fichier");
    paint_label(painter, 95, 8, "Affichage");
    paint_label(painter, 20, 80, "Choisissez le service");
    if (missing != FIELD)
        paint_label(painter, 20, 150, "Montant :");
    for (Part part = ROOM_A; part < PART_COUNT; part++) {
        RvBox box = { 20 + 110 * (int)(part - ROOM_A), 112, 100, CONTROL_HEIGHT };
        if (part == FIELD)
            box = paint_field(painter, (RvBox){ 110, 150, 150, CONTROL_HEIGHT }, "", FALSE);
        else if (part == ACCEPT && part != missing)
            draw_accept(painter, box);
        else if (part != missing)
            paint_button(painter, box, part == ROOM_A ? "Salle A" : "Salle B", TRUE);
        parts[part] = enlarged(rv_box_shift(box, look->shift, look->shift), look->scale);
    }
}

static RvScreenState *see_window(const Look *look, Part missing, RvBox *parts)
{
    Painter painter =
        painter_begin(look->theme, (int)(400 * look->scale), (int)(230 * look->scale));
    draw_toolbar(&painter, look, missing, parts);
    draw_form(&painter, look, missing, parts);
    g_autoptr(RvFrame) painted = painter_end(&painter);
    g_autoptr(RvFrame) frame = look->codec == JPEG          ? through_jpeg(painted, JPEG_QUALITY)
                               : look->codec == FEW_COLOURS ? through_256_colours(painted)
                                                            : rv_frame_ref(painted);
    return rv_state_new(shared_reader(), frame);
}

static RvTarget *teach(Part part, gboolean by_click)
{
    RvBox parts[PART_COUNT];
    g_autoptr(RvScreenState) state = see_window(&PLAIN, NO_PART, parts);
    g_autoptr(RvValues) values = g_hash_table_new(g_str_hash, g_str_equal);
    RvExample click = { state, rv_box_centre(parts[part]), values };
    RvTarget *target = by_click
                           ? rv_target_teach(&click, 1, part == FIELD ? RV_USE_FIELD : RV_USE_PRESS)
                           : rv_target_teach_box(state, parts[part]);
    g_assert_nonnull(target);
    return target;
}

/* Asserts that whatever is found is the part itself, on a screen that has been read as on one that
 * has not. */
static gboolean finds(const RvTarget *target, Part part, const Look *look, Part missing)
{
    RvBox parts[PART_COUNT];
    g_autoptr(RvScreenState) state = see_window(look, missing, parts);
    RvPlace place;
    RvPlace again;
    gboolean is_found = rv_locate(target, state, NULL, &place, NULL);
    rv_label_shows(state, "Fichier");
    g_assert_true(rv_state_is_read(state));
    g_assert_cmpint(rv_locate(target, state, NULL, &again, NULL), ==, is_found);
    if (!is_found)
        return FALSE;
    g_assert_cmpint(part, !=, missing);
    g_assert_true(rv_box_contains(parts[part], place.point));
    g_assert_true(rv_box_contains(parts[part], again.point));
    return TRUE;
}

typedef struct {
    const char *path;
    Look look;
} Case;

static const Case cases[] = {
    { "/moved-and-reordered", { &LIGHT, 1, .shift = 31, .first_icon = 2 } },
    { "/scale-125", { &LIGHT, 1.25 } },
    { "/scale-200", { &LIGHT, 2 } },
    { "/text-grows-and-icons-do-not", { &LIGHT, 1.75, .keeps_icon_size = TRUE } },
    { "/dark-in-another-font", { &DARK, 1 } },
    { "/jpeg", { &LIGHT, 1, .codec = JPEG } },
    { "/256-colours", { &LIGHT, 1, .codec = FEW_COLOURS } },
};

static void check_case(gconstpointer data)
{
    const Case *c = data;
    for (Part part = 0; part < PART_COUNT; part++) {
        for (int by_click = FALSE; by_click <= TRUE; by_click++) {
            g_test_message("part %d, taught by %s", part, by_click ? "a click" : "a box");
            g_autoptr(RvTarget) target = teach(part, by_click);
            g_assert_true(finds(target, part, &c->look, NO_PART));
            g_assert_false(finds(target, part, &c->look, part));
        }
    }
}

/* Changes that pile up may cost a stop, but never a wrong place. */
static void test_random_looks(void)
{
    enum { SEED = 4, ROUNDS = 40 };
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    int found = 0;
    for (int round = 0; round < ROUNDS; round++) {
        Look look = { g_rand_boolean(dice) ? &LIGHT : &DARK };
        look.scale = g_rand_int_range(dice, 4, 9) / 4.0;
        look.keeps_icon_size = g_rand_boolean(dice);
        look.codec = g_rand_int_range(dice, LOSSLESS, FEW_COLOURS + 1);
        look.shift = g_rand_int_range(dice, 0, 40);
        look.first_icon = g_rand_int_range(dice, 0, ICON_COUNT);
        Part part = round % PART_COUNT;
        g_test_message("round %d", round);
        g_autoptr(RvTarget) target = teach(part, g_rand_boolean(dice));
        found += finds(target, part, &look, NO_PART);
        g_assert_false(finds(target, part, &look, part));
    }
    g_assert_cmpint(found, >=, 9 * ROUNDS / 10);
}

static void test_clear_icon_needs_no_whole_reading(void)
{
    g_autoptr(RvTarget) target = teach(SYMBOL, TRUE);
    RvBox parts[PART_COUNT];
    g_autoptr(RvScreenState) state = see_window(&(Look){ &LIGHT, 1.5 }, NO_PART, parts);
    RvPlace place;
    g_assert_true(rv_locate(target, state, NULL, &place, NULL));
    g_assert_true(rv_box_contains(parts[SYMBOL], place.point));
    g_assert_false(rv_state_is_read(state));
}

/* A relative, drawn with another pen, stands where the icon stood. The icon is in a far corner. */
static void test_glance_takes_no_relative(void)
{
    g_autoptr(RvTarget) target = teach(SYMBOL, TRUE);
    int refusals = 0;
    for (int quarters = 10; quarters <= 16; quarters++) {
        RvBox parts[PART_COUNT];
        Painter painter = painter_begin(&LIGHT, 400, 230);
        cairo_save(painter.cairo);
        cairo_set_line_width(painter.cairo, quarters / 4.0);
        draw_toolbar(&painter, &PLAIN, NO_PART, parts);
        cairo_restore(painter.cairo);
        draw_form(&painter, &PLAIN, NO_PART, parts);
        cairo_translate(painter.cairo, 360, 195);
        draw_icon(&painter, SYMBOL);
        g_autoptr(RvScreenState) state = see(&painter);
        RvPlace place;
        gboolean is_found = rv_locate(target, state, NULL, &place, NULL);
        rv_label_shows(state, "Fichier"); /* a screen that is read gets the full search */
        g_assert_cmpint(rv_locate(target, state, NULL, &place, NULL), ==, is_found);
        refusals += !is_found;
    }
    g_assert_cmpint(refusals, >, 0);
}

static RvScreenState *see_pale_icon(const Theme *theme, guint badge)
{
    Painter painter = painter_begin(theme, 240, 100);
    paint_label(&painter, 20, 5, "Fichier");
    paint_label(&painter, 90, 5, "Affichage");
    for (int i = 0; i < 3; i++) {
        paint_block(&painter, (RvBox){ 30 + 7 * i, 40, 6, 14 }, LIGHT.window - 0x060606);
        paint_block(&painter, (RvBox){ 31 + 7 * i, 41, 4, 3 }, badge);
    }
    paint_block(&painter, (RvBox){ 30, 56, 20, 2 }, 0x777777);
    return see(&painter);
}

static void test_pale_icon_on_a_dark_ground(void)
{
    g_autoptr(RvScreenState) shown = see_pale_icon(&LIGHT, 0x70a0e0);
    g_autoptr(RvTarget) target = rv_target_teach_box(shown, (RvBox){ 30, 40, 20, 18 });
    g_autoptr(RvScreenState) dark = see_pale_icon(&DARK, 0x70a0e0);
    g_autoptr(RvScreenState) other = see_pale_icon(&DARK, 0xe05030);
    RvPlace place;
    g_assert_true(rv_locate(target, dark, NULL, &place, NULL));
    g_assert_true(rv_box_contains((RvBox){ 30, 40, 20, 18 }, place.point));
    g_assert_false(rv_locate(target, other, NULL, &place, NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(cases, check_case);
    g_test_add_func("/random-looks-never-mislead", test_random_looks);
    g_test_add_func("/clear-icon-needs-no-whole-reading", test_clear_icon_needs_no_whole_reading);
    g_test_add_func("/glance-takes-no-relative", test_glance_takes_no_relative);
    g_test_add_func("/pale-icon-on-a-dark-ground", test_pale_icon_on_a_dark_ground);
    return run_suite();
}
