/* The small commands, through the real program. */
#include "scratch.h"

#include <glib/gstdio.h>
#include <string.h>
#include <sys/wait.h>

/* Returns what it printed on both streams, after checking its exit code and `words`. */
static char *run(const char *arguments, int code, const char *words)
{
    g_autofree char *folder = scratch_folder();
    g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "RPAV_HOME", folder, TRUE);
    g_autofree char *url = scratch_url();
    environment = g_environ_setenv(environment, "RPAV_DATABASE", url ? url : "", TRUE);
    g_autofree char *script = g_strconcat("\"$RPAV_PROGRAM\" 2>&1 ", arguments, NULL);
    const char *command[] = { "/bin/sh", "-c", script, NULL };
    char *output = NULL;
    int status = 0;
    g_assert_true(g_spawn_sync(folder, (char **)command, environment, 0, NULL, NULL, &output, NULL,
                               &status, NULL));
    if (!WIFEXITED(status) || WEXITSTATUS(status) != code || !strstr(output, words))
        g_error("rpav %s ended with status %d, and: %s", arguments, status, output);
    return output;
}

typedef struct {
    const char *path, *arguments;
    int code;
    const char *words;
} Case;

/* "Séjours" has two demonstrations and no version; "w" has one of each. */
static const Case cases[] = {
    { "/list/table", "list", 0, "\nSéjours   2               not built  2" },
    { "/list/json", "list --json", 0, "{\"name\": \"w\", \"demonstrations\": 1, \"version\": 1," },
    { "/list/json-not-built", "list --json", 0, "\"demonstrations\": 2, \"version\": null," },
    { "/forget/last", "forget Séjours --demonstration last", 0, "demonstration 2 of \"Séjours\"" },
    { "/forget/json", "forget w --demonstration 1 --json", 0, "\"demonstrations\": 0}" },
    { "/forget/needs-a-number", "forget w", 2, "--demonstration" },
    { "/forget/refuses-zero", "forget w --demonstration 0", 2, "from 1" },
    { "/forget/past-the-end", "forget w --demonstration 2", 1, "has 1 demonstration," },
    { "/forget/unknown-workflow", "forget x --demonstration 1", 1, "no workflow named \"x\"" },
    { "/picture/unknown", "picture 12 out.png", 1, "no picture \"12\"" },
    { "/rows/json", "rows /dev/stdin --json <<END\nipp;nom\n007;Zoé\nEND", 0,
      "{\"ipp\": \"007\", \"nom\": \"Zoé\"}\n" },
    { "/rows/encoding", "rows /dev/stdin --encoding windows-1252 <<END\nnom\nZo\xE9\nEND", 0,
      "Zoé" },
    { "/rows/folder", "rows .", 1, "is a folder" },
};

static void check_case(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(RvStore) store = open_store();
    fill(store);
    g_free(demonstrate(store, "Séjours"));
    g_free(demonstrate(store, "Séjours"));
    g_free(run(c->arguments, c->code, c->words));
}

static void an_empty_list_says_how_to_begin(void)
{
    g_free(run("list", 0, "rpav record NAME"));
    g_free(run("list --json", 0, "[]"));
}

static void forget_removes_the_one_named(void)
{
    g_autoptr(RvStore) store = open_store();
    g_autofree char *first = demonstrate(store, "w");
    g_free(demonstrate(store, "w"));
    g_autofree char *third = demonstrate(store, "w");
    g_free(run("forget w --demonstration 2", 0, "2 left"));
    g_auto(GStrv) left = rv_store_list_recordings(store, "w", NULL);
    const char *wanted[] = { first, third, NULL };
    g_assert_cmpstrv(left, wanted);
}

static void picture_writes_a_private_png(void)
{
    g_autoptr(RvStore) store = open_store();
    g_autoptr(RvFrame) frame = noise(4, 30, 20);
    g_autofree char *id = rv_store_add_picture(store, NULL, frame, NULL);
    g_autofree char *path = scratch_file("out.png");
    g_assert_true(g_file_set_contents(path, "older", -1, NULL));
    g_assert_no_errno(g_chmod(path, 0644));
    g_autofree char *arguments = g_strdup_printf("picture %s out.png", id);
    g_free(run(arguments, 0, ""));

    GStatBuf status;
    g_assert_no_errno(g_stat(path, &status));
    g_assert_cmpint(status.st_mode & ACCESSPERMS, ==, 0600);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    g_autoptr(GBytes) png = g_mapped_file_get_bytes(file);
    g_autoptr(RvFrame) again = rv_frame_from_png(png, NULL);
    g_assert_true(rv_box_is_empty(rv_frame_difference(frame, again)));

    g_autofree char *nowhere = g_strdup_printf("picture %s absent/out.png", id);
    g_free(run(nowhere, 1, "Cannot write absent/out.png"));
}

static void a_schedule_that_can_queue_nothing_says_so(void)
{
    g_free(run("import w /dev/stdin <<END\n"
               "{\"format\": 1, \"name\": \"w\", \"demonstrations\": 0,"
               " \"nodes\": [{\"id\": \"n\", \"name\": \"\"}],"
               " \"edges\": [{\"id\": \"a\", \"from\": \"n\", \"to\": \"n\", \"action\": \"key\","
               " \"chord\": \"F2\", \"possible_write\": true,"
               " \"effect\": {\"change\": \"none\", \"answer_buttons\": 0}}]}\nEND",
               0, ""));
    g_free(run("schedule set night --workflow w --cron @daily", 0, "can queue nothing yet"));
    g_free(run("schedule list", 0, "nobody to ask"));
    g_autofree char *set = run("schedule set night --workflow w --cron @daily --unattended", 0, "");
    g_autofree char *list = run("schedule list", 0, "night");
    g_assert_null(strstr(set, "nothing"));
    g_assert_null(strstr(list, "problem"));
}

int main(int argc, char **argv)
{
    init_tests(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        g_test_add_data_func(cases[i].path, &cases[i], check_case);
    g_test_add_func("/list/empty", an_empty_list_says_how_to_begin);
    g_test_add_func("/forget/the-one-named", forget_removes_the_one_named);
    g_test_add_func("/picture/private-png", picture_writes_a_private_png);
    g_test_add_func("/schedule/untrusted", a_schedule_that_can_queue_nothing_says_so);
    return run_tests();
}
