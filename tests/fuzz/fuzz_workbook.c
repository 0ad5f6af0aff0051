/* What ssconvert says of a workbook: its XML, its cells as shown, then as stored. */
#include "fuzz.h"
#include "sheet/converter.h"
#include "sheet/workbook.h"

static const char *outputs[3];
static gsize started;

/* These two take the place of converter.c. */
GSubprocess *rv_converter_start(const GString *workbook G_GNUC_UNUSED,
                                const char *const *options G_GNUC_UNUSED,
                                GError **error G_GNUC_UNUSED)
{
    GObject *converter = g_object_new(G_TYPE_OBJECT, NULL);
    g_object_set_data(converter, "output", (char *)outputs[started++]);
    return (GSubprocess *)converter;
}

gboolean rv_converter_drain(GSubprocess *converter, RvConverterSink sink, gpointer data,
                            GError **error)
{
    const char *output = g_object_get_data((GObject *)converter, "output");
    return sink && sink(output, strlen(output), data, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *xml = as_text(data, size);
    char *shown = cut(xml);
    outputs[0] = xml;
    outputs[1] = shown;
    outputs[2] = cut(shown);
    started = 0;
    g_autoptr(GString) workbook = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *text = rv_workbook_to_text(workbook, NULL, &error);
    if (check_outcome(text != NULL, error))
        assert_text(text);
    return 0;
}
