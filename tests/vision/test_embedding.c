#include "support/codecs.h"
#include "support/screens.h"
#include "support/suite.h"

#include <math.h>

enum { SEED = 9, ROUNDS = 24, JPEG_QUALITY = 40 };
static const double ROUNDING = 1e-5;

static RvEmbedding *embed(RvFrame *frame)
{
    g_autoptr(RvScreenState) state = rv_state_new(shared_reader(), frame);
    const RvEmbedding *lent = rv_state_get_embedding(state);
    rv_frame_unref(frame);
    return rv_embedding_new(&lent->space, lent->values, lent->layout_signature);
}

static double similarity(const RvEmbedding *a, const RvEmbedding *b)
{
    double cosine = 0;
    g_assert_true(rv_embedding_similarity(a, b, &cosine, NULL));
    return cosine;
}

/* What one part adds to the similarity. */
static double share(const RvEmbedding *a, const RvEmbedding *b, RvPart part)
{
    RvPartPlace place = rv_part_place(part);
    double sum = 0;
    for (guint i = place.start; i < place.start + place.size; i++)
        sum += (double)a->values[i] * b->values[i];
    return sum;
}

static void is_a_unit_vector_of_weighted_parts(void)
{
    Painter blank = painter_begin(&LIGHT, 1, 1);
    g_autoptr(RvEmbedding) nothing = embed(painter_end(&blank));
    g_autoptr(RvEmbedding) list = embed(draw_screen(SCREEN_LIST, (Setting){ &LIGHT, 1, 40, 40 }));
    g_assert_cmpuint(rv_part_place(RV_PART_IMAGE).size, ==, 512);
    for (int i = 0; i < 2; i++) {
        const RvEmbedding *one = i ? list : nothing;
        g_assert_cmpfloat_with_epsilon(similarity(one, one), 1, ROUNDING);
        g_assert_cmpfloat_with_epsilon(share(one, one, RV_PART_TEXT), 0.3, ROUNDING);
    }
    g_assert_cmpfloat(fabs(similarity(list, nothing)), <, 0.1);
}

/* Each change is one that only its own part is there to see. */
typedef struct {
    const char *path;
    RvPart part;
    guint still; /* a bit for each part that must not move */
} Change;

static const Change changes[] = {
    { "/embedding/moves/by-image", RV_PART_IMAGE,
      1 << RV_PART_TEXT | 1 << RV_PART_TITLE | 1 << RV_PART_LAYOUT },
    { "/embedding/moves/by-text", RV_PART_TEXT, 1 << RV_PART_TITLE | 1 << RV_PART_LAYOUT },
    { "/embedding/moves/by-title", RV_PART_TITLE, 1 << RV_PART_TEXT | 1 << RV_PART_LAYOUT },
    { "/embedding/moves/by-layout", RV_PART_LAYOUT, 1 << RV_PART_TEXT | 1 << RV_PART_TITLE },
};

static RvEmbedding *embed_changed(RvPart changed)
{
    Painter painter = paint_desktop(&LIGHT, 1);
    paint_window(&painter, DECOR_WINDOWS, (RvBox){ 40, 40, 500, 300 },
                 changed == RV_PART_TITLE ? "Admission" : "Relances", TRUE);
    paint_label(&painter, 60, 100, changed == RV_PART_TEXT ? "Solde restant" : "Montant total");
    int shift = changed == RV_PART_LAYOUT ? 170 : 0;
    paint_label(&painter, 60 + 2 * shift, 130 + shift, "Dossier");
    for (int y = 100; changed == RV_PART_IMAGE && y < 300; y += 32)
        paint_field(&painter, (RvBox){ 220, y, 200, CONTROL_HEIGHT }, "", FALSE);
    return embed(painter_end(&painter));
}

static void check_change(gconstpointer data)
{
    const Change *change = data;
    g_autoptr(RvEmbedding) plain = embed_changed(RV_PART_COUNT);
    g_autoptr(RvEmbedding) changed = embed_changed(change->part);
    for (RvPart part = 0; part < RV_PART_COUNT; part++) {
        double cosine = share(plain, changed, part) / rv_part_place(part).weight;
        if (part == change->part)
            g_assert_cmpfloat(cosine, <, 0.9);
        else if (change->still & 1 << part)
            g_assert_cmpfloat(cosine, >, 0.99);
    }
    g_assert_cmpfloat(similarity(plain, changed), <, 0.98);
    g_assert_cmpint(rv_layout_distance(plain->layout_signature, changed->layout_signature), ==,
                    change->part == RV_PART_LAYOUT ? 2 : 0);
}

