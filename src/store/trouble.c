#include "store/trouble.h"

#include <errno.h>

static const char *explain(int number)
{
    switch (number) {
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
        return "the disk is full, or a size limit was reached. What was already saved is safe. "
               "Free some space, then try again";
    case EROFS:
    case EACCES:
    case EPERM:
        return "it is read-only, or belongs to another account. Give this account permission to "
               "read and write it, or set RPAV_HOME to another folder";
    case ENOTDIR:
    case EEXIST:
        return "that path is a file, or leads through one. Set RPAV_HOME to a folder";
    case EBUSY:
        return "another program keeps it locked. Let that program finish, then try again";
    default:
        return NULL;
    }
}

gboolean rv_trouble_system(const char *folder, int number, GError **error)
{
    const char *explanation = explain(number);
    if (explanation)
        g_set_error(error, RV_ERROR, RV_ERROR_STORE, "Cannot use the data folder %s: %s.", folder,
                    explanation);
    else
        g_set_error(error, RV_ERROR, RV_ERROR_STORE,
                    "Cannot use the data folder %s: %s. Check its disk, or set RPAV_HOME to "
                    "another folder.",
                    folder, g_strerror(number));
    return FALSE;
}

gboolean rv_trouble_damage(const char *folder, const char *cause, GError **error)
{
    g_set_error(error, RV_ERROR, RV_ERROR_STORE,
                "The data folder %s is damaged: %s. Restore the folder from a copy. Or set "
                "RPAV_HOME to a new folder, which will not know which rows were already entered.",
                folder, cause);
    return FALSE;
}

gboolean rv_trouble_key(const char *folder, const char *fault, const char *path, GError **error)
{
    g_set_error(error, RV_ERROR, RV_ERROR_STORE,
                "The data folder %s cannot be opened: its key file %s (%s). Nothing was changed. "
                "Put the right key there, or set RPAV_KEY_FILE to where it is.",
                folder, fault, path);
    return FALSE;
}
