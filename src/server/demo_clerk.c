/* demo_clerk.c: enters a payment in Eqonomize, at a person's pace, for a visitor who would rather
 * watch. The robot learns from it as from anybody, and is told nothing of this script. */
#include "server/demo.h"

enum {
    PATIENCE_MS = 30000,
    LOOK_EVERY_MS = 100,
    STILL_MS = 500,
    AIM_MS = 250,
    KEY_MS = 70,
    CARET_WIDTH = 3, /* pixels */
};

/* It waits for `label`, clicks at an offset from it, types a column, and presses a key; each only
 * if it has one. */
typedef struct {
    const char *label;
    gboolean clicks;
    int right, down;
    const char *column, *chord;
} Move;

#define MENU "Aide"

static const Move script[] = {
    { MENU, TRUE, 58, 30 },
    { "Vers le compte", .column = "{facture}", .chord = "Tab" },
    { .column = "{montant}" },
    { "Vers le compte", TRUE, 280 },
    { "{régie}", TRUE },
    { .column = "{patient}" },
    { "Commentaires", TRUE, 280, 20, "{commentaire}" },
    { "OK", TRUE },
    { .chord = "ctrl+s" },
};

typedef struct {
    RvScreens *screens;
    RvReader *reader;
    RvValues *row;
} Clerk;

static void rest(int ms)
{
    g_usleep((gulong)ms * G_TIME_SPAN_MILLISECOND);
}

static RvFrame *await_stillness(const Clerk *clerk, GError **error)
{
    RvFrame *frame = rv_screens_look(clerk->screens, 0, NULL, error);
    for (int still = 0, waited = 0; frame && still < STILL_MS && waited < PATIENCE_MS;
         waited += LOOK_EVERY_MS) {
        rest(LOOK_EVERY_MS);
        g_autoptr(RvFrame) former = frame;
        frame = rv_screens_look(clerk->screens, 0, NULL, error);
        still = frame && rv_frame_difference(former, frame).width <= CARET_WIDTH
                    ? still + LOOK_EVERY_MS
                    : 0;
    }
    return frame;
}

/* A list's line is also in the main window, behind it and further left: the rightmost is taken. */
static gboolean await_label(const Clerk *clerk, const char *pattern, RvFramePoint *point,
                            GError **error)
{
    g_autofree char *label = rv_pattern_fill(pattern, clerk->row);
    gint64 deadline = g_get_monotonic_time() + PATIENCE_MS * G_TIME_SPAN_MILLISECOND;
    for (*point = (RvFramePoint){ -1 }; point->x < 0;) {
        if (g_get_monotonic_time() > deadline)
            return rv_refuse(error, RV_ERROR_CONFLICT,
                             "The clerk does not see \"%s\". Close any form, and try again.",
                             label);
        g_autoptr(RvFrame) frame = await_stillness(clerk, error);
        if (!frame)
            return FALSE;
        g_autoptr(RvScreenState) state = rv_state_new(clerk->reader, frame);
        g_autoptr(GArray) sightings = rv_label_find(state, label);
        for (guint i = 0; i < sightings->len; i++) {
            RvFramePoint centre = rv_box_centre(g_array_index(sightings, RvLabelSighting, i).box);
            *point = centre.x > point->x ? centre : *point;
        }
    }
    return TRUE;
}

static gboolean send(const Clerk *clerk, RvInput input, int rest_ms, GError **error)
{
    gboolean is_sent = rv_screens_send(clerk->screens, 0, &input, error);
    rest(rest_ms);
    return is_sent;
}

static gboolean send_and_look(const Clerk *clerk, RvInput input, GError **error)
{
    g_autoptr(RvFrame) frame = send(clerk, input, 0, error) ? await_stillness(clerk, error) : NULL;
    return frame != NULL;
}

static gboolean type(const Clerk *clerk, const char *pattern, GError **error)
{
    g_autofree char *text = rv_pattern_fill(pattern, clerk->row);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        g_autofree char *letter = g_utf8_substring(at, 0, 1);
        if (!send(clerk, (RvInput){ RV_INPUT_TYPE, .text = letter }, KEY_MS, error))
            return FALSE;
    }
    g_autoptr(RvFrame) frame = await_stillness(clerk, error);
    return frame != NULL;
}

static gboolean make(const Clerk *clerk, const Move *move, GError **error)
{
    RvFramePoint label = { 0 };
    if (move->label && !await_label(clerk, move->label, &label, error))
        return FALSE;
    RvFramePoint at = { label.x + move->right, label.y + move->down };
    return (!move->clicks || (send(clerk, (RvInput){ RV_INPUT_MOVE, at }, AIM_MS, error) &&
                              send_and_look(clerk, (RvInput){ RV_INPUT_CLICK, at }, error))) &&
           (!move->column || type(clerk, move->column, error)) &&
           (!move->chord ||
            send_and_look(clerk, (RvInput){ RV_INPUT_KEY, .text = move->chord }, error));
}

static gboolean play(RvScreens *screens, const Move *moves, gsize count, RvValues *row,
                     GError **error)
{
    g_autoptr(RvReader) reader = rv_library_open_reader(error);
    for (gsize i = 0; reader && i < count; i++)
        if (!make(&(Clerk){ screens, reader, row }, &moves[i], error))
            return FALSE;
    return reader != NULL;
}

gboolean rv_clerk_await_application(RvScreens *screens, GError **error)
{
    return play(screens, &(Move){ MENU }, 1, NULL, error);
}

gboolean rv_clerk_enter(RvScreens *screens, const RvSheet *sheet, guint row, GError **error)
{
    g_autoptr(RvValues) values = rv_values_new();
    for (int i = 0; sheet->columns[i]; i++)
        g_hash_table_insert(values, g_strdup(sheet->columns[i]),
                            g_strdup(((const RvRow *)sheet->rows->pdata[row])->cells[i]));
    return play(screens, script, G_N_ELEMENTS(script), values, error);
}
