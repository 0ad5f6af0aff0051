#include "cli/film.h"

/* A form's text can still be read at this width, and the whole film takes some 12 MB. */
enum { WIDTH = 720, MOST_STILLS = 12 };

typedef struct {
    guint step;
    const char *id;
    RvBox box, screen;
    RvFrame *frame; /* whole for the latest, which its target's finding may yet replace */
} Still;

struct RvFilm {
    GArray *stills;
    int freezes;
};

static void clear_still(gpointer still)
{
    rv_frame_unref(((Still *)still)->frame);
}

RvFilm *rv_film_new(void)
{
    RvFilm *film = g_new0(RvFilm, 1);
    film->stills = g_array_new(FALSE, FALSE, sizeof(Still));
    g_array_set_clear_func(film->stills, clear_still);
    return film;
}

void rv_film_free(RvFilm *film)
{
    g_array_unref(film->stills);
    g_free(film);
}

void rv_film_add(RvFilm *film, const RvGlimpse *glimpse)
{
    GArray *stills = film->stills;
    Still *latest = stills->len > 0 ? &g_array_index(stills, Still, stills->len - 1) : NULL;
    if (latest && latest->step == glimpse->report.step) {
        g_array_set_size(stills, stills->len - 1);
    } else if (latest) {
        g_autoptr(RvFrame) whole = latest->frame;
        latest->frame = rv_frame_shrink(whole, WIDTH);
    }
    if (stills->len == MOST_STILLS)
        g_array_remove_index(stills, 0);
    Still still = { glimpse->report.step, glimpse->step->id, glimpse->box,
                    rv_frame_bounds(glimpse->frame), rv_frame_ref(glimpse->frame) };
    g_array_append_val(stills, still);
}

void rv_film_count_freeze(RvFilm *film)
{
    film->freezes++;
}

static json_t *keep_stills(const RvFilm *film, RvStore *store, GError **error)
{
    g_autoptr(json_t) kept = json_array();
    for (guint i = 0; i < film->stills->len; i++) {
        const Still *still = &g_array_index(film->stills, Still, i);
        g_autoptr(RvFrame) small = rv_frame_shrink(still->frame, WIDTH);
        g_autofree char *picture = rv_store_add_picture(store, NULL, small, error);
        if (!picture)
            return NULL;
        json_array_append_new(
            kept,
            json_pack("{si ss ss si si so*}", "step", (int)still->step, "id", still->id, "picture",
                      picture, "width", still->screen.width, "height", still->screen.height, "box",
                      rv_box_is_empty(still->box) ? NULL : rv_box_to_json(still->box)));
    }
    return g_steal_pointer(&kept);
}

gboolean rv_film_end_row(RvFilm *film, RvStore *store, const char *workflow,
                         const RvOutcome *outcome, GError **error)
{
    if (outcome->earlier || outcome->status == RV_ROW_SKIPPED)
        return TRUE;
    gboolean is_wanted = outcome->status != RV_ROW_DONE && outcome->picture_id;
    g_autoptr(json_t) stills = is_wanted ? keep_stills(film, store, error) : NULL;
    RvRowFacts facts = { outcome->status,
                         outcome->duration_ms - outcome->tally.asked_ms,
                         0,
                         film->freezes,
                         outcome->picture_id,
                         stills };
    /* Scrolling is ordinary work. */
    for (guint i = 0; i < outcome->heals->len; i++)
        facts.heals += g_array_index(outcome->heals, RvHeal, i).kind != RV_HEAL_SCROLLED;
    g_array_set_size(film->stills, 0);
    film->freezes = 0;
    return (stills || !is_wanted) && rv_store_add_outcome(store, workflow, &facts, error);
}
