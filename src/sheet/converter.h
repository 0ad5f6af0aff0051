/* converter.h: Gnumeric's ssconvert, on a workbook in memory. Nothing is written to the disk. */
#pragma once

#include "base/base.h"

#include <gio/gio.h>

/* Starts it, so that several can load the workbook side by side. `options` ends with NULL. */
GSubprocess *rv_converter_start(const GString *workbook, const char *const *options,
                                GError **error);

typedef gboolean (*RvConverterSink)(const char *bytes, gsize size, gpointer data, GError **error);

/* Hands its output over piece by piece, and ends it. A NULL `sink` only ends it. */
gboolean rv_converter_drain(GSubprocess *converter, RvConverterSink sink, gpointer data,
                            GError **error);
