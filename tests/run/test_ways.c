/* A link that is cut at each gesture of a row, with and without another way to the desktop. */
#include "run/batch.h"
#include "run/bill.h"
#include "run/office.h"
#include "screen/hybrid.h"
#include "support/clerk.h"
#include "support/suite.h"

#include <string.h>

#define ROWS HEADER ROW "|" NEXT_ROW

enum { SECOND = 1000, VIEWER_SHIFT = 300 };

static RvWorkflow *workflow;

/* As a far screen: while it is cut it shows black, and its input is lost. Each click brings
 * the pointer along. */
typedef struct {
    RvScreen screen;
    Office *office;
    int shift; /* of its desktop, to the right */
    int cut_at, cut_ms;
    gboolean is_early; /* the gesture of the cut is lost too */
    const char *lacks; /* a character; or NULL */
    int gestures;
    RvDesktopPoint pointer;
    gint64 back_ms;
    RvFrame *black; /* while it shows */
} Way;

static gboolean is_cut(const Way *way)
{
    return way->office->billing.now_ms < way->back_ms;
}

static RvGrab grab(RvScreen *screen, RvFrame **frame, GError **error)
{
    Way *way = (Way *)screen;
    if (is_cut(way) && way->black)
        return RV_GRAB_UNCHANGED;
    if (is_cut(way)) {
        gsize size = (gsize)BILLING_WIDTH * BILLING_HEIGHT * RV_PIXEL_BYTES;
        g_autoptr(GBytes) pixels = g_bytes_new_take(g_malloc0(size), size);
        way->black = rv_frame_new(pixels, BILLING_WIDTH, BILLING_HEIGHT, (RvDesktopPoint){ 0 });
        *frame = rv_frame_ref(way->black);
        return RV_GRAB_NEW;
    }
    Mishaps *mishaps = &way->office->mishaps;
    way->office->has_drawn &= !way->black && mishaps->origin.x == way->shift;
    g_clear_pointer(&way->black, rv_frame_unref);
    mishaps->origin.x = way->shift;
    return rv_screen_grab(&way->office->screen, frame, error);
}

/* The office's screen, or NULL for a gesture that is lost. */
static RvScreen *pass(RvScreen *screen)
{
    Way *way = (Way *)screen;
    gboolean is_lost = is_cut(way);
    if (++way->gestures == way->cut_at) {
        way->back_ms = way->office->billing.now_ms + way->cut_ms;
        is_lost = way->is_early;
    }
    way->office->mishaps.origin.x = way->shift;
    return is_lost ? NULL : &way->office->screen;
}

static gboolean claim(RvScreen *screen, GError **error)
{
    return rv_screen_claim(&((Way *)screen)->office->screen, error);
}

static RvTurn get_turn(RvScreen *screen)
{
    return ((Way *)screen)->office->turn;
}

static gboolean prepare(RvScreen *screen, const char *text, GError **error)
{
    return rv_screen_prepare(&((Way *)screen)->office->screen, text, error);
}

static gboolean move(RvScreen *screen, RvDesktopPoint to, GError **error)
{
    ((Way *)screen)->pointer = to;
    return !(screen = pass(screen)) || rv_screen_move(screen, to, error);
}

static gboolean click(RvScreen *screen, RvButton button, int times, guint modifiers, GError **error)
{
    RvDesktopPoint at = ((Way *)screen)->pointer;
    return !(screen = pass(screen)) || (rv_screen_move(screen, at, error) &&
                                        rv_screen_click(screen, button, times, modifiers, error));
}

static gboolean scroll(RvScreen *screen, int notches_x, int notches_y, GError **error)
{
    return !(screen = pass(screen)) || rv_screen_scroll(screen, notches_x, notches_y, error);
}

static gboolean type(RvScreen *screen, const char *text, GError **error)
{
    const char *lacks = ((Way *)screen)->lacks;
    if (!lacks || !strstr(text, lacks))
        return !(screen = pass(screen)) || rv_screen_type(screen, text, error);
    g_set_error_literal(error, RV_ERROR, RV_ERROR_BAD_INPUT, "No such key.");
    return FALSE;
}

static gboolean chord(RvScreen *screen, const char *text, GError **error)
{
    return !(screen = pass(screen)) || rv_screen_chord(screen, text, error);
}

static void close_way(RvScreen *screen)
{
    g_clear_pointer(&((Way *)screen)->black, rv_frame_unref);
}

