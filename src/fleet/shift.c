/* shift.c: a worker's claims, and the heartbeat that renews them from a thread of its own. */
#include "fleet/ticker.h"

#include <time.h>

enum {
    BEATS_A_LEASE = 4, /* so that two may be lost */
    IDLE_MS = 1000,
    HUNG_MS = 10 * 60 * 1000, /* with no look at its orders; far above any one wait of a run */
};

struct RvShift {
    RvStore *store;
    const RvShiftTerms *terms;
    RvAssignment assignment;
    RvClaimEnd end;
    char *stop_reason; /* of the row, if it was not started or was let down */
    json_t *shunned;   /* a workflow's id, to until when: this screen may still serve the others */
    RvTicker *heart, *keeper;
    RvStore *hearts_store,
        *keepers_store; /* each is a thread, and a slow duty must delay no beat */
    GMutex lock;        /* of the following, and of changes to the claim */
    gint64 holds_until_ms, stirred_ms;
    json_t *facts;
};

/* It goes on while the machine sleeps, as the database's clock does. */
static gint64 now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_BOOTTIME, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static gint64 lease_ms(const RvShift *shift)
{
    return (gint64)shift->terms->claimant.lease_seconds * 1000;
}

static void beat(gpointer data)
{
    RvShift *shift = data;
    const RvClaimant *claimant = &shift->terms->claimant;
    const RvClaim *held = &shift->assignment.claim;
    g_mutex_lock(&shift->lock);
    g_auto(RvClaim) claim = { claimant, g_strdup(held->id), .lease = held->lease };
    g_autoptr(json_t) facts = json_deep_copy(shift->facts);
    gboolean is_hung = claim.id && now_ms() - shift->stirred_ms > HUNG_MS;
    g_mutex_unlock(&shift->lock);
    if (is_hung)
        return;

    gint64 asked_ms = now_ms();
    g_autoptr(GError) trouble = NULL;
    gboolean is_renewed = claim.id && rv_store_renew_claim(shift->hearts_store, &claim, &trouble);
    g_mutex_lock(&shift->lock);
    if (claim.id && g_strcmp0(claim.id, held->id) == 0 && claim.lease == held->lease &&
        (is_renewed || trouble->code == RV_ERROR_CONFLICT))
        shift->holds_until_ms = is_renewed ? asked_ms + lease_ms(shift) : 0;
    g_mutex_unlock(&shift->lock);
    rv_store_note_worker(shift->hearts_store, claimant->worker, facts, claimant->lease_seconds,
                         NULL);
}

/* `reason` may be NULL. */
static void tell(RvShift *shift, const char *state, const char *reason)
{
    const RvClaimant *claimant = &shift->terms->claimant;
    g_autoptr(json_t) facts =
        json_pack("{ss ss* ss* ss so*}", "state", state, "reason", reason, "workflow",
                  shift->assignment.claim.workflow, "host", g_get_host_name(), "workflows",
                  claimant->workflows ? rv_json_from_texts(claimant->workflows) : NULL);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shift->lock);
    if (json_equal(facts, shift->facts))
        return;
    rv_log("worker",
           json_pack("{ss ss ss*}", "worker", claimant->worker, "state", state, "reason", reason));
    json_decref(shift->facts);
    shift->facts = g_steal_pointer(&facts);
    rv_ticker_nudge(shift->heart);
}

RvShift *rv_shift_open(RvStore *store, const RvShiftTerms *terms, GError **error)
{
    for (const char *const *name = terms->claimant.workflows; name && *name; name++) {
        g_autoptr(json_t) deployed = rv_store_read_version(store, *name, NULL, error);
        if (!deployed)
            return NULL;
    }
    g_autoptr(RvStore) hearts_store = rv_store_open_default(error);
    RvStore *keepers_store = hearts_store ? rv_store_open_default(error) : NULL;
    if (!keepers_store)
        return NULL;
    RvShift *shift = g_new0(RvShift, 1);
    *shift = (RvShift){ store,
                        terms,
                        { .claim = { &terms->claimant } },
                        .shunned = json_object(),
                        .hearts_store = g_steal_pointer(&hearts_store),
                        .keepers_store = keepers_store,
                        .facts = json_object() };
    g_mutex_init(&shift->lock);
    shift->heart = rv_ticker_start(beat, shift, (int)(lease_ms(shift) / BEATS_A_LEASE));
    shift->keeper = rv_keeper_start(keepers_store);
    tell(shift, "idle", NULL);
    return shift;
}

