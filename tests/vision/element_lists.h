/* element_lists.h: the elements that a rule is given, and those that it leaves. */
#pragma once

#include "vision/elements/scene.h"

static inline void add(GArray *elements, RvRole role, RvBox box)
{
    g_array_append_vals(elements, (&(RvElement){ role, box }), 1);
}

static inline GArray *new_elements(void)
{
    return g_array_new(FALSE, FALSE, sizeof(RvElement));
}

static inline RvBox box_at(const GArray *elements, guint index)
{
    return g_array_index(elements, RvElement, index).box;
}

static inline void assert_roles(const GArray *elements, const char *expected)
{
    g_autoptr(GString) roles = g_string_new(NULL);
    RV_EACH(const RvElement, each, elements)
        g_string_append_printf(roles, "%s%s", roles->len ? " " : "", rv_role_name(each->role));
    g_assert_cmpstr(roles->str, ==, expected);
}
