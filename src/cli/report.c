#include "cli/report.h"

#include "cli/cli.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { SECONDS_A_MINUTE = 60 };

struct RvReport {
    char *path;
    int file; /* or -1 */
    gboolean json, shows_progress;
    guint rows, counts[RV_ROW_SKIPPED + 1];
    guint reported, timed, done_earlier, rehearsed;
    gint64 timed_ms;
    RvStore *store;
};

static gboolean refuse(const RvReport *report, GError **error)
{
    const char *cause = g_strerror(errno);
    g_autofree char *name = g_filename_display_name(report->path);
    g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT, "The report %s cannot be written: %s.", name,
                cause);
    return FALSE;
}

/* Finds a full disk before the first click. File systems that cannot reserve space are let be. */
static gboolean has_room(const RvReport *report, guint steps)
{
    enum { BYTES_A_LINE = 512, BYTES_A_STEP = 192 };
    off_t room = (off_t)report->rows * (BYTES_A_LINE + (off_t)steps * BYTES_A_STEP);
    off_t end = MAX(0, lseek(report->file, 0, SEEK_END));
    return fallocate(report->file, FALLOC_FL_KEEP_SIZE, end, room) == 0 ||
           (errno != ENOSPC && errno != EDQUOT && errno != EFBIG);
}

RvReport *rv_report_open(const char *path, gboolean json, const RvBatch *batch, RvStore *store,
                         GError **error)
{
    g_autoptr(RvReport) report = g_new(RvReport, 1);
    *report =
        (RvReport){ g_strdup(path), -1, json, !json && isatty(STDOUT_FILENO), rv_batch_size(batch),
                    .store = store };
    if (path) {
        report->file = g_open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR);
        if (report->file < 0 || write(report->file, "", 0) < 0 ||
            !has_room(report, rv_batch_steps(batch))) {
            refuse(report, error);
            return NULL;
        }
    }
    return g_steal_pointer(&report);
}

void rv_report_close(RvReport *report)
{
    if (report->file >= 0)
        close(report->file);
    g_free(report->path);
    g_free(report);
}

void rv_report_begin(RvReport *report)
{
    if (!report->shows_progress || report->reported == report->rows)
        return;
    printf("Row %u of %u", report->reported + 1, report->rows);
    if (report->timed > 0) {
        gint64 seconds =
            report->timed_ms * (report->rows - report->reported) / report->timed / 1000;
        printf(", about %d min %02d s left", (int)(seconds / SECONDS_A_MINUTE),
               (int)(seconds % SECONDS_A_MINUTE));
    }
    fflush(stdout);
}

/* A row that needs a person gets its screenshot beside the report; all are in the data folder. */
static char *write_screenshot(const RvReport *report, const RvOutcome *outcome)
{
    if (!report->path || !outcome->screenshot || outcome->status == RV_ROW_DONE ||
        !g_file_test(report->path, G_FILE_TEST_IS_REGULAR))
        return NULL;
    g_autofree char *absolute = g_canonicalize_filename(report->path, NULL);
    g_autofree char *folder = g_strconcat(absolute, ".screenshots", NULL);
    g_autofree char *path = g_strdup_printf("%s/row-%u.png", folder, outcome->row);
    gboolean written = g_mkdir_with_parents(folder, S_IRWXU) == 0 &&
                       rv_store_put_out_screenshot(report->store, outcome->screenshot, path, NULL);
    return written ? g_filename_display_name(path) : NULL;
}

static void print_in_words(const RvReport *report, const RvOutcome *outcome, const char *screenshot)
{
    printf("%sRow %u: %s.", report->shows_progress ? "\r\033[K" : "", outcome->row,
           rv_row_status_name(outcome->status));
    if (!g_str_equal(outcome->reason, RV_ENTERED))
        printf(" %s", outcome->reason);
    if (screenshot)
        printf(" Screenshot: %s", screenshot);
    else if (outcome->status != RV_ROW_DONE && outcome->picture_id)
        printf(" Screenshot: rpav picture %s row-%u.png", outcome->picture_id, outcome->row);
    putchar('\n');
    for (guint i = 0; outcome->heals && i < outcome->heals->len; i++) {
        const RvHeal *heal = &g_array_index(outcome->heals, RvHeal, i);
        if (heal->kind != RV_HEAL_SCROLLED && heal->step > 0)
            printf("  At step %u: %s\n", heal->step, heal->evidence);
        else if (heal->kind != RV_HEAL_SCROLLED)
            printf("  %s\n", heal->evidence);
    }
}

/* In one write, so that a kill leaves no half line; one that a full disk cut is taken back. */
static gboolean append(const RvReport *report, const json_t *entry, GError **error)
{
    g_autofree char *text = json_dumps(entry, JSON_REAL_PRECISION(6));
    g_autofree char *line = g_strconcat(text, "\n", NULL);
    off_t end = lseek(report->file, 0, SEEK_END);
    ssize_t written = write(report->file, line, strlen(line));
    if (written == (ssize_t)strlen(line))
        return TRUE;
    if (written >= 0 && ftruncate(report->file, end) == 0)
        errno = ENOSPC;
    return refuse(report, error);
}

