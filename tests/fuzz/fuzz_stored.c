/* A JSON document as what the store gives back: signatures, a workflow's standing, an embedding
 * and the lines of a row. Each is the same once it has been written and read again. */
#include "fuzz.h"
#include "locate/signature.h"
#include "run/batch.h"
#include "workflow/autonomy.h"

static void check_signatures(GBytes *stored)
{
    g_autoptr(GArray) once = rv_signatures_from_bytes(stored);
    g_autoptr(GBytes) written = rv_signatures_to_bytes(once);
    g_autoptr(GArray) twice = rv_signatures_from_bytes(written);
    g_assert_cmpmem(once->data, once->len * sizeof(RvSignature), twice->data,
                    twice->len * sizeof(RvSignature));
}

static void check_standing(json_t *stored)
{
    RvStanding once = rv_standing_from_json(stored);
    g_assert_cmpuint(once.state, <=, RV_AUTO_CONFIRMED);
    g_autoptr(json_t) written = rv_standing_to_json(&once);
    RvStanding twice = rv_standing_from_json(written);
    g_autoptr(json_t) rewritten = rv_standing_to_json(&twice);
    g_assert_true(json_equal(written, rewritten));
}

static void check_embedding(json_t *stored)
{
    g_autoptr(RvEmbedding) once = rv_embedding_from_json(stored);
    if (!once)
        return;
    g_autoptr(json_t) written = rv_embedding_to_json(once);
    g_autoptr(RvEmbedding) twice = rv_embedding_from_json(written);
    g_assert_true(twice && rv_space_equal(&once->space, &twice->space));
    g_assert_cmpmem(once->values, once->space.size * sizeof(float), twice->values,
                    twice->space.size * sizeof(float));
}

static void check_identity(const char *stored)
{
    g_autoptr(json_t) once = rv_identity_to_lines(stored);
    g_autofree char *written = rv_identity_of(once, 0, 0);
    g_autoptr(json_t) twice = rv_identity_to_lines(written);
    g_autofree char *rewritten = rv_identity_of(twice, 0, 0);
    g_assert_cmpuint(json_array_size(twice), ==, json_array_size(once));
    g_assert_cmpstr(rewritten, ==, written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    g_autoptr(json_t) document = as_json(data, size);
    g_autofree char *text = as_string(data, size);
    check_signatures(bytes);
    check_standing(document);
    check_embedding(document);
    check_identity(text);
    return 0;
}
