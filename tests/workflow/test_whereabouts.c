#include "support/screens.h"
#include "support/suite.h"
#include "workflow/whereabouts.h"

/* A workflow that knows the list and the invoice, each from a demonstration of its own. */
enum { KNOWN = 2 };

typedef struct {
    char *folder;
    RvStore *store;
    RvWorkflow *workflow;
    char *recordings[KNOWN];
} Fixture;

static void set_up(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    char *folder = g_dir_make_tmp("rpav-XXXXXX", NULL);
    *f = (Fixture){ folder, rv_store_open(folder, NULL), rv_workflow_new("w") };
    for (Screen screen = 0; screen < (Screen)KNOWN; screen++) {
        f->recordings[screen] = rv_store_add_recording(f->store, "w", NULL);
        g_autoptr(RvFrame) frame = draw_screen(screen, (Setting){ &LIGHT, 1, 40, 40 });
        RvNode *node = rv_workflow_add_node(f->workflow, "screen");
        node->pictures = g_renew(char *, node->pictures, 2);
        node->pictures[0] = rv_store_add_picture(f->store, f->recordings[screen], frame, NULL);
        node->pictures[1] = NULL;
    }
}

static void tear_down(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    for (int i = 0; i < KNOWN; i++)
        g_free(f->recordings[i]);
    rv_workflow_free(f->workflow);
    rv_store_close(f->store);
    rv_remove_folder(f->folder);
    g_free(f->folder);
}

static RvNode *node_of(const Fixture *f, Screen screen)
{
    return f->workflow->nodes->pdata[screen];
}

static GArray *rank(Fixture *f, Screen shown, GError **error)
{
    g_autoptr(RvFrame) frame = draw_screen(shown, (Setting){ &DARK, 1.25, 200, 120, 5 });
    g_autoptr(RvScreenState) state = rv_state_new(shared_reader(), frame);
    return rv_screens_rank(f->store, f->workflow, state, error);
}

static void assert_where(Fixture *f, Screen shown, RvWhere wanted)
{
    g_autoptr(GArray) matches = rank(f, shown, NULL);
    const RvNode *node = NULL;
    g_assert_cmpint(rv_screens_decide(matches, NULL, &node), ==, wanted);
    g_assert_true(node == (wanted == RV_WHERE_KNOWN ? node_of(f, shown) : NULL));
}

static void knows_its_screens_and_no_other(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    for (Screen shown = 0; shown < SCREEN_COUNT; shown++)
        assert_where(f, shown, shown < (Screen)KNOWN ? RV_WHERE_KNOWN : RV_WHERE_UNKNOWN);
}

static RvNode *add_twin(Fixture *f, Screen screen)
{
    RvNode *twin = rv_workflow_add_node(f->workflow, "twin");
    g_strfreev(twin->pictures);
    twin->pictures = g_strdupv(node_of(f, screen)->pictures);
    return twin;
}

static void only_order_chooses_between_twins(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    const RvNode *twin = add_twin(f, SCREEN_LIST);
    g_autoptr(GArray) matches = rank(f, SCREEN_LIST, NULL);
    const RvNode *node = NULL;
    g_assert_cmpint(rv_screens_decide(matches, NULL, &node), ==, RV_WHERE_AMBIGUOUS);
    g_assert_cmpint(rv_screens_decide(matches, node_of(f, SCREEN_INVOICE)->id, &node), ==,
                    RV_WHERE_AMBIGUOUS);
    g_assert_cmpint(rv_screens_decide(matches, twin->id, &node), ==, RV_WHERE_KNOWN);
    g_assert_true(node == twin);
}

/* The twin lacks a text, or has a list where the invoice has a field. */
static void template_tells_twins_apart(Fixture *f, gconstpointer missing_text)
{
    RvNode *twin = add_twin(f, SCREEN_INVOICE);
    RvControl field = { RV_ROLE_TEXT_FIELD, g_strdup("Montant") };
    RvControl other = { missing_text ? field.role : RV_ROLE_DROP_DOWN, g_strdup("Montant") };
    g_array_append_val(node_of(f, SCREEN_INVOICE)->controls, field);
    g_array_append_val(twin->controls, other);
    g_strfreev(twin->landmarks);
    twin->landmarks = g_strdupv((char *[]){ (char *)missing_text, NULL });
    assert_where(f, SCREEN_INVOICE, RV_WHERE_KNOWN);
}

/* The invoice is given the list's prototype: that shows for as long as the stored one is used. */
static void computes_again_only_for_another_space(Fixture *f, gconstpointer member)
{
    const char *invoice = node_of(f, SCREEN_INVOICE)->pictures[0];
    assert_where(f, SCREEN_LIST, RV_WHERE_KNOWN);
    g_autoptr(json_t) own = rv_store_read_prototype(f->store, invoice, NULL);
    g_autoptr(json_t) planted =
        rv_store_read_prototype(f->store, node_of(f, SCREEN_LIST)->pictures[0], NULL);
    g_assert_true(rv_store_write_prototype(f->store, invoice, planted, NULL));
    assert_where(f, SCREEN_LIST, RV_WHERE_AMBIGUOUS);

    json_object_set_new(planted, member,
                        g_str_equal(member, "space") ? json_string("other") : json_integer(0));
    g_assert_true(rv_store_write_prototype(f->store, invoice, planted, NULL));
    assert_where(f, SCREEN_INVOICE, RV_WHERE_KNOWN);
    g_autoptr(json_t) stored = rv_store_read_prototype(f->store, invoice, NULL);
    g_assert_true(json_equal(stored, own));
}

static void forgets_with_the_demonstration(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    assert_where(f, SCREEN_LIST, RV_WHERE_KNOWN);
    g_assert_true(rv_store_remove_recording(f->store, f->recordings[SCREEN_LIST], NULL));
    assert_where(f, SCREEN_LIST, RV_WHERE_UNKNOWN);
    assert_where(f, SCREEN_INVOICE, RV_WHERE_KNOWN);
    g_assert_true(rv_store_remove_recording(f->store, f->recordings[SCREEN_INVOICE], NULL));
    g_autoptr(GError) error = NULL;
    g_assert_null(rank(f, SCREEN_LIST, &error));
    g_assert_error(error, RV_ERROR, RV_ERROR_NOT_FOUND);
}

static const struct {
    const char *path;
    void (*check)(Fixture *f, gconstpointer data);
    const char *data;
} cases[] = {
    { "/where/own-screens-only", knows_its_screens_and_no_other },
    { "/where/twins", only_order_chooses_between_twins },
    { "/where/template/text", template_tells_twins_apart, "Remboursement" },
    { "/where/template/control", template_tells_twins_apart },
    { "/where/another-space", computes_again_only_for_another_space, "space" },
    { "/where/another-version", computes_again_only_for_another_space, "version" },
    { "/where/forgotten", forgets_with_the_demonstration },
};

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        g_test_add(cases[i].path, Fixture, cases[i].data, set_up, cases[i].check, tear_down);
    return run_suite();
}
