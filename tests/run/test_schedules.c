/* Seeded schedules of faults, against the whole run loop. After each, the report is held against
 * what the application saved. To plant a fault, the linker puts a function below in the place of
 * the product's. */
#include "run/entry.h"
#include "run/memory.h"
#include "run/office.h"
#include "support/clerk.h"
#include "support/suite.h"

#include <string.h>

typedef struct {
    Lesson lesson;
    const char *rows;
    const char *invoices[2];
    int gestures, journal_points; /* of a run with no fault */
    RvWorkflow *workflow;
} Task;

#define ACT(amount) "fill Montant " amount "|click Ajouter|"
static Task tasks[] = {
    { { "click Patients|open {ipp}|fill Montant {amount}|key Tab|type {doctor}|click Enregistrer",
        "ipp;amount;doctor|0048213;45,10;Bernard|0051177;312;Petit" },
      "ipp;amount;doctor|0048218;79;Roy|0048231;64;Gay",
      { "0048218;79;Roy;", "0048231;64;Gay;" } },
    { { "click Patients|open {ipp}|fill Montant {amount}|tick|click Enregistrer|click Fermer",
        "ipp;amount|0048213;45,10|0051177;312", .habits.save_only_greys = TRUE },
      "ipp;amount|0048218;79|0048231;64",
      { "0048218;79;;", "0048231;64;;" } },
    { { .rows = "ipp;amount|0048213;45,10|0048213;23|0051177;312",
        .recordings = { "click Patients|open 0048213|" ACT("45,10") ACT("23") "click Enregistrer",
                        "click Patients|open 0051177|" ACT("312") "click Enregistrer" },
        .habits.takes_acts = TRUE },
      "ipp;amount|0048218;79|0048218;25|0048231;64",
      { "0048218;79+25+;;", "0048231;64+;;" } },
};

static enum { SOUND, FORGETS_SAVES, TRUSTS_TYPING } planted;

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker's names */
__typeof__(rv_progress_judge) __real_rv_progress_judge, __wrap_rv_progress_judge;
__typeof__(rv_typed_find) __real_rv_typed_find, __wrap_rv_typed_find;

RvCut __wrap_rv_progress_judge(const RvProgress *progress, RvTurn turn)
{
    return planted == FORGETS_SAVES ? RV_CUT_UNSAVED : __real_rv_progress_judge(progress, turn);
}