static void stays_nearest_in_another_look(void)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func(g_free);
    for (Screen screen = 0; screen < SCREEN_COUNT; screen++)
        g_ptr_array_add(known, embed(draw_screen(screen, (Setting){ &LIGHT, 1, 40, 40 })));
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    double lowest_own = 1;
    double highest_other = -1;
    double highest_blind = -1;
    for (int round = 0; round < ROUNDS; round++) {
        Setting setting = { .theme = g_rand_boolean(dice) ? &LIGHT : &DARK, .data_seed = round };
        setting.scale = 1 + 0.25 * g_rand_int_range(dice, 0, 4);
        setting.x = g_rand_int_range(dice, 10, 360);
        setting.y = g_rand_int_range(dice, 10, 280);
        g_autoptr(RvFrame) frame = draw_screen(round % SCREEN_COUNT, setting);
        g_autoptr(RvEmbedding) seen = embed(
            round / SCREEN_COUNT % 2 ? through_jpeg(frame, JPEG_QUALITY) : rv_frame_ref(frame));
        g_autoptr(GArray) nearest = rv_nearest(known, seen, 2, NULL);
        g_assert_cmpuint(g_array_index(nearest, RvNeighbour, 0).index, ==, round % SCREEN_COUNT);
        lowest_own = MIN(lowest_own, g_array_index(nearest, RvNeighbour, 0).similarity);
        highest_other = MAX(highest_other, g_array_index(nearest, RvNeighbour, 1).similarity);
        /* CLIP may find all screens alike. */
        for (int other = 0; other < SCREEN_COUNT; other++)
            if (other != round % SCREEN_COUNT)
                highest_blind =
                    MAX(highest_blind, similarity(seen, known->pdata[other]) -
                                           share(seen, known->pdata[other], RV_PART_IMAGE) +
                                           rv_part_place(RV_PART_IMAGE).weight);
    }
    g_test_message("another, were the image parts the same: %.2f or less", highest_blind);
    g_test_message("same screen: %.2f or more; another: %.2f or less", lowest_own, highest_other);
    g_assert_cmpfloat(lowest_own, >, highest_other);
    g_assert_cmpfloat(highest_blind, <, 0.7); /* from which a screen fits */
}

static void never_compares_two_spaces(void)
{
    static const RvSpace spaces[] = { { "a", 1, 2 }, { "b", 1, 2 }, { "a", 2, 2 }, { "a", 1, 3 } };
    static const float values[] = { 1, 0, 0 };
    g_autoptr(RvEmbedding) query = rv_embedding_new(&spaces[0], values, 0);
    for (gsize i = 1; i < G_N_ELEMENTS(spaces); i++) {
        g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func(g_free);
        g_ptr_array_add(known, rv_embedding_new(&spaces[0], values, 0));
        g_ptr_array_add(known, rv_embedding_new(&spaces[i], values, 0));
        g_autoptr(GError) error = NULL;
        g_assert_null(rv_nearest(known, query, 1, &error));
        g_assert_error(error, RV_ERROR, RV_ERROR_BAD_INPUT);
    }
}

static void survives_json_exactly(void)
{
    g_autoptr(RvEmbedding) before = embed(draw_screen(SCREEN_LIST, (Setting){ &LIGHT, 1, 40, 40 }));
    before->layout_signature |= (guint64)1 << 63;
    g_autoptr(json_t) written = rv_embedding_to_json(before);
    g_autofree char *text = json_dumps(written, 0);
    g_autoptr(json_t) document = json_loads(text, 0, NULL);
    g_autoptr(RvEmbedding) after = rv_embedding_from_json(document);
    g_assert_true(rv_space_equal(&before->space, &after->space));
    g_assert_cmpuint(before->layout_signature, ==, after->layout_signature);
    gsize size = before->space.size * sizeof(float);
    g_assert_cmpmem(before->values, size, after->values, size);
    json_array_set_new(json_object_get(document, "values"), 3, json_string("x"));
    g_assert_null(rv_embedding_from_json(document));
    json_array_set_new(json_object_get(document, "values"), 3, json_real(1e300));
    g_assert_null(rv_embedding_from_json(document));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/embedding/unit-vector", is_a_unit_vector_of_weighted_parts);
    ADD_CASES(changes, check_change);
    g_test_add_func("/embedding/any-look", stays_nearest_in_another_look);
    g_test_add_func("/embedding/two-spaces", never_compares_two_spaces);
    g_test_add_func("/embedding/json", survives_json_exactly);
    return run_suite();
}
