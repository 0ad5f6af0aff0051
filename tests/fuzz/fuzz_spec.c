/* One way to a screen, as --screen takes it. It is parsed, and never opened. */
#include "fuzz.h"
#include "screen/spec.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_setenv("RPAV_HOME", "/nonexistent", TRUE); /* a hub's name holds its path */
    g_autofree char *text = as_string(data, size);
    g_autoptr(GError) error = NULL;
    g_auto(RvSpec) spec = { 0 };
    gboolean is_read = rv_spec_parse(text, &spec, &error);
    if (!check_outcome(is_read, error))
        return 0;
    g_assert_true(!spec.far.name == !spec.far.lease);
    g_assert_false(spec.far.name && (spec.display || g_uri_get_password(spec.far.address)));
    g_assert_true(rv_box_is_empty(spec.region) ||
                  MIN(spec.region.width, spec.region.height) >= RV_WIRE_LEAST_SIDE);
    return 0;
}