static json_t *write_steps(const GArray *steps)
{
    json_t *list = steps && steps->len > 0 ? json_array() : NULL;
    for (guint i = 0; list && i < steps->len; i++) {
        const RvStepReport *step = &g_array_index(steps, RvStepReport, i);
        json_array_append_new(list, json_pack("{si ss* ss* sb}", "step", (int)step->step, "tier",
                                              rv_tier_name(step->tier), "evidence", step->evidence,
                                              "verified", step->verified));
    }
    return list;
}

static json_t *write_heals(const RvReport *report, const GArray *heals)
{
    static const char *const kinds[] = {
        [RV_HEAL_WAITED] = "waited",       [RV_HEAL_THAWED] = "thawed",
        [RV_HEAL_SCROLLED] = "scrolled",   [RV_HEAL_EQUIVALENT] = "equivalent",
        [RV_HEAL_RETYPED] = "retyped",     [RV_HEAL_DIALOG] = "dialog",
        [RV_HEAL_RESUMED] = "resumed",     [RV_HEAL_WENT_ON] = "went_on",
        [RV_HEAL_WENT_BACK] = "went_back", [RV_HEAL_RESTARTED] = "restarted",
        [RV_HEAL_LOOP] = "loop",
    };
    json_t *list = heals && heals->len > 0 ? json_array() : NULL;
    for (guint i = 0; list && i < heals->len; i++) {
        const RvHeal *heal = &g_array_index(heals, RvHeal, i);
        /* A disk that cannot take it stops the run at the journal's next write. */
        g_autofree char *picture =
            heal->frame ? rv_store_add_picture(report->store, NULL, heal->frame, NULL) : NULL;
        g_autofree char *evidence = g_utf8_make_valid(heal->evidence, -1);
        json_array_append_new(
            list, json_pack("{ss so* ss ss* ss*}", "heal", kinds[heal->kind], "step",
                            heal->step > 0 ? json_integer(heal->step) : NULL, "evidence", evidence,
                            "message", heal->message, "picture", picture));
    }
    return list;
}

/* Names alone: the title and the values may be a patient's. */
static json_t *write_showing(const RvContext *context)
{
    json_t *names = context ? json_array() : NULL;
    for (guint i = 0; names && i < context->variables->len; i++)
        json_array_append_new(
            names, json_string(g_array_index(context->variables, RvVariableSeen, i).name));
    return names;
}

static json_t *write_findings(const RvOutcome *outcome)
{
    const RvErrorNode *error = outcome->error;
    g_autoptr(json_t) values = json_deep_copy(outcome->results);
    rv_results_drop_sources(values);
    g_autoptr(json_t) rulings = json_incref(json_object_get(values, RV_RULINGS));
    json_object_del(values, RV_RULINGS);
    return json_pack("{so* so* so* sO* sO* ss* ss*}", "corrected",
                     outcome->tally.was_corrected ? json_true() : NULL, "rehearsed",
                     outcome->is_rehearsed ? json_true() : NULL, "last_row",
                     outcome->last_row > outcome->row ? json_integer(outcome->last_row) : NULL,
                     "values", json_object_size(values) > 0 ? values : NULL, "rulings", rulings,
                     "error", error ? (error->is_business ? "business" : "system") : NULL,
                     "message", outcome->message);
}

gboolean rv_report_add(RvReport *report, const RvOutcome *outcome, GError **error)
{
    report->reported++;
    report->counts[outcome->status]++;
    report->rehearsed += outcome->is_rehearsed;
    report->done_earlier += outcome->earlier && outcome->status == RV_ROW_DONE;
    if (!outcome->earlier && outcome->status != RV_ROW_SKIPPED) {
        report->timed++;
        report->timed_ms += outcome->duration_ms;
    }
    g_autofree char *screenshot = write_screenshot(report, outcome);
    g_autofree char *reason = g_utf8_make_valid(outcome->reason, -1);
    g_autoptr(json_t) entry = json_pack(
        "{si ss ss so* ss* ss* sb sf so* so* so*}", "row", (int)outcome->row, "status",
        rv_row_status_name(outcome->status), "reason", reason, "step",
        outcome->step > 0 ? json_integer(outcome->step) : NULL, "screenshot", screenshot, "picture",
        outcome->picture_id, "earlier", outcome->earlier, "seconds",
        (double)outcome->duration_ms / 1000, "steps", write_steps(outcome->steps), "heals",
        write_heals(report, outcome->heals), "showing", write_showing(outcome->context));
    json_object_update_new(entry, write_findings(outcome));
    if (report->json)
        rv_cli_print_json(entry);
    else
        print_in_words(report, outcome, screenshot);
    fflush(stdout);
    rv_report_begin(report);
    return report->file < 0 || append(report, entry, error);
}

gboolean rv_report_sum_up(const RvReport *report)
{
    const guint *counts = report->counts;
    if (!report->json)
        printf("%u done, %u failed, %u uncertain, %u skipped.\n", counts[RV_ROW_DONE],
               counts[RV_ROW_FAILED], counts[RV_ROW_UNCERTAIN], counts[RV_ROW_SKIPPED]);
    if (!report->json && report->done_earlier > 0)
        printf("%u of those done had been entered before.\n", report->done_earlier);
    if (!report->json && counts[RV_ROW_FAILED] + counts[RV_ROW_UNCERTAIN] > 0)
        puts("\"rpav review\" settles or retries the failed and uncertain rows.");
    return counts[RV_ROW_DONE] + report->rehearsed == report->reported;
}
