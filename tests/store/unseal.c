/* Writes every sealed value of a data folder, opened, to one file for each kind. */
#include "store/internal.h"

#include <stdio.h>

static gboolean write_out(RvStore *store G_GNUC_UNUSED, const RvUnsealed *value, gpointer folder,
                          GError **error G_GNUC_UNUSED)
{
    gboolean is_vault = value->kind == RV_SEALED_SECRET || value->kind == RV_SEALED_KEYSTROKE;
    g_autofree char *path =
        g_strdup_printf("%s/%s-%d", (char *)folder, is_vault ? "vault" : "kind", value->kind);
    FILE *file = fopen(path, "ab");
    g_assert_nonnull(file);
    fwrite(g_bytes_get_data(value->plain, NULL), 1, g_bytes_get_size(value->plain), file);
    fputc('\n', file);
    return fclose(file) == 0;
}

int main(int argc, char **argv)
{
    g_assert_cmpint(argc, ==, 3);
    g_autoptr(RvStore) store = rv_store_open(argv[1], NULL);
    return !store || !rv_store_walk_seals(store, write_out, argv[2], NULL);
}
