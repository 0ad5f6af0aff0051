/* A chord, such as "ctrl+Return". */
#include "fuzz.h"
#include "screen/chord.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = as_text(data, size);
    g_autoptr(GError) error = NULL;
    RvChord chord;
    gboolean is_read = rv_chord_parse(text, &chord, &error);
    if (!check_outcome(is_read, error))
        return 0;
    char written[RV_EVENT_TEXT_SIZE];
    rv_chord_format(chord, written);
    RvChord again;
    g_assert_true(rv_chord_parse(written, &again, NULL));
    g_assert_cmpuint(again.modifiers, ==, chord.modifiers);
    g_assert_cmphex(again.keysym, ==, chord.keysym);
    return 0;
}
