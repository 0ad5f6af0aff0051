/* folder.c: the commands that look after the data folder as a whole. */
#include "cli/cli.h"

#include <stdio.h>

RvExit rv_command_backup(int argc, char **argv, GError **error)
{
    if (!rv_cli_parse(
            argc, argv, "FILE",
            "Writes the data folder, less its models, as one new file, even during a run.", NULL,
            error))
        return RV_EXIT_USAGE;
    g_autoptr(RvStore) store = rv_store_open_default(error);
    if (!store || !rv_store_back_up(store, argv[1], error))
        return RV_EXIT_ERROR;
    g_autofree char *key = rv_store_key_path(store);
    if (rv_store_holds_its_key(store))
        printf("Wrote %s. It holds the key too, so whoever has it can read all of it.\n", argv[1]);
    else
        printf("Wrote %s. It cannot be restored without the key %s.\n", argv[1], key);
    return RV_EXIT_OK;
}

RvExit rv_command_restore(int argc, char **argv, GError **error)
{
    if (!rv_cli_parse(argc, argv, "FILE",
                      "Checks a backup, and makes it the data folder, which must be new or empty.",
                      NULL, error))
        return RV_EXIT_USAGE;
    g_autofree char *folder = rv_store_default_folder();
    gint64 seconds = rv_store_restore(folder, argv[1], error);
    if (seconds == 0)
        return RV_EXIT_ERROR;
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(seconds);
    g_autofree char *when = time ? g_date_time_format(time, "%F %T") : g_strdup("?");
    printf("Restored %s as it was on %s.\nRows entered after that are unknown to it, and would be "
           "entered AGAIN: take them out of their files first. Its batches and schedules are "
           "paused.\n",
           folder, when);
    return RV_EXIT_OK;
}

RvExit rv_command_migrate(int argc, char **argv, GError **error)
{
    if (!rv_cli_parse(
            argc, argv, "URL",
            "Copies the data folder's SQLite database into an empty PostgreSQL one, such as\n"
            "postgresql://USER@HOST/DATABASE, verifies the copy, and uses it from then on.\n"
            "No other rpav may be running.",
            NULL, error))
        return RV_EXIT_USAGE;
    g_autofree char *url = rv_cli_hide_argument(argv[1]);
    g_autofree char *folder = rv_store_default_folder();
    g_autoptr(RvStore) store =
        rv_store_move(folder, url, error) ? rv_store_open(folder, error) : NULL;
    if (!store)
        return RV_EXIT_ERROR;
    g_autofree char *key = rv_store_key_path(store);
    printf(
        "Moved to %s, and verified. %s now uses it.\n"
        "Each other machine needs --database URL, and a copy of the key %s.\n"
        "The former database is kept as rpav.db.moved, where evidence does not expire: remove it "
        "once PostgreSQL is backed up.\n",
        rv_store_get_shared_name(store), folder, key);
    return RV_EXIT_OK;
}

RvExit rv_command_key(int argc, char **argv, GError **error)
{
    g_autofree char *to = NULL;
    const GOptionEntry options[] = {
        { "to", 0, 0, G_OPTION_ARG_FILENAME, &to, "Keep the new key here, outside the data folder",
          "FILE" },
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "[change]",
                      "Says where the key is. \"rpav key change\" seals all the data anew, under a "
                      "new key;\nno other rpav may be running.",
                      options, error))
        return RV_EXIT_USAGE;
    g_autoptr(RvStore) store = rv_store_open_default(error);
    if (!store)
        return RV_EXIT_ERROR;
    gboolean was_outside = !rv_store_holds_its_key(store);
    if (argv[1] ? !g_str_equal(argv[1], "change") || (was_outside && !to) : to != NULL)
        return rv_cli_refuse_usage(
            error, "\"rpav key\" takes nothing, or change; with --to FILE for a key that "
                   "is kept outside the data folder.");
    if (argv[1] && !rv_store_change_key(store, to, error))
        return RV_EXIT_ERROR;
    g_autofree char *path = rv_store_key_path(store);
    printf("The key is %s, %s.\n", path,
           rv_store_holds_its_key(store) ? "beside the data that it seals"
                                         : "and nothing can be read without it: keep a copy");
    if (argv[1] && rv_store_get_shared_name(store))
        puts("Copy it to each other machine of this database, in place of the former key.");
    if (argv[1] && was_outside)
        puts("The former key was left, as older backups need it.");
    if (argv[1] && g_getenv("RPAV_KEY_FILE"))
        puts("Unset RPAV_KEY_FILE, or set it to the new key.");
    return RV_EXIT_OK;
}

RvExit rv_command_retention(int argc, char **argv, GError **error)
{
    if (!rv_cli_parse(
            argc, argv, "[DAYS]",
            "Says or sets for how many days the screenshots of runs are kept, and removes\n"
            "those that are older. So does any other command that opens the data folder.",
            NULL, error))
        return RV_EXIT_USAGE;
    guint64 wanted = 0;
    if (argv[1] &&
        !g_ascii_string_to_unsigned(argv[1], 10, 1, RV_LONGEST_RETENTION_DAYS, &wanted, NULL))
        return rv_cli_refuse_usage(error, "Give a number of days, from 1 to %d.",
                                   RV_LONGEST_RETENTION_DAYS);
    g_autoptr(RvStore) store = rv_store_open_default(error);
    int days = store && (!wanted || rv_store_set_retention(store, (int)wanted, error))
                   ? rv_store_get_retention(store, error)
                   : 0;
    if (!days || !rv_store_expire(store, error))
        return RV_EXIT_ERROR;
    printf("Evidence is kept for %d day(s).\n", days);
    return RV_EXIT_OK;
}
