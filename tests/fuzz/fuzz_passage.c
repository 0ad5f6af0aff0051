/* A model's quotation, then the text that it should come from. */
#include "fuzz.h"
#include "workflow/question.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *wanted = as_text(data, size);
    const char *source = cut(wanted);
    g_autofree char *found = rv_passage_find(source, wanted);
    g_assert_true(!found || (*found && strstr(source, found)));
    g_autofree char *line = rv_text_in_one_line(wanted);
    g_autofree char *itself = rv_passage_find(line, wanted);
    g_assert_cmpstr(itself, ==, *line ? line : NULL);
    return 0;
}
