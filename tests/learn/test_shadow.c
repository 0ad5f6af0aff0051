#include "support/clerk.h"
#include "support/suite.h"

#include <string.h>

#define BILL(ipp, amount) "click Patients|open " ipp "|fill Montant " amount "|click Enregistrer"
#define TO_ENTER "ipp;amount|0048218;79,1|0048231;64|0048231;12"

typedef struct {
    const char *path, *work;
    /* For each row: its number, what was predicted, and "-" if cut short, "?" if unfaithful, "+" if
     * it has news. */
    const char *watched;
    gboolean withholds_rows;
} Case;

static const Case cases[] = {
    { "/in-any-order", BILL("0048231", "12") "|" BILL("0048218", "79,1"), "3 5/5 1 5/5" },
    { "/without-rows", BILL("0048231", "12"), "0 3/3", TRUE },
    { "/new-branch",
      "click Patients|open 0048218|fill Montant 79,1|fill Note Urgent|click Enregistrer",
      "1 5/6+" }, /* a click that moves only the caret is not counted */
    { "/another-value", BILL("0048218", "80"), "1 4/5?+" },
    { "/which-row-cannot-be-told", BILL("0048231", "80"), "0 4/5?+" },
    { "/step-left-out", "click Patients|open 0048218|click Enregistrer", "1 2/3?+" },
    { "/backed-out", "click Patients|open 0048218|fill Montant 79,1|click Fermer", "1 4/5-+" },
    { "/cut-short", "click Patients|open 0048218|fill Montant 79,1", "1 4/4-" },
    { "/other-work", "click Patients|click Accueil", "" },
};

static void check_case(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(RvWorkflow) workflow = clerk_teach_and_store(
        (Lesson){ BILL("{ipp}", "{amount}"), "ipp;amount|0048213;45,10|0051177;312" });
    g_autoptr(GArray) sightings = g_array_new(FALSE, FALSE, sizeof(RvSighting));
    g_autoptr(GArray) watched =
        clerk_work_watched(workflow, c->work, c->withholds_rows ? NULL : TO_ENTER, sightings);
    g_autoptr(GString) told = g_string_new(NULL);
    for (guint i = 0; i < watched->len; i++) {
        const RvWatchedRow *row = &g_array_index(watched, RvWatchedRow, i);
        g_string_append_printf(told, "%s%d %d/%d%s%s%s", i > 0 ? " " : "", row->row + 1,
                               row->score.accepted, row->score.proposed, row->is_whole ? "" : "-",
                               row->is_faithful ? "" : "?", row->has_news ? "+" : "");
    }
    g_assert_cmpstr(told->str, ==, c->watched);
    g_assert_cmpint(sightings->len > 0, ==, *c->watched && !strpbrk(c->watched, "-?"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(cases, check_case);
    return run_suite();
}
