/* files.h: files that may hold patient data. */
#pragma once

#include <glib.h>

/* Replaces the file whole or not at all. Only its owner can read it, even if it replaces one that
 * others could. */
gboolean rv_write_privately(const char *path, GBytes *bytes, GError **error);

/* With all that it holds. It follows no link, and bears any failure. */
void rv_remove_folder(const char *path);
