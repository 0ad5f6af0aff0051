/* PP-OCR's inference.yml. */
#include "fuzz.h"
#include "models/local/adapters.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) file = g_bytes_new_static(data, size);
    g_autoptr(json_t) alphabet = rv_ppocr_read_alphabet(file);
    for (size_t i = 0; i < json_array_size(alphabet); i++)
        g_assert_true(g_unichar_validate(json_integer_value(json_array_get(alphabet, i))));
    return 0;
}
