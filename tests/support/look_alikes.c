#include "support/look_alikes.h"

#include "support/codecs.h"
#include "support/painter.h"

#include <pango/pangocairo.h>
#include <string.h>

enum { FIELD_WIDTH = 170 };

static char draw_from(GRand *random, const char *choices)
{
    return choices[g_rand_int_range(random, 0, (int)strlen(choices))];
}

static void add_digits(GRand *random, GString *text, int least, int most)
{
    for (int n = g_rand_int_range(random, least, most + 1); n > 0; n--)
        g_string_append_c(text, draw_from(random, "0123456789"));
}

/* "0048213" or "F2600731" */
static void draw_code(GRand *random, GString *text)
{
    for (int n = MAX(0, g_rand_int_range(random, -1, 3)); n > 0; n--)
        g_string_append_c(text, draw_from(random, "ABCDEFGHJKLMNPRSTUVWXYZ"));
    add_digits(random, text, text->len > 0 ? 4 : 6, text->len > 0 ? 7 : 10);
}

/* "45,10" */
static void draw_amount(GRand *random, GString *text)
{
    g_string_append_c(text, draw_from(random, "123456789"));
    add_digits(random, text, 0, 3);
    g_string_append_c(text, ',');
    add_digits(random, text, 2, 2);
}

static void draw_any(GRand *random, GString *text)
{
    (g_rand_int_range(random, 0, 4) == 0 ? draw_amount : draw_code)(random, text);
}

static int draw_digit_place(GRand *random, const GString *text)
{
    for (;;) {
        int at = g_rand_int_range(random, 0, (int)text->len);
        if (g_ascii_isdigit(text->str[at]))
            return at;
    }
}

/* Each starts from two equal texts, and may leave them so: they are then drawn again. */
typedef void (*Alter)(GRand *random, GString *one, GString *other, const char *characters);

static void change_digit(GRand *random, G_GNUC_UNUSED GString *one, GString *other,
                         const char *characters)
{
    int at = draw_digit_place(random, other);
    other->str[at] = draw_from(random, characters);
}

static void swap_digits(GRand *random, GString *one, GString *other,
                        G_GNUC_UNUSED const char *characters)
{
    int at = draw_digit_place(random, other);
    if (g_ascii_isdigit(one->str[at + 1])) {
        other->str[at] = one->str[at + 1];
        other->str[at + 1] = one->str[at];
    }
}

/* Half of the time it doubles its neighbour, which an engine overlooks most easily. */
static void add_digit(GRand *random, GString *one, GString *other, const char *characters)
{
    int at = draw_digit_place(random, other);
    char digit = one->str[at];
    if (g_rand_boolean(random))
        digit = draw_from(random, characters);
    g_string_insert_c(other, at + g_rand_int_range(random, 0, 2), digit);
}

static void put_twins(GRand *random, GString *one, GString *other, const char *characters)
{
    int at = draw_digit_place(random, other);
    one->str[at] = characters[0];
    other->str[at] = characters[1];
}

static void lose_sign(G_GNUC_UNUSED GRand *random, GString *one, GString *other,
                      const char *characters)
{
    g_string_erase(other, (gssize)strcspn(one->str, characters), 1);
}

static void add_sign(G_GNUC_UNUSED GRand *random, G_GNUC_UNUSED GString *one, GString *other,
                     const char *characters)
{
    g_string_prepend(other, characters);
}

static const struct {
    const char *name;
    void (*draw)(GRand *random, GString *text);
    Alter alter;
    const char *characters;
} kinds[] = {
    { "digit changed", draw_any, change_digit, "0123456789" },
    { "digits swapped", draw_any, swap_digits },
    { "digit added", draw_any, add_digit, "0123456789" },
    { "8/B", draw_code, put_twins, "8B" },
    { "0/O", draw_code, put_twins, "0O" },
    { "0/D", draw_code, put_twins, "0D" },
    { "1/l", draw_code, put_twins, "1l" },
    { "comma lost", draw_amount, lose_sign, "," },
    { "minus added", draw_amount, add_sign, "-" },
};

