/* screens.c: groups what the demonstrations showed between steps into the graph's nodes.
 *
 * Design: each visit to a screen is first a node of its own. DBSCAN then clusters all their
 * pictures. As it chains through look-alikes, and so can melt a whole application into one cluster,
 * two visits are one node only if they also have the same labels. */
#include "learn/clusters.h"
#include "learn/pupil.h"

/* A screen keeps 0.86 or more of its similarity, whatever its data; another form reaches 0.6. */
static const double NEIGHBOURS = 0.8;

enum {
    SAME_SCREEN = 2, /* labels that one screen may gain or lose: a hint, a status */
    DENSE = 2,       /* pictures: a screen was seen twice */
    MOST_LANDMARKS = 12,
    MOST_PICTURES = 6, /* each is read whole when its prototype is first needed */
};

struct RvAtlas {
    RvPupil *pupil;
    GPtrArray *labels;     /* GStrv, for each node: all its stable labels */
    GPtrArray *embeddings; /* RvEmbedding, of each picture of each visit */
    GArray *firsts;        /* guint, for each node: its first embedding */
    RvNode *current;
};

static guint count_missing(GStrv labels, GStrv from)
{
    guint missing = 0;
    for (char **label = labels; *label; label++)
        missing += !g_strv_contains((const char *const *)from, *label);
    return missing;
}

/* Takes `labels` over. They come from the top down, so the first new one is usually a title. */
static RvNode *add_node(RvAtlas *atlas, GStrv labels)
{
    gboolean is_start = atlas->labels->len == 0;
    g_ptr_array_add(atlas->labels, labels);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (guint n = 0, kept = 0; labels[n] && kept < MOST_LANDMARKS; n++) {
        if (is_start || !rv_pupil_shows_at_home(atlas->pupil, labels[n])) {
            g_strv_builder_add(builder, labels[n]);
            kept++;
        }
    }
    GStrv landmarks = g_strv_builder_end(builder);
    const char *name = landmarks[0] ? landmarks[0] : labels[0];
    RvNode *node = rv_workflow_add_node(atlas->pupil->workflow, name ? name : "Untitled");
    rv_texts_replace(&node->landmarks, landmarks);
    return node;
}

static RvNode *add_visit(RvAtlas *atlas, RvScreenState **states, guint count)
{
    g_array_append_val(atlas->firsts, atlas->embeddings->len);
    for (guint i = 0; i < count; i++) {
        const RvEmbedding *seen = rv_state_get_embedding(states[i]);
        g_ptr_array_add(atlas->embeddings,
                        rv_embedding_new(&seen->space, seen->values, seen->layout_signature));
    }
    GStrv labels = rv_learn_labels(atlas->pupil, states, count);
    for (char **label = labels; *label; label++)
        g_ptr_array_add(atlas->pupil->furniture, g_strdup(*label));
    return add_node(atlas, labels);
}

static void add_picture(RvNode *node, const char *picture_id)
{
    if (g_strv_length(node->pictures) < MOST_PICTURES &&
        !g_strv_contains((const char *const *)node->pictures, picture_id))
        rv_texts_append(&node->pictures, g_strdup(picture_id));
}

static void remove_picture(RvNode *node, const char *picture_id)
{
    for (guint i = g_strv_length(node->pictures); i-- > 0;)
        if (g_str_equal(node->pictures[i], picture_id))
            rv_texts_remove(node->pictures, i);
}

/* A screen as each demonstration found it, and as one left it, with its fields filled. */
static void add_pictures(RvAtlas *atlas, const GArray *showings, const RvStep *step, RvNode *next)
{
    for (guint i = 0; i < showings->len; i++) {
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
    *atlas = (RvAtlas){ pupil, g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev),
                        g_ptr_array_new_with_free_func(g_free),
                        g_array_new(FALSE, FALSE, sizeof(guint)) };
    atlas->current = add_visit(atlas, (RvScreenState **)pupil->home->pdata, pupil->count);
    for (guint d = 0; d < pupil->count; d++)
        add_picture(atlas->current,
                    g_array_index(pupil->demonstrations[d].gestures, RvGesture, 0).calm);
    return atlas;
}

void rv_atlas_free(RvAtlas *atlas)
{
    g_ptr_array_unref(atlas->labels);
    g_ptr_array_unref(atlas->embeddings);
    g_array_unref(atlas->firsts);
    g_free(atlas);
}

