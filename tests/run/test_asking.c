/* Coaching, supervision and dry runs, on the simulated application. */
#include "run/office.h"
#include "support/clerk.h"
#include "support/suite.h"

#define BILL "click Patients|open {ipp}|fill Montant {amount}|click Enregistrer"
#define ROW "ipp;amount|0048218;79,1"

typedef struct {
    const char *path;
    RvManner manner;
    const char *replies; /* parted by "|": "yes", "no", "click NAME", "open NAME" or "type TEXT" */
    const char *status, *saved;
    RvScore score;
} Case;

#define FOUR_YES "yes|yes|yes|yes|"
static const Case cases[] = {
    { "/coached/accepted", RV_ASKS_EACH_STEP, FOUR_YES "yes", "done", "0048218;79,1;;", { 5, 5 } },
    { "/coached/same-by-hand",
      RV_ASKS_EACH_STEP,
      "yes|yes|click Montant|type 79,1|click Enregistrer",
      "done",
      "0048218;79,1;;",
      { 5, 5 } },
    { "/coached/corrected",
      RV_ASKS_EACH_STEP,
      "yes|yes|yes|type 80|yes",
      "done",
      "0048218;80;;",
      { 5, 4 } },
    { "/coached/new-branch",
      RV_ASKS_EACH_STEP,
      FOUR_YES "click Note|type Urgent|yes",
      "done",
      "0048218;79,1;;Urgent",
      { 7, 5 } },
    { "/coached/skipped-save-is-not-done",
      RV_ASKS_EACH_STEP,
      FOUR_YES "no",
      "failed",
      "",
      { 5, 4 } },
    { "/coached/a-hand-may-have-saved",
      RV_ASKS_EACH_STEP,
      "yes|yes|click Montant|yes|no",
      "uncertain",
      "",
      { 5, 4 } },
    { "/coached/backing-out-is-no-save",
      RV_ASKS_EACH_STEP,
      FOUR_YES "click Fermer|no",
      "uncertain",
      "",
      { 6, 4 } },
    { "/coached/another-patient",
      RV_ASKS_EACH_STEP,
      "yes|open 0048213",
      "uncertain",
      "",
      { 2, 1 } },
    { "/supervised/accepted", RV_ASKS_BEFORE_WRITES, "yes", "done", "0048218;79,1;;", { 1, 1 } },
    { "/supervised/refused", RV_ASKS_BEFORE_WRITES, "no", "failed", "" },
    { "/dry-run", RV_REHEARSES, "", "skipped", "" },
};

static GStrv replies;
static guint replied;

static RvReply ask(const RvProposal *proposal, gpointer office)
{
    const char *reply = replies[replied++];
    g_assert_nonnull(reply);
    g_assert_cmpuint(((Office *)office)->billing.invoices->len, ==, 0);
    gboolean is_form_gone = replied > 1 && g_str_equal(replies[replied - 2], "click Fermer");
    g_assert_cmpint(rv_box_is_empty(proposal->box), ==, !proposal->step->target || is_form_gone);
    return g_str_equal(reply, "yes")  ? RV_REPLY_YES
           : g_str_equal(reply, "no") ? RV_REPLY_NO
                                      : RV_REPLY_BY_HAND;
}

static RvDeed do_by_hand(gpointer office)
{
    Billing *billing = &((Office *)office)->billing;
    const char *what = strchr(replies[replied - 1], ' ') + 1;
    if (!g_str_has_prefix(replies[replied - 1], "type")) {
        RvFramePoint point = rv_box_centre(billing_place(what));
        billing_click(billing, point, g_str_has_prefix(replies[replied - 1], "open") ? 2 : 1);
        return (RvDeed){ RV_ACTION_CLICK, point, "" };
    }
    for (const char *at = what; *at; at++)
        billing_type(billing, (char[]){ *at, '\0' });
    return (RvDeed){ RV_ACTION_TYPE, .text = what };
}

static void check_case(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(RvWorkflow) workflow =
        clerk_teach_and_store((Lesson){ BILL, "ipp;amount|0048213;45,10|0051177;312" });
    g_autoptr(Office) office = office_new((Habits){ .lights_up = TRUE }, (Mishaps){ 0 });
    office->manner = c->manner;
    office->ask = ask;
    office->await_deed = do_by_hand;
    replies = g_strsplit(c->replies, "|", -1);
    replied = 0;
    office_enter(office, workflow, ROW, c->status);
    g_assert_null(replies[replied]);
    g_clear_pointer(&replies, g_strfreev);
    assert_saved(office, c->saved);
    g_assert_cmpint(office->tally.score.proposed, ==, c->score.proposed);
    g_assert_cmpint(office->tally.score.accepted, ==, c->score.accepted);
    if (c->manner == RV_REHEARSES) {
        assert_contains(office->reasons->str, "Step 5");
        g_assert_false(office->billing.view.shows_form);
        g_assert_cmpuint(office->ledger->len, ==, 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(cases, check_case);
    return run_suite();
}
