#include "cli/supervision.h"

#include "cli/person.h"

static gboolean refuse(const RvTrust *trust, const char *why, GError **error)
{
    g_autofree char *needs = rv_standing_tell_needs(&trust->standing);
    g_set_error(
        error, RV_ERROR, RV_ERROR_STOPPED,
        "\"%s\" is %s, %s Nothing was sent. %s%s--unattended overrides this, and is logged.",
        trust->workflow->name, rv_autonomy_name(trust->standing.state), why, needs ? needs : "",
        needs ? " " : "");
    return FALSE;
}

static gboolean choose_for_draft(RvSupervision *supervision, const RvRunOptions *options,
                                 GError **error)
{
    supervision->is_draft = TRUE;
    supervision->manner = options->dry_run ? RV_REHEARSES : RV_ASKS_EACH_STEP;
    if (!options->unattended && (options->dry_run || supervision->can_ask))
        return TRUE;
    g_set_error_literal(error, RV_ERROR, RV_ERROR_STOPPED,
                        "Only the deployed version runs unattended. Give this one a dry run, or "
                        "take it step by step. Nothing was sent.");
    return FALSE;
}

gboolean rv_supervision_choose(RvSupervision *supervision, RvStore *store,
                               const RvWorkflow *workflow, const RvRunOptions *options,
                               gboolean can_ask, GError **error)
{
    RvTrust *trust = &supervision->trust;
    *trust = (RvTrust){ store, workflow };
    supervision->can_ask = can_ask;
    if (options->is_draft)
        return choose_for_draft(supervision, options, error);
    if (!rv_trust_open(trust, store, workflow, error))
        return FALSE;
    RvAutonomy state = trust->standing.state;
    supervision->is_overridden = options->unattended;
    supervision->manner = options->dry_run                         ? RV_REHEARSES
                          : options->unattended                    ? RV_ALONE
                          : options->coach || state <= RV_COACHING ? RV_ASKS_EACH_STEP
                          : state == RV_AUTO_CANDIDATE             ? RV_ASKS_BEFORE_WRITES
                                                                   : RV_ALONE;
    if (supervision->manner == RV_ALONE || supervision->manner == RV_REHEARSES)
        return TRUE;
    if (state == RV_OBSERVATION && !options->coach)
        return refuse(trust, "so it only watches.", error);
    return can_ask || refuse(trust, "and this run has no terminal, so nobody to ask.", error);
}

gboolean rv_supervision_begin(RvSupervision *supervision, RvScreen *screen, int version, guint rows,
                              const RvRunOptions *options, GError **error)
{
    const RvTrust *trust = &supervision->trust;
    supervision->version = version;
    supervision->is_one_step = options->step > 0;
    supervision->coach = (RvCoach){ screen, g_string_new(NULL) };
    supervision->lessons = g_array_new(FALSE, FALSE, sizeof(RvLessonRow));
    gboolean asks = supervision->manner != RV_ALONE && supervision->manner != RV_REHEARSES;
    if (asks && !options->relay && !rv_screen_point_out(screen, (RvBox){ 0 }, NULL, error))
        return FALSE;
    if (supervision->manner == RV_ASKS_EACH_STEP)
        rv_person_overlook_moves();
    if (supervision->manner == RV_ASKS_EACH_STEP && !supervision->is_draft) {
        supervision->tape = rv_tape_start(trust->workflow->name, options->screen, error);
        return supervision->tape != NULL;
    }
    if (supervision->manner != RV_ALONE || trust->standing.state == RV_AUTO_CONFIRMED)
        return TRUE;
    g_autofree char *words =
        g_strdup_printf("%u row(s) were run with --unattended, in the state %s.", rows,
                        rv_autonomy_name(trust->standing.state));
    return rv_trust_log(trust->store, trust->workflow->name, "override", version, words, error);
}

static const char *add_coached_row(RvStanding *standing, gconstpointer score)
{
    return rv_standing_add_coached_row(standing, *(const RvScore *)score);
}

static const char *add_row(RvStanding *standing, gconstpointer row)
{
    return rv_standing_add_row(standing, *(const RvPastRow *)row);
}