static RvNode *visit(RvAtlas *atlas, const GArray *showings, gboolean is_after)
{
    g_autofree RvScreenState **states = g_new0(RvScreenState *, showings->len);
    for (guint i = 0; i < showings->len; i++) {
        const RvShowing *showing = &g_array_index(showings, RvShowing, i);
        states[i] = is_after ? showing->after : showing->calm;
    }
    return add_visit(atlas, states, showings->len);
}

void rv_atlas_place(RvAtlas *atlas, const GArray *showings, RvStep *step)
{
    if (step->guard.occasion == RV_IF_SHOWN) {
        /* What lies behind it was seen too seldom to tell its labels from the row's data. */
        RvNode *node = atlas->current = visit(atlas, showings, FALSE);
        g_strfreev(node->landmarks);
        g_free(node->name);
        node->landmarks = g_strdupv(step->guard.screen);
        node->name = g_strdup(node->landmarks[0]);
    }
    step->from = g_strdup(atlas->current->id);
    if (step->effect.appears[0] || step->effect.vanishes[0]) {
        RvNode *next = visit(atlas, showings, TRUE);
        add_pictures(atlas, showings, step, next);
        atlas->current = next;
    }
    step->to = g_strdup(atlas->current->id);
}

static void rename_node(char **id, const RvNode *old, const RvNode *new)
{
    if (g_str_equal(*id, old->id)) {
        g_free(*id);
        *id = g_strdup(new->id);
    }
}

static void absorb(const RvWorkflow *workflow, RvNode *node, const RvNode *other)
{
    for (char **picture_id = other->pictures; *picture_id; picture_id++)
        add_picture(node, *picture_id);
    for (guint i = 0; i < workflow->steps->len; i++) {
        rename_node(&rv_workflow_get_step(workflow, i)->from, other, node);
        rename_node(&rv_workflow_get_step(workflow, i)->to, other, node);
    }
}

static gboolean are_one_screen(const RvAtlas *atlas, const guint *clusters, guint a, guint b)
{
    return clusters[g_array_index(atlas->firsts, guint, a)] ==
               clusters[g_array_index(atlas->firsts, guint, b)] &&
           count_missing(atlas->labels->pdata[a], atlas->labels->pdata[b]) <= SAME_SCREEN &&
           count_missing(atlas->labels->pdata[b], atlas->labels->pdata[a]) <= SAME_SCREEN;
}

/* Menus and toolbars are the same on every screen of an application; cells are data. */
static gboolean tells_a_screen(RvRole role)
{
    return role == RV_ROLE_BUTTON || role == RV_ROLE_TEXT_FIELD || role == RV_ROLE_DROP_DOWN ||
           role == RV_ROLE_CHECKBOX || role == RV_ROLE_RADIO_BUTTON || role == RV_ROLE_HEADER;
}

static void add_controls(RvPupil *pupil, RvNode *node)
{
    if (!node->pictures[0])
        return;
    const GArray *elements = rv_state_get_elements(rv_pupil_see(pupil, node->pictures[0]));
    for (char **label = node->landmarks; *label; label++) {
        for (guint i = 0; i < elements->len; i++) {
            const RvElement *each = &g_array_index(elements, RvElement, i);
            if (tells_a_screen(each->role) && rv_label_is_within(*label, each->text)) {
                RvControl control = { each->role, g_strdup(*label) };
                g_array_append_val(node->controls, control);
                break;
            }
        }
    }
    rv_pupil_turn_page(pupil);
}

void rv_atlas_merge(RvAtlas *atlas)
{
    g_autofree guint *clusters = rv_clusters_find(atlas->embeddings, NEIGHBOURS, DENSE);
    RvWorkflow *workflow = atlas->pupil->workflow;
    for (guint later = 1; later < workflow->nodes->len;) {
        guint earlier = 0;
        while (earlier < later && !are_one_screen(atlas, clusters, earlier, later))
            earlier++;
        if (earlier == later) {
            later++;
            continue;
        }
        absorb(workflow, workflow->nodes->pdata[earlier], workflow->nodes->pdata[later]);
        g_ptr_array_remove_index(workflow->nodes, later);
        g_ptr_array_remove_index(atlas->labels, later);
        g_array_remove_index(atlas->firsts, later);
    }
    for (guint i = 0; i < workflow->nodes->len; i++)
        add_controls(atlas->pupil, workflow->nodes->pdata[i]);
}
