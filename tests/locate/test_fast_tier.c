#include "locate/signature.h"
#include "support/suite.h"

#include <string.h>

static const RvBox BUTTON = { 120, 70, 100, CONTROL_HEIGHT };

static RvScreenState *see_form(void)
{
    Painter painter = painter_begin(&LIGHT, 300, 160);
    paint_label(&painter, 20, 10, "Nouvelle facture");
    paint_label(&painter, 20, 70, "Montant");
    paint_button(&painter, BUTTON, "Valider", TRUE);
    return see(&painter);
}

/* As they come back from the store. */
static GArray *learn_signatures(RvScreenState *state)
{
    g_autoptr(RvValues) values = rv_values_new();
    RvExample example = { state, rv_box_centre(BUTTON), values };
    g_autoptr(RvTarget) target = rv_target_teach(&example, 1, RV_USE_PRESS);
    RvPlace place;
    RvSignature signature;
    g_assert_true(rv_locate(target, state, values, &place, NULL));
    g_assert_true(rv_signature_take(target, state, &place, &signature));
    g_assert_cmpint(signature.count, ==, 3);
    g_autoptr(GArray) signatures = rv_signatures_from_bytes(NULL);
    rv_signatures_add(signatures, &signature);
    rv_signatures_add(signatures, &signature);
    g_autoptr(GBytes) bytes = rv_signatures_to_bytes(signatures);
    return rv_signatures_from_bytes(bytes);
}

static RvFrame *with_pixel_changed(const RvFrame *frame, RvFramePoint at, int colour)
{
    gsize size = 0;
    guint8 *pixels = g_bytes_unref_to_data(g_bytes_ref(rv_frame_get_pixels(frame)), &size);
    pixels[((gsize)at.y * rv_frame_width(frame) + at.x) * RV_PIXEL_BYTES + colour] ^= 1;
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, size);
    return rv_frame_new(bytes, rv_frame_width(frame), rv_frame_height(frame),
                        (RvDesktopPoint){ 0 });
}

static void test_only_its_own_pixels_count(void)
{
    g_autoptr(RvScreenState) state = see_form();
    g_autoptr(GArray) signatures = learn_signatures(state);
    g_assert_cmpuint(signatures->len, ==, 1);
    const RvSignature *signature = (const RvSignature *)signatures->data;
    g_assert_true(rv_box_contains(BUTTON, signature->place.point));
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 300; i++) {
        RvFramePoint at = { g_rand_int_range(random, 0, 300), g_rand_int_range(random, 0, 100) };
        int colour = g_rand_int_range(random, 0, RV_PIXEL_BYTES);
        gboolean counts = FALSE;
        for (int n = 0; n < signature->count; n++)
            counts |= rv_box_contains(signature->boxes[n], at) && colour < 3;
        g_autoptr(RvFrame) frame = with_pixel_changed(rv_state_get_frame(state), at, colour);
        g_assert_true(rv_signatures_match(signatures, frame) == (counts ? NULL : signature));
    }
    g_autoptr(RvFrame) smaller = rv_frame_crop(rv_state_get_frame(state), (RvBox){ 0, 0, 150, 80 });
    g_assert_null(rv_signatures_match(signatures, smaller));
}

/* A field whose label seems to have moved is clicked again, which closes its list. */
static void test_stored_signature_keeps_its_label(void)
{
    RvSignature signature = { { { 120, 20 }, { 100, 10, 80, 20 }, .label = { 20, 14, 60, 12 } } };
    signature.boxes[signature.count++] = signature.place.box;
    g_autoptr(GArray) signatures = rv_signatures_from_bytes(NULL);
    rv_signatures_add(signatures, &signature);
    g_autoptr(GBytes) bytes = rv_signatures_to_bytes(signatures);
    g_autoptr(GArray) read = rv_signatures_from_bytes(bytes);
    g_assert_cmpmem(&g_array_index(read, RvSignature, 0).place.label, sizeof(RvBox),
                    &signature.place.label, sizeof(RvBox));
}

static void test_damaged_signatures_are_left_out(void)
{
    static const char *const texts[] = {
        "",
        "{}",
        "[1]",
        "[{\"point\":[1,1],\"box\":[0,0,2,2],\"boxes\":[],\"sha256\":\"\"}]",
        "[{\"point\":[1,1],\"box\":[0,0,2,2],\"boxes\":[[2147483647,0,9,9]],\"sha256\":\"\"}]",
        ("[{\"point\":[1,1],\"box\":[0,0,2,2],\"boxes\":[[0,0,2,2]],\"sha256\":"
         "\"000000000000000000000000000000000000000000000000000000000000000é\"}]"),
    };
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(GBytes) bytes = g_bytes_new_static(texts[i], strlen(texts[i]));
        g_autoptr(GArray) signatures = rv_signatures_from_bytes(bytes);
        g_assert_cmpuint(signatures->len, ==, 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/only-its-own-pixels-count", test_only_its_own_pixels_count);
    g_test_add_func("/damaged-signatures-are-left-out", test_damaged_signatures_are_left_out);
    g_test_add_func("/stored-signature-keeps-its-label", test_stored_signature_keeps_its_label);
    return run_suite();
}