Pair pair_draw(guint32 seed, guint32 number, const char *const *fonts)
{
    g_autoptr(GRand) random = g_rand_new_with_seed_array((guint32[]){ seed, number }, 2);
    guint kind = number % G_N_ELEMENTS(kinds);
    Pair pair = { .kind = kinds[kind].name, .codec = number % 2 ? CODEC_JPEG : CODEC_NONE };
    pair.quality = PAIR_JPEG_QUALITY;
    pair.font = fonts[g_rand_int_range(random, 0, (int)g_strv_length((char **)fonts))];
    pair.points = g_rand_int_range(random, LEAST_POINTS, MOST_POINTS + 1);
    pair.shade = g_rand_boolean(random) ? SHADE_DARK : SHADE_LIGHT;
    pair.offset.x = g_rand_int_range(random, 0, JPEG_BLOCK);
    pair.offset.y = g_rand_int_range(random, 0, JPEG_BLOCK);
    gboolean shows_altered = g_rand_boolean(random);
    while (g_str_equal(pair.shown, pair.look_alike)) {
        g_autoptr(GString) one = g_string_new(NULL);
        kinds[kind].draw(random, one);
        g_autoptr(GString) other = g_string_new(one->str);
        kinds[kind].alter(random, one, other, kinds[kind].characters);
        g_strlcpy(pair.shown, shows_altered ? other->str : one->str, LONGEST_IDENTIFIER);
        g_strlcpy(pair.look_alike, shows_altered ? one->str : other->str, LONGEST_IDENTIFIER);
    }
    return pair;
}

gboolean font_is_installed(const char *name)
{
    PangoFontMap *map = pango_cairo_font_map_get_default();
    PangoContext *context = pango_font_map_create_context(map);
    g_autoptr(PangoFontDescription) asked = pango_font_description_from_string(name);
    g_autoptr(PangoFont) font = pango_context_load_font(context, asked);
    g_autoptr(PangoFontDescription) given = font ? pango_font_describe(font) : NULL;
    g_object_unref(context);
    return given && g_strcmp0(pango_font_description_get_family(asked),
                              pango_font_description_get_family(given)) == 0;
}

RvScreenState *pair_show(const Pair *pair, RvReader *reader)
{
    /* Pango takes a screen for 96 dpi. */
    g_autofree char *font = g_strdup_printf("%s %d", pair->font, pair->points);
    Theme theme = pair->shade == SHADE_DARK ? DARK : LIGHT;
    theme.font = font;
    RvBox box = { JPEG_BLOCK / 2 + pair->offset.x, JPEG_BLOCK / 2 + pair->offset.y, FIELD_WIDTH,
                  CONTROL_HEIGHT };
    Painter painter =
        painter_begin(&theme, box.width + 2 * JPEG_BLOCK, box.height + 2 * JPEG_BLOCK);
    if (pair->shade == SHADE_SELECTED)
        paint_line(&painter, box, pair->shown, TRUE);
    else
        paint_field(&painter, box, pair->shown, FALSE);
    g_autoptr(RvFrame) painted = painter_end(&painter);
    g_autoptr(RvFrame) sent = pair->codec == CODEC_JPEG ? through_jpeg(painted, pair->quality)
                              : pair->codec == CODEC_256_COLOURS ? through_256_colours(painted)
                                                                 : rv_frame_ref(painted);
    return rv_state_new(reader, sent);
}

static gboolean is_found(RvScreenState *state, RvWanted wanted)
{
    g_autoptr(GArray) sightings = rv_value_find(state, wanted);
    return sightings->len > 0 && g_array_index(sightings, RvValueSighting, 0).votes > 0;
}

PairVerdict pair_judge(const Pair *pair, RvReader *reader)
{
    g_autoptr(RvScreenState) state = pair_show(pair, reader);
    /* Among other words too, where a part of the text might pass for the whole. */
    return (PairVerdict){ .refused = !is_found(state, (RvWanted){ pair->shown }),
                          .mistaken = is_found(state, (RvWanted){ pair->look_alike }) ||
                                      is_found(state, (RvWanted){ pair->look_alike, TRUE, TRUE }) };
}
