/* files.h: files that may hold patient data. */
#pragma once

#include <glib.h>

enum { RV_MEGABYTE = 1000 * 1000 };

/* NULL, with *failure set to an errno: EFBIG if it has more than `most` bytes. It may be a pipe. */
GString *rv_file_read(const char *path, gsize most, int *failure);

/* Replaces the file whole or not at all. Only its owner can read it, even if it replaces one that
 * others could. */
gboolean rv_write_privately(const char *path, GBytes *bytes, GError **error);

/* With all that it holds. It follows no link, and bears any failure. */
void rv_remove_folder(const char *path);