static const RvScreenOps WAY = { .grab = grab,
                                 .claim = claim,
                                 .get_turn = get_turn,
                                 .prepare = prepare,
                                 .move = move,
                                 .click = click,
                                 .scroll = scroll,
                                 .type = type,
                                 .chord = chord,
                                 .destroy = close_way };

static RvScreen *open_way(int way, gpointer ways, GError **error G_GNUC_UNUSED)
{
    return &((Way *)ways)[way].screen;
}

static Office *open_office(void)
{
    if (!workflow)
        workflow = teach_bill();
    return office_new((Habits){ .lights_up = TRUE }, (Mishaps){ 0 });
}

/* Returns its two ways, as the run left them. */
static Way *enter(Office *office, Way first, const char *rows, gboolean has_viewer)
{
    first.screen.ops = &WAY;
    first.office = office;
    Way *ways = g_memdup2((Way[]){ first, { { &WAY }, office, VIEWER_SHIFT } }, 2 * sizeof first);
    g_autoptr(RvScreen) screen =
        has_viewer ? rv_hybrid_open(open_way, ways, (GDestroyNotify)close_way, &office->clock, NULL)
                   : &ways->screen;
    office->way = screen;
    g_autoptr(RvSheet) sheet = sheet_of(rows);
    g_autoptr(RvBatch) batch = rv_batch_new(workflow, sheet, NULL);
    g_assert_true(office_run(office, batch, NULL));
    return ways;
}

typedef struct {
    const char *path;
    int cut_ms;
    gboolean has_viewer, uses_viewer;
    int skipped; /* turns, after each that is tried */
} Case;

static const Case cases[] = {
    { "/cut/is-waited-out", 15 * SECOND },
    { "/hybrid/waits-for-a-short-cut", 4 * SECOND, TRUE, .skipped = 6 },
    { "/hybrid/takes-the-viewer", FOR_EVER, TRUE, TRUE },
};

static void check_case(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(Office) calm = open_office();
    g_autofree Way *whole = enter(calm, (Way){ 0 }, HEADER "0048218;79,1;Relance", FALSE);
    int doubts = 0;
    for (int turn = 2; turn <= 2 * whole->gestures + 1; turn += 1 + c->skipped) {
        g_autoptr(Office) office = open_office();
        Way first = { .cut_at = turn / 2, .cut_ms = c->cut_ms, .is_early = turn % 2 };
        g_autofree Way *ways = enter(office, first, ROWS, c->has_viewer);
        g_autofree char *saved = office_saved(office);
        g_test_message("Turn %d: %s", turn, office->statuses->str);
        gboolean is_in_doubt = g_str_equal(office->statuses->str, "uncertain done");
        doubts += is_in_doubt;
        g_assert_true(is_in_doubt || g_str_equal(office->statuses->str, "done done"));
        g_assert_cmpstr(saved, ==,
                        is_in_doubt && first.is_early ? NEXT_SAVED : SAVED "|" NEXT_SAVED);
        g_assert_cmpint(ways[1].gestures > 0, ==, c->uses_viewer);
    }
    /* Only the click that saves: before it, and after it if its effect was never seen. */
    g_assert_cmpint(doubts, <=, 1 + c->uses_viewer);
}

static void test_agent_is_taken_again(void)
{
    g_autoptr(Office) office = open_office();
    Way first = { .cut_at = 3, .cut_ms = 11 * SECOND };
    g_autofree Way *ways = enter(office, first, ROWS, TRUE);
    g_assert_cmpstr(office->statuses->str, ==, "done done");
    g_assert_cmpint(ways[1].gestures, >, 0);
    g_assert_cmpint(office->mishaps.origin.x, ==, 0);
}

static void test_missing_key_fails_only_its_row(void)
{
    g_autoptr(Office) office = open_office();
    g_free(enter(office, (Way){ .lacks = "R" }, ROWS, FALSE));
    g_assert_cmpstr(office->statuses->str, ==, "failed done");
    assert_saved(office, NEXT_SAVED);
    g_assert_nonnull(strstr(office->reasons->str, "No such key."));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(cases, check_case);
    g_test_add_func("/hybrid/takes-the-agent-again", test_agent_is_taken_again);
    g_test_add_func("/keys/a-missing-one-fails-only-its-row", test_missing_key_fails_only_its_row);
    int status = run_suite();
    g_clear_pointer(&workflow, rv_workflow_free);
    return status;
}