void rv_shift_close(RvShift *shift)
{
    rv_ticker_stop(shift->keeper);
    rv_store_close(shift->keepers_store);
    rv_ticker_stop(shift->heart);
    rv_store_note_worker(shift->hearts_store, shift->terms->claimant.worker, shift->facts, 0, NULL);
    rv_store_close(shift->hearts_store);
    g_mutex_clear(&shift->lock);
    json_decref(shift->facts);
    json_decref(shift->shunned);
    g_free(shift);
}

gboolean rv_shift_has_lapsed(RvShift *shift)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shift->lock);
    shift->stirred_ms = now_ms();
    return shift->assignment.claim.id && now_ms() >= shift->holds_until_ms;
}

static char *list_shunned(RvShift *shift)
{
    GString *ids = g_string_new(NULL);
    const char *id = NULL;
    json_t *until_ms = NULL;
    json_object_foreach(shift->shunned, id, until_ms)
        if (now_ms() < json_integer_value(until_ms))
            g_string_append_printf(ids, "%s ", id);
    return g_string_free(ids, FALSE);
}

static gboolean claim(RvShift *shift, GError **error)
{
    gint64 asked_ms = now_ms();
    g_autofree char *shunned = list_shunned(shift);
    RvClaimant claimant = shift->terms->claimant;
    claimant.shunned = shunned;
    RvClaim taken;
    rv_store_claim(shift->store, &claimant, &taken, error);
    taken.claimant = &shift->terms->claimant;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shift->lock);
    shift->assignment.claim = taken;
    shift->holds_until_ms = asked_ms + lease_ms(shift);
    shift->stirred_ms = asked_ms;
    shift->end = RV_CLAIM_NOT_STARTED;
    return taken.id != NULL;
}

/* If the database stays out of reach, the lease lapses, and the ledger still tells the truth. */
static void end_claim(RvShift *shift)
{
    RvClaim *held = &shift->assignment.claim;
    if (!held->id)
        return;
    g_autoptr(GError) trouble = NULL;
    const char *state = NULL;
    while (!(state = rv_store_end_claim(shift->store, held, shift->end, &trouble)) &&
           trouble->code == RV_ERROR_UNREACHABLE && !rv_shift_has_lapsed(shift)) {
        g_clear_error(&trouble);
        g_usleep(IDLE_MS * G_TIME_SPAN_MILLISECOND);
    }
    rv_log("row", json_pack("{ss ss si ss* ss*}", "workflow", held->workflow, "batch",
                            held->batch_id, "row", held->number, "status", state, "problem",
                            trouble ? trouble->message : NULL));
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shift->lock);
    rv_claim_clear(held);
}

static void clear_row(RvAssignment *assignment)
{
    g_clear_pointer(&assignment->batch, rv_batch_free);
    g_clear_pointer(&assignment->sheet, rv_sheet_free);
    assignment->identity = NULL;
}

static void copy_texts(const json_t *texts, GStrv copies)
{
    for (gsize i = 0; i < json_array_size(texts); i++)
        copies[i] = g_strdup(json_string_value(json_array_get(texts, i)));
}

static gboolean unpack_row(RvAssignment *assignment, GError **error)
{
    const json_t *contents = assignment->claim.contents;
    const json_t *columns = json_object_get(contents, "columns");
    const json_t *lines = json_object_get(contents, "lines");
    clear_row(assignment);
    assignment->sheet = rv_sheet_new(json_array_size(columns));
    copy_texts(columns, assignment->sheet->columns);
    for (gsize i = 0; i < json_array_size(lines); i++)
        copy_texts(
            json_array_get(lines, i),
            rv_sheet_append_row(assignment->sheet, json_array_size(columns), (int)i + 1)->cells);
    assignment->identity = rv_json_text(contents, "identity");
    return (assignment->batch = rv_batch_new(assignment->workflow, assignment->sheet, error)) !=
           NULL;
}

static gboolean is_unattended(const RvClaim *held)
{
    return json_is_true(json_object_get(held->terms, "unattended"));
}

