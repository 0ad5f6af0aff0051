#include "sheet/converter.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

/* Whatever the account's own: a row must read the same at the desk and under cron, or the ledger
 * would not know it again. */
#define DISPLAY_LOCALE "fr_FR.UTF-8"

/* A workbook is a zip archive, which may unpack to any size. The largest sheet allowed needs about
 * half of each. */
enum { MOST_GIGABYTES = 4, MOST_SECONDS = 300 };
enum { CHUNK_BYTES = 64 * 1024 };

static const char MESSAGES[] = "messages";

static void close_messages(gpointer file)
{
    fclose(file);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, close_messages)

static void set_limits(gpointer data G_GNUC_UNUSED)
{
    rlim_t bytes = (rlim_t)MOST_GIGABYTES << 30;
    setrlimit(RLIMIT_AS, &(struct rlimit){ bytes, bytes });
    setrlimit(RLIMIT_CPU, &(struct rlimit){ MOST_SECONDS, MOST_SECONDS });
    setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
}

static gboolean check_installation(GError **error)
{
    g_autofree char *program = g_find_program_in_path("ssconvert");
    locale_t french = newlocale(LC_ALL_MASK, DISPLAY_LOCALE, NULL);
    if (french)
        freelocale(french);
    if (!program || !french)
        g_set_error_literal(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                            "reading a workbook needs ssconvert and the locale " DISPLAY_LOCALE
                            ". Install the packages gnumeric and locales-all, or save it as "
                            "\"CSV UTF-8\".");
    return program && french;
}

GSubprocess *rv_converter_start(const GString *workbook, const char *const *options, GError **error)
{
    if (!check_installation(error))
        return NULL;
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE);
    int copy = memfd_create("workbook", MFD_CLOEXEC);
    g_subprocess_launcher_take_stdin_fd(launcher, copy);
    int messages = memfd_create("messages", MFD_CLOEXEC);
    g_autoptr(FILE) kept = messages < 0 ? NULL : fdopen(messages, "r");
    if (copy < 0 || !kept || write(copy, workbook->str, workbook->len) != (gssize)workbook->len) {
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT, "cannot hold the workbook in memory: %s.",
                    g_strerror(errno));
        return NULL;
    }
    g_subprocess_launcher_take_stderr_fd(launcher, dup(messages));
    g_subprocess_launcher_set_environ(launcher, (char *[]){ ("LANG=" DISPLAY_LOCALE),
                                                            "LC_MESSAGES=C", "HOME=/nonexistent",
                                                            "GSETTINGS_BACKEND=memory", NULL });
    g_subprocess_launcher_set_child_setup(launcher, set_limits, NULL, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "ssconvert");
    g_strv_builder_addv(builder, (const char **)options);
    /* From "fd://0" it loses the formats of an xls. */
    g_strv_builder_add_many(builder, "/dev/stdin", "fd://1", NULL);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    GSubprocess *converter =
        g_subprocess_launcher_spawnv(launcher, (const char *const *)command, error);
    if (converter)
        g_object_set_data_full(G_OBJECT(converter), MESSAGES, g_steal_pointer(&kept),
                               close_messages);
    return converter;
}

/* It then gives the rows before the damage, and exits as if all were well. Its words quote cells,
 * so they are not passed on. */
static gboolean has_met_damage(GSubprocess *converter)
{
    FILE *messages = g_object_get_data(G_OBJECT(converter), MESSAGES);
    g_autofree char *all = NULL;
    return fseek(messages, 0, SEEK_SET) != 0 ||
           (getdelim(&all, &(size_t){ 0 }, '\0', messages) > 0 && strstr(all, "XML-CRITICAL"));
}

gboolean rv_converter_drain(GSubprocess *converter, RvConverterSink sink, gpointer data,
                            GError **error)
{
    GInputStream *output = g_subprocess_get_stdout_pipe(converter);
    char chunk[CHUNK_BYTES];
    gssize size = -1;
    while (sink && (size = g_input_stream_read(output, chunk, sizeof chunk, NULL, error)) > 0)
        if (!sink(chunk, size, data, error))
            break;
    if (size != 0)
        g_subprocess_force_exit(converter);
    gboolean has_succeeded =
        g_subprocess_wait_check(converter, NULL, NULL) && !has_met_damage(converter);
    if (size == 0 && !has_succeeded)
        g_set_error_literal(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                            "this workbook cannot be read: it is damaged, locked by a password, "
                            "too large, or another kind of file. Open it and save it again.");
    return size == 0 && has_succeeded;
}