static gboolean add_coached(RvSupervision *supervision, const RvOutcome *outcome, GError **error)
{
    const RvTally *tally = &outcome->tally;
    gboolean is_done = outcome->status == RV_ROW_DONE;
    RvLessonRow lesson = { tally->began_ms, rv_system_ms(), outcome->row, outcome->last_row };
    rv_person_converse(FALSE);
    if (is_done && tally->was_corrected)
        g_array_append_val(supervision->lessons, lesson);
    return tally->score.proposed == 0 ||
           rv_trust_change(&supervision->trust,
                           is_done ? add_coached_row : rv_trust_add_predictions, &tally->score,
                           error);
}

static gboolean add_tested(RvSupervision *supervision, const RvOutcome *outcome, GError **error)
{
    rv_person_converse(FALSE);
    gboolean is_right =
        outcome->status == RV_ROW_DONE && !outcome->earlier && !outcome->tally.was_corrected;
    if (supervision->has_passed || supervision->is_one_step || !(is_right || outcome->is_rehearsed))
        return TRUE;
    supervision->has_passed = TRUE;
    return rv_library_note_tested(supervision->trust.store, supervision->trust.workflow->name,
                                  supervision->version, error);
}

static gboolean has_met_a_change(const RvOutcome *outcome)
{
    gboolean has_met = FALSE;
    for (guint i = 0; i < outcome->heals->len; i++) {
        RvHealKind kind = g_array_index(outcome->heals, RvHeal, i).kind;
        has_met |=
            kind == RV_HEAL_EQUIVALENT || (kind == RV_HEAL_LOOP && outcome->tally.is_robots_fault);
    }
    return has_met;
}

gboolean rv_supervision_add(RvSupervision *supervision, const RvOutcome *outcome, GError **error)
{
    const RvTally *tally = &outcome->tally;
    RvTrust *trust = &supervision->trust;
    if (supervision->is_draft)
        return add_tested(supervision, outcome, error);
    if (supervision->manner == RV_ASKS_EACH_STEP)
        return add_coached(supervision, outcome, error);
    gboolean is_done = outcome->status == RV_ROW_DONE && !outcome->earlier;
    gboolean is_trusted = trust->standing.state == RV_AUTO_CONFIRMED;
    /* Nobody has seen whether the rows of an override were right. */
    gboolean counts = supervision->manner == RV_ASKS_BEFORE_WRITES ||
                      (supervision->manner == RV_ALONE && is_trusted);
    if (!counts || !(is_done || tally->is_robots_fault || tally->was_refused))
        return TRUE;
    RvPastRow row = { tally->was_refused                        ? RV_WENT_WRONG
                      : is_trusted && has_met_a_change(outcome) ? RV_MET_A_CHANGE
                      : is_done                                 ? RV_WENT_WELL
                                                                : RV_WENT_BADLY,
                      (int)(outcome->duration_ms - tally->asked_ms) };
    if (!rv_trust_change(trust, add_row, &row, error))
        return FALSE;
    if (trust->standing.state == RV_AUTO_CONFIRMED)
        return TRUE;
    if (supervision->is_overridden)
        return rv_trust_log(trust->store, trust->workflow->name, "override", supervision->version,
                            "A run with --unattended went on after the fall.", error);
    supervision->manner = RV_ASKS_BEFORE_WRITES;
    supervision->must_stop = !supervision->can_ask;
    return TRUE;
}

gboolean rv_supervision_end(RvSupervision *supervision, const RvSheet *sheet, GError **error)
{
    RvTrust *trust = &supervision->trust;
    if (!supervision->tape)
        return TRUE;
    if (rv_tape_stop(g_steal_pointer(&supervision->tape)) && supervision->lessons->len > 0) {
        g_autoptr(RvRawSession) work =
            rv_lessons_load_work(trust->store, trust->workflow->name, error);
        if (!work || !rv_lessons_learn(trust, work, supervision->lessons, sheet, error))
            return FALSE;
    }
    return rv_lessons_drop_work(trust->store, trust->workflow->name, error);
}

void rv_supervision_clear(RvSupervision *supervision)
{
    if (supervision->tape) {
        rv_tape_stop(supervision->tape);
        rv_lessons_drop_work(supervision->trust.store, supervision->trust.workflow->name, NULL);
    }
    if (supervision->coach.text)
        g_string_free(supervision->coach.text, TRUE);
    g_clear_pointer(&supervision->lessons, g_array_unref);
}