RvTypedAnswer __wrap_rv_typed_find(const RvTypedQuestion *question, RvScreenState *before,
                                   RvScreenState *now)
{
    RvTypedAnswer answer = __real_rv_typed_find(question, before, now);
    if (planted == TRUSTS_TYPING && answer.verdict == RV_TYPED_OTHER)
        answer.verdict = RV_TYPED_RIGHT;
    return answer;
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */

static int pick(GRand *random, const int *choices, int count)
{
    return choices[g_rand_int_range(random, 0, count)];
}
#define PICK(random, ...)                                                                          \
    pick(random, (const int[]){ __VA_ARGS__ }, G_N_ELEMENTS(((const int[]){ __VA_ARGS__ })))

static Mishaps schedule(const Task *task, guint32 seed, GRand *random)
{
    Mishaps mishaps = { seed };
    mishaps.most_delay_ms = PICK(random, 0, 0, 0, 300, 2500, 9000);
    mishaps.loss_percent = PICK(random, 0, 0, 6);
    mishaps.echo_percent = PICK(random, 0, 0, 6);
    if (PICK(random, 0, 1))
        mishaps.kill_at = g_rand_int_range(random, 1, task->journal_points + 1);
    if (PICK(random, 0, 0, 0, 0, 0, 0, 0, 1))
        mishaps.fill_disk_at = g_rand_int_range(random, 1, task->journal_points + 1);
    for (int i = PICK(random, 0, 1, 1, 2, 3); i-- > 0;) {
        Trouble *trouble = &mishaps.troubles[i];
        trouble->kind = g_rand_int_range(random, TROUBLE_POPUP, TROUBLE_MEDDLING);
        trouble->gesture = g_rand_int_range(random, 1, task->gestures + 1);
        trouble->lasting_ms = PICK(random, 500, 6000, 12000, 40000, 70000);
        trouble->is_early = g_rand_boolean(random);
    }
    return mishaps;
}

/* Every trouble passes, and where a hover shows the robot can tell when. */
static gboolean can_be_outlasted(const Office *office)
{
    enum { BLIND_HOLD_MS = 45000 }; /* on a screen where it has yet to see a hover show */
    const Mishaps *mishaps = &office->mishaps;
    int lasting_ms = 0;
    gboolean can = office->billing.habits.lights_up && mishaps->loss_percent == 0 &&
                   mishaps->echo_percent == 0 && mishaps->most_delay_ms < RV_GLANCE;
    for (int i = 0; i < MOST_TROUBLES; i++)
        can &= mishaps->troubles[i].kind != TROUBLE_CRASH &&
               mishaps->troubles[i].kind != TROUBLE_LOGOUT &&
               (lasting_ms += mishaps->troubles[i].lasting_ms) < BLIND_HOLD_MS;
    return can;
}

/* What is untrue in the report, or wrong in the application; or NULL. */
static const char *find_fault(const Office *office, const Task *task)
{
    const GPtrArray *saved = office->billing.invoices;
    g_auto(GStrv) statuses = g_strsplit(office->statuses->str, " ", -1);
    if (g_strv_length(statuses) != G_N_ELEMENTS(task->invoices))
        return "a row is not reported";
    guint explained = 0;
    for (guint row = 0; statuses[row]; row++) {
        gboolean is_saved = g_ptr_array_find_with_equal_func(
            (GPtrArray *)saved, task->invoices[row], g_str_equal, NULL);
        if (!g_str_equal(statuses[row], "uncertain") &&
            is_saved != g_str_equal(statuses[row], "done"))
            return "a status misleads";
        explained += is_saved;
    }
    if (explained != saved->len)
        return "an invoice is wrong, or doubled";
    if (task->lesson.habits.save_only_greys && office->billing.ticked_invoices != (int)saved->len)
        return "an invoice lacks its tick";
    if (can_be_outlasted(office) &&
        (strstr(office->statuses->str, "failed") || strstr(office->statuses->str, "skipped")))
        return "a row stopped for nothing";
    return office->billing.spoilt_fields > 0 ? "the wheel changed a field" : NULL;
}

typedef struct {
    guint schedules, faults, rows, done;
} Tally;

/* The same command is run again after a kill, and once the disk has room. */
static void try_schedule(Task *task, Mishaps mishaps, Habits habits, gboolean is_meddled,
                         Tally *tally)
{
    memory_trim();
    g_autoptr(Office) office = office_new(habits, mishaps);
    g_autoptr(RvSheet) sheet = sheet_of(task->rows);
    g_autoptr(RvBatch) batch = rv_batch_new(task->workflow, sheet, NULL);
    office->draw = memory_draw;
    office->is_quiet = !g_test_verbose();
    while (!office_run(office, batch, NULL) || office->is_killed) {
        if (!office->is_killed)
            office->mishaps.fill_disk_at = 0;
        if (is_meddled) {
            billing_press(&office->billing, "Escape");
            office->was_touched = TRUE;
        }
    }
    const char *fault = find_fault(office, task);
    g_autofree char *saved = office_saved(office);
    if (fault && !planted)
        g_test_message("seed %u: %s: %s; saved %s", mishaps.seed, fault, office->statuses->str,
                       saved);
    tally->schedules++;
    tally->faults += fault != NULL;
    tally->rows += G_N_ELEMENTS(task->invoices);
    for (guint i = 0; i < office->outcomes->len; i++)
        tally->done += g_strcmp0(office->outcomes->pdata[i], "done") == 0;
    if (tally->schedules == 1 && task->gestures == 0) {
        task->gestures = office->gestures;
        task->journal_points = office->journal_points;
    }
}

static Habits habits_of(const Task *task, gboolean lights_up)
{
    Habits habits = task->lesson.habits;
    habits.lights_up = lights_up;
    return habits;
}

static Task *learned(guint index)
{
    Task *task = &tasks[index];
    if (!task->workflow) {
        task->workflow = clerk_teach_and_store(task->lesson);
        Tally calm = { 0 };
        try_schedule(task, (Mishaps){ 0 }, habits_of(task, TRUE), FALSE, &calm);
        g_assert_cmpuint(calm.done, ==, calm.rows);
    }
    return task;
}

static guint number_in(const char *variable, guint otherwise)
{
    return g_getenv(variable) ? (guint)g_ascii_strtoull(g_getenv(variable), NULL, 10) : otherwise;
}

/* One task after the other, so that its pictures stay known. */
static Tally try_seeds(guint first, guint count, gboolean ends_at_a_fault)
{
    Tally tally = { 0 };
    for (guint index = 0; index < G_N_ELEMENTS(tasks); index++) {
        for (guint32 seed = first; seed < first + count && !(ends_at_a_fault && tally.faults);
             seed++) {
            if (seed % G_N_ELEMENTS(tasks) != index)
                continue;
            Task *task = learned(index);
            g_autoptr(GRand) random = g_rand_new_with_seed(seed);
            Mishaps mishaps = schedule(task, seed, random);
            Habits habits = habits_of(task, PICK(random, 1, 1, 0));
            habits.saving_ms = PICK(random, 0, 0, 2000);
            if (g_test_verbose())
                g_test_message(
                    "seed %u: task %u, hover %d, delay %d, loss %d, echo %d, kill %d, disk %d",
                    seed, index, habits.lights_up, mishaps.most_delay_ms, mishaps.loss_percent,
                    mishaps.echo_percent, mishaps.kill_at, mishaps.fill_disk_at);
            try_schedule(task, mishaps, habits, PICK(random, 0, 0, 0, 1), &tally);
        }
    }
    return tally;
}

/* SCHEDULES and FIRST_SEED choose them; --verbose tells each one's course. */
static void test_report_is_true_whatever_happens(void)
{
    Tally tally = try_seeds(number_in("FIRST_SEED", 1), number_in("SCHEDULES", 60), FALSE);
    g_test_message("%u schedules, %u with a fault; %u of %u rows done", tally.schedules,
                   tally.faults, tally.done, tally.rows);
    g_assert_cmpuint(tally.faults, ==, 0);
    g_assert_cmpuint(2 * tally.done, >=,
                     tally.rows); /* stopping at every row would be truthful too */
}

/* Only a kill between the journal's word and the press that it announces may cost a row. */
static void test_kill_at_every_journal_point(void)
{
    static const guint saves[G_N_ELEMENTS(tasks)] = { 2, 2, 5 };
    for (guint index = 0; index < G_N_ELEMENTS(tasks); index++) {
        Task *task = learned(index);
        Tally tally = { 0 };
        for (int point = 1; point <= task->journal_points; point++)
            try_schedule(task, (Mishaps){ point, .kill_at = point }, habits_of(task, TRUE), FALSE,
                         &tally);
        g_assert_cmpuint(tally.faults, ==, 0);
        g_assert_cmpuint(tally.rows - tally.done, ==, saves[index]);
    }
}

/* A text that is typed again reads right from its first try, while the second is on its way. */
static void test_late_second_try(void)
{
    static const guint seeds[] = { 15483, 20312, 25680, 31913, 33302 };
    for (gsize i = 0; i < G_N_ELEMENTS(seeds); i++)
        g_assert_cmpuint(try_seeds(seeds[i], 1, FALSE).faults, ==, 0);
}

/* A Tab is doubled as the picture freezes, so the next text goes unseen into an unused field. */
static void test_text_strayed_behind_a_freeze(void)
{
    g_assert_cmpuint(try_seeds(22641, 1, FALSE).faults, ==, 0);
}

/* A run resumes at a text, and no field has the focus. */
static void test_resumed_typing_ends(void)
{
    g_assert_cmpuint(try_seeds(81293, 1, FALSE).faults, ==, 0);
}

static void test_planted_fault_is_caught(gconstpointer fault)
{
    enum { ENOUGH = 300 };
    planted = GPOINTER_TO_INT(fault);
    g_assert_cmpuint(try_seeds(1, ENOUGH, TRUE).faults, >, 0);
    planted = SOUND;
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/report-is-true-whatever-happens", test_report_is_true_whatever_happens);
    g_test_add_func("/text-strayed-behind-a-freeze", test_text_strayed_behind_a_freeze);
    g_test_add_func("/resumed-typing-ends", test_resumed_typing_ends);
    g_test_add_func("/kill-at-every-journal-point", test_kill_at_every_journal_point);
    g_test_add_func("/late-second-try", test_late_second_try);
    g_test_add_data_func("/planted/forgets-its-saves", GINT_TO_POINTER(FORGETS_SAVES),
                         test_planted_fault_is_caught);
    g_test_add_data_func("/planted/trusts-its-typing", GINT_TO_POINTER(TRUSTS_TYPING),
                         test_planted_fault_is_caught);
    int status = run_suite();
    memory_clear();
    for (gsize i = 0; i < G_N_ELEMENTS(tasks); i++)
        g_clear_pointer(&tasks[i].workflow, rv_workflow_free);
    return status;
}
