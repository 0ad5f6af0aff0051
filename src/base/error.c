#include "base/error.h"

GQuark rv_error_quark(void)
{
    return g_quark_from_static_string("rv-error");
}
