/* screens.c: groups what the demonstrations showed between steps into the graph's nodes. */
#include "learn/pupil.h"

enum {
    SAME_SCREEN = 2, /* labels that one screen may gain or lose: a hint, a status */
    MOST_LANDMARKS = 12,
    MOST_PICTURES = 6, /* each is read whole when its prototype is first needed */
};

struct RvAtlas {
    RvPupil *pupil;
    GPtrArray *labels; /* GStrv, for each node: all its stable labels */

    RvNode *current;
};

static guint count_missing(GStrv labels, GStrv from)
{
    guint missing = 0;
    for (char **label = labels; *label; label++)
        missing += !g_strv_contains((const char *const *)from, *label);
    return missing;
}

static gboolean shows_at_home(const RvPupil *pupil, const char *label)
{
    for (guint i = 0; i < pupil->home->len; i++)
        if (rv_label_shows(g_ptr_array_index(pupil->home, i), label))
            return TRUE;
    return FALSE;
}

/* Takes `labels` over. They come from the top down, so the first new one is usually a title. */
static RvNode *add_node(RvAtlas *atlas, GStrv labels)
{
    gboolean is_start = atlas->labels->len == 0;
    g_ptr_array_add(atlas->labels, labels);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (guint n = 0, kept = 0; labels[n] && kept < MOST_LANDMARKS; n++) {
        if (is_start || !shows_at_home(atlas->pupil, labels[n])) {
            g_strv_builder_add(builder, labels[n]);
            kept++;
        }
    }
    GStrv landmarks = g_strv_builder_end(builder);
    const char *name = landmarks[0] ? landmarks[0] : labels[0];
    RvNode *node = rv_workflow_add_node(atlas->pupil->workflow, name ? name : "Untitled");
    g_strfreev(node->landmarks);
    node->landmarks = landmarks;
    return node;
}

static RvNode *node_for(RvAtlas *atlas, RvScreenState **states, guint count)
{
    g_auto(GStrv) labels = rv_learn_labels(atlas->pupil, states, count);
    for (guint i = 0; i < atlas->labels->len; i++) {
        GStrv known = g_ptr_array_index(atlas->labels, i);
        if (count_missing(labels, known) <= SAME_SCREEN &&
            count_missing(known, labels) <= SAME_SCREEN)
            return g_ptr_array_index(atlas->pupil->workflow->nodes, i);
    }
    return add_node(atlas, g_steal_pointer(&labels));
}

static void add_picture(RvNode *node, const char *picture_id)
{
    guint count = g_strv_length(node->pictures);
    if (count == MOST_PICTURES || g_strv_contains((const char *const *)node->pictures, picture_id))
        return;
    node->pictures = g_renew(char *, node->pictures, count + 2);
    node->pictures[count] = g_strdup(picture_id);
    node->pictures[count + 1] = NULL;
}

static void remove_picture(RvNode *node, const char *picture_id)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **id = node->pictures; *id; id++)
        if (!g_str_equal(*id, picture_id))
            g_strv_builder_add(builder, *id);
    g_strfreev(node->pictures);
    node->pictures = g_strv_builder_end(builder);
}

/* A screen as each demonstration found it, and as one left it, with its fields filled. */
static void add_pictures(RvAtlas *atlas, const GArray *showings, const RvStep *step, RvNode *next)
{
    for (guint i = 0; next != atlas->current && i < showings->len; i++) {
        const RvShowing *showing = &g_array_index(showings, RvShowing, i);
        const RvGesture *gesture = showing->gesture;
        if (rv_labels_showing(showing->calm, step->effect.appears) == 1) /* the tab was open */
            remove_picture(atlas->current, gesture->calm);
        else if (i == 0)
            add_picture(atlas->current,
                        showing->calm == showing->before ? gesture->before : gesture->calm);
        gboolean came_late = showing->after == rv_pupil_see(atlas->pupil, gesture->late);
        add_picture(next, came_late ? gesture->late : gesture->after);
    }
}

RvAtlas *rv_atlas_new(RvPupil *pupil)
{
    RvAtlas *atlas = g_new(RvAtlas, 1);
    *atlas = (RvAtlas){ pupil, g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev) };
    atlas->current = node_for(atlas, (RvScreenState **)pupil->home->pdata, pupil->count);
    for (guint d = 0; d < pupil->count; d++)
        add_picture(atlas->current,
                    g_array_index(pupil->demonstrations[d].gestures, RvGesture, 0).calm);
    return atlas;
}

void rv_atlas_free(RvAtlas *atlas)
{
    g_ptr_array_unref(atlas->labels);

    g_free(atlas);
}

void rv_atlas_place(RvAtlas *atlas, const GArray *showings, RvStep *step)
{
    step->from = g_strdup(atlas->current->id);
    if (step->effect.appears[0] || step->effect.vanishes[0]) {
        g_autofree RvScreenState **afters = g_new(RvScreenState *, showings->len);
        for (guint i = 0; i < showings->len; i++)
            afters[i] = g_array_index(showings, RvShowing, i).after;
        RvNode *next = node_for(atlas, afters, showings->len);
        add_pictures(atlas, showings, step, next);
        atlas->current = next;
    }
    step->to = g_strdup(atlas->current->id);
}
