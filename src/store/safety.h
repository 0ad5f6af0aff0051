/* safety.h: the vault, the audit log, expiry, the key and backups. See docs/security.md. */
#pragma once

#include "base/base.h"

typedef struct RvStore RvStore;

/* settings.c: JSON's null for one that was never set. */
json_t *rv_store_read_setting(RvStore *store, const char *name, GError **error);
/* Takes `value`. */
gboolean rv_store_write_setting(RvStore *store, const char *name, json_t *value, GError **error);

/* Changes `setting`, an object that is empty at first. Returns the details of what it did, for the
 * audit log; or NULL to leave all as it was. */
typedef json_t *RvSettingChange(json_t *setting, gpointer data, GError **error);
gboolean rv_store_change_setting(RvStore *store, const char *name, const char *event,
                                 RvSettingChange *change, gpointer data, GError **error);

/* vault.c: RV_ERROR_NOT_FOUND for an unknown name. */
char *rv_store_read_secret(RvStore *store, const char *name, GError **error);
/* A NULL `value` removes it. */
gboolean rv_store_write_secret(RvStore *store, const char *name, const char *value, GError **error);
/* A JSON array: each one's `name`, and when it was `changed`, in seconds since 1970. */
json_t *rv_store_list_secrets(RvStore *store, GError **error);

/* audit.c: takes `details`, an object or NULL, and adds the time and the account. They are kept in
 * clear, so they must hold no row's values. */
gboolean rv_store_audit(RvStore *store, const char *event, json_t *details, GError **error);
/* Checks the whole chain, and fails at its first break. `visit` gets each entry before that, with
 * its `hash`. */
gboolean rv_store_walk_audit(RvStore *store, void (*visit)(json_t *entry, gpointer data),
                             gpointer data, GError **error);

/* expiry.c */
enum { RV_USUAL_RETENTION_DAYS = 30, RV_LONGEST_RETENTION_DAYS = 3650 };
/* 0 on error. */
int rv_store_get_retention(RvStore *store, GError **error);
gboolean rv_store_set_retention(RvStore *store, int days, GError **error);
/* Writes a screenshot outside the folder, which expires with the evidence in it. */
gboolean rv_store_put_out_screenshot(RvStore *store, const RvFrame *frame, const char *path,
                                     GError **error);
/* Opening the store does it too, but bears a failure. */
gboolean rv_store_expire(RvStore *store, GError **error);

/* keys.c */
char *rv_store_key_path(const RvStore *store);
gboolean rv_store_holds_its_key(const RvStore *store);
/* Seals everything anew, under a key that it writes to `path` or, if that is NULL, in the folder.
 * No other process may have the store open. A former key outside the folder is left there. */
gboolean rv_store_change_key(RvStore *store, const char *path, GError **error);

/* backup.c: one file, with the key if the folder holds it. Runs may be under way. */
gboolean rv_store_back_up(RvStore *store, const char *path, GError **error);
/* Into a folder that holds no data. Returns when the backup was made, in seconds since 1970; 0 on
 * error. */
gint64 rv_store_restore(const char *folder, const char *path, GError **error);
