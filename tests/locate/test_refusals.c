/* A warning that was there before is no refusal, even if it could not be read then. */
#include "locate/locate.h"
#include "support/suite.h"

#define WARNING "Erreur : dossier incomplet"

typedef struct {
    const char *path, *before;
    gboolean is_refusal;
} Case;

static const Case cases[] = {
    { "/same-warning", WARNING, FALSE },
    { "/blank-line", "", TRUE },
    { "/other-words", "Fiche ouverte, en attente", TRUE },
    { "/same-start", "Dossier : dossier enregistré", TRUE },
};

static GArray *read_nothing(RvOcr *ocr G_GNUC_UNUSED, const RvGreyImage *line G_GNUC_UNUSED,
                            RvLanguage language G_GNUC_UNUSED)
{
    return rv_words_new();
}

static void keep(RvOcr *ocr G_GNUC_UNUSED)
{
}

static RvScreenState *see_status(RvReader *reader, const char *status)
{
    Painter painter = painter_begin(&LIGHT, 380, 100);
    paint_label(&painter, 10, 10, "Identité du patient");
    paint_label(&painter, 10, 60, status);
    g_autoptr(RvFrame) frame = painter_end(&painter);
    return rv_state_new(reader, frame);
}

static void check_case(gconstpointer data)
{
    const Case *c = data;
    RvOcr blind = { read_nothing, keep, 1 };
    g_autoptr(RvReader) reader = rv_reader_new(&blind);
    g_autoptr(RvScreenState) before = see_status(reader, c->before);
    g_autoptr(RvScreenState) now = see_status(shared_reader(), WARNING);
    g_autoptr(RvValues) values = rv_values_new();
    g_assert_cmpint(rv_refusal_has_come(before, before, now, values), ==, c->is_refusal);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(cases, check_case);
    return run_suite();
}
