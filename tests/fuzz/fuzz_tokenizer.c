/* A tokenizer.json, which then encodes its own member "text". */
#include "fuzz.h"
#include "models/local/adapters.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) file = g_bytes_new_static(data, size);
    g_autoptr(json_t) tokenizer = rv_tokenizer_new(file);
    g_autoptr(json_t) document = as_json(data, size);
    const char *text = rv_json_text(document, "text");
    if (!tokenizer || !text)
        return 0;
    g_autoptr(GArray) tokens = rv_tokenizer_encode(tokenizer, text);
    g_assert_cmpuint(tokens->len, >=, 2);
    return 0;
}