static gboolean prepare(RvShift *shift, GError **error)
{
    RvAssignment *assignment = &shift->assignment;
    assignment->version = RV_DEPLOYED;
    assignment->is_unattended = is_unattended(&assignment->claim);
    assignment->workflow = rv_library_load_linked(shift->store, assignment->claim.workflow,
                                                  &assignment->version, error);
    return assignment->workflow &&
           rv_library_fetch_secrets(shift->store, assignment->workflow, error) &&
           rv_terms_check_trust(assignment->claim.terms, shift->store, assignment->workflow,
                                error) &&
           unpack_row(assignment, error);
}

const RvAssignment *rv_shift_begin(RvShift *shift)
{
    g_autoptr(GError) trouble = NULL;
    if (!claim(shift, &trouble)) {
        g_autofree char *shunned = list_shunned(shift);
        if (trouble || !*shunned)
            tell(shift, trouble ? "troubled" : "idle", trouble ? trouble->message : NULL);
        if (trouble)
            g_usleep(IDLE_MS * G_TIME_SPAN_MILLISECOND);
        else
            rv_store_await_rows(shift->store, IDLE_MS);
        return NULL;
    }
    tell(shift, "working", NULL);
    if (prepare(shift, &trouble))
        return &shift->assignment;
    /* No other worker would fare better. */
    gboolean is_the_batchs = trouble->code != RV_ERROR_STORE &&
                             trouble->code != RV_ERROR_UNREACHABLE &&
                             rv_store_order_batch(shift->store, shift->assignment.claim.batch_id,
                                                  RV_BATCH_PAUSE, trouble->message, NULL);
    rv_shift_end(shift, is_the_batchs ? NULL : trouble);
    return NULL;
}

void rv_shift_sit_out(RvShift *shift)
{
    /* Its last trouble may be why. */
    g_autofree char *reason = g_strdup(rv_json_text(shift->facts, "reason"));
    tell(shift, "paused", reason);
    g_usleep(IDLE_MS * G_TIME_SPAN_MILLISECOND);
}

void rv_shift_note(RvShift *shift, const RvOutcome *outcome)
{
    gboolean is_let_down = outcome->tally.is_robots_fault || outcome->is_interrupted;
    shift->end = outcome->earlier                    ? RV_CLAIM_LEFT_OUT
                 : outcome->status == RV_ROW_SKIPPED ? RV_CLAIM_NOT_STARTED
                 : is_let_down                       ? RV_CLAIM_LET_DOWN
                                                     : RV_CLAIM_REFUSED;
    g_clear_pointer(&shift->stop_reason, g_free);
    /* The reason of a row that was started may quote it, and this one is kept in clear. */
    if (shift->end == RV_CLAIM_NOT_STARTED)
        shift->stop_reason = g_utf8_make_valid(outcome->reason, -1);
    else if (is_let_down && outcome->status != RV_ROW_DONE)
        shift->stop_reason = g_strdup("Its last row stopped, for a cause that was not the row's.");
}

gboolean rv_shift_go_on(RvShift *shift)
{
    RvAssignment *assignment = &shift->assignment;
    gint64 deployments = assignment->claim.deployments;
    g_autofree char *workflow = g_strdup(assignment->claim.workflow);
    end_claim(shift);
    g_clear_pointer(&shift->stop_reason, g_free);
    return claim(shift, NULL) && g_str_equal(workflow, assignment->claim.workflow) &&
           deployments == assignment->claim.deployments &&
           assignment->is_unattended == is_unattended(&assignment->claim) &&
           unpack_row(assignment, NULL);
}

void rv_shift_end(RvShift *shift, const GError *trouble)
{
    g_autofree char *stop_reason = g_steal_pointer(&shift->stop_reason);
    const char *reason = trouble ? trouble->message : stop_reason;
    if (reason && shift->assignment.claim.id)
        json_object_set_new(shift->shunned, shift->assignment.claim.workflow_id,
                            json_integer(now_ms() + (gint64)shift->terms->rest_seconds * 1000));
    end_claim(shift);
    clear_row(&shift->assignment);
    g_clear_pointer(&shift->assignment.workflow, rv_workflow_free);
    if (reason)
        tell(shift, "troubled", reason);
}
