#include "workflow/whereabouts.h"

/* At 175% a screen has kept 0.76 or more; a like form, or another tab, reaches 0.6. */
static const double LEAST_SIMILARITY = 0.7;
/* An open menu sets a screen apart by 0.02 or more; another row's data moves it by about 0.01. */
static const double LEAST_MARGIN = 0.015;
/* Of a template's texts, and of its controls: a codec or a pop-up may take the others. */
static const double LEAST_OF_TEMPLATE = 0.5;

typedef struct {
    GPtrArray *embeddings; /* RvEmbedding */
    GPtrArray *nodes;      /* the RvNode of each */
} Prototypes;

static void clear_prototypes(Prototypes *prototypes)
{
    g_ptr_array_unref(prototypes->embeddings);
    g_ptr_array_unref(prototypes->nodes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Prototypes, clear_prototypes)

static RvEmbedding *compute_and_keep(RvStore *store, RvReader *reader, const char *picture_id,
                                     GError **error)
{
    g_autoptr(RvFrame) frame = rv_store_read_picture(store, picture_id, error);
    if (!frame)
        return NULL;
    g_autoptr(RvScreenState) state = rv_state_new(reader, frame);
    const RvEmbedding *fresh = rv_state_get_embedding(state);
    g_autoptr(json_t) document = rv_embedding_to_json(fresh);
    return rv_store_write_prototype(store, picture_id, document, error)
               ? rv_embedding_new(&fresh->space, fresh->values, fresh->layout_signature)
               : NULL;
}

static RvEmbedding *prototype_of(RvStore *store, RvReader *reader, const char *picture_id,
                                 GError **error)
{
    g_autoptr(json_t) document = rv_store_read_prototype(store, picture_id, error);
    if (!document)
        return NULL;
    g_autoptr(RvEmbedding) stored = rv_embedding_from_json(document);
    return stored && rv_space_equal(&stored->space, rv_screen_space())
               ? g_steal_pointer(&stored)
               : compute_and_keep(store, reader, picture_id, error);
}

static gboolean add_prototypes(RvStore *store, RvReader *reader, RvNode *node, Prototypes *all,
                               GError **error)
{
    for (char **picture_id = node->pictures; *picture_id; picture_id++) {
        g_autoptr(GError) trouble = NULL;
        RvEmbedding *prototype = prototype_of(store, reader, *picture_id, &trouble);
        if (prototype) {
            g_ptr_array_add(all->embeddings, prototype);
            g_ptr_array_add(all->nodes, node);
        } else if (!g_error_matches(trouble, RV_ERROR, RV_ERROR_NOT_FOUND)) { /* forgotten */
            g_propagate_error(error, g_steal_pointer(&trouble));
            return FALSE;
        }
    }
    return TRUE;
}

static GArray *nearest_of_each_node(const Prototypes *all, const RvEmbedding *seen, GError **error)
{
    g_autoptr(GArray) neighbours = rv_nearest(all->embeddings, seen, all->embeddings->len, error);
    if (!neighbours)
        return NULL;
    GArray *matches = g_array_new(FALSE, FALSE, sizeof(RvScreenMatch));
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < neighbours->len; i++) {
        RvNeighbour near = g_array_index(neighbours, RvNeighbour, i);
        const RvEmbedding *prototype = all->embeddings->pdata[near.index];
        RvScreenMatch match = { all->nodes->pdata[near.index], near.similarity,
                                rv_layout_distance(seen->layout_signature,
                                                   prototype->layout_signature) };
        if (g_hash_table_add(listed, all->nodes->pdata[near.index]))
            g_array_append_val(matches, match);
    }
    return matches;
}

static gboolean has_control(const GArray *elements, RvControl control)
{
    for (guint i = 0; i < elements->len; i++) {
        const RvElement *each = &g_array_index(elements, RvElement, i);
        if (each->role == control.role && rv_label_is_within(control.text, each->text))
            return TRUE;
    }
    return FALSE;
}

static gboolean fits_template(const RvNode *node, RvScreenState *state)
{
    guint found = 0;
    for (guint i = 0; i < node->controls->len; i++)
        found +=
            has_control(rv_state_get_elements(state), g_array_index(node->controls, RvControl, i));
    return found >= LEAST_OF_TEMPLATE * node->controls->len &&
           (!node->landmarks[0] || rv_labels_showing(state, node->landmarks) >= LEAST_OF_TEMPLATE);
}

GArray *rv_screens_rank(RvStore *store, const RvWorkflow *workflow, RvScreenState *state,
                        GError **error)
{
    g_auto(Prototypes) all = { g_ptr_array_new_with_free_func(g_free), g_ptr_array_new() };
    for (guint i = 0; i < workflow->nodes->len; i++)
        if (!add_prototypes(store, rv_state_get_reader(state), workflow->nodes->pdata[i], &all,
                            error))
            return NULL;
    if (all.embeddings->len == 0) {
        g_set_error(error, RV_ERROR, RV_ERROR_NOT_FOUND,
                    "No picture of the screens of \"%s\" is left: its demonstrations were "
                    "forgotten. Record it, then build it again.",
                    workflow->name);
        return NULL;
    }
    GArray *matches = nearest_of_each_node(&all, rv_state_get_embedding(state), error);
    for (guint i = 0; matches && i < matches->len; i++) {
        RvScreenMatch *match = &g_array_index(matches, RvScreenMatch, i);
        match->fits = match->similarity >= LEAST_SIMILARITY && fits_template(match->node, state);
    }
    return matches;
}

RvWhere rv_screens_decide(const GArray *matches, const char *expected_id, const RvNode **node)
{
    const RvScreenMatch *nearest = NULL;
    guint ties = 0;
    *node = NULL;
    for (guint i = 0; i < matches->len; i++) {
        const RvScreenMatch *match = &g_array_index(matches, RvScreenMatch, i);
        nearest = nearest || !match->fits ? nearest : match;
        if (!match->fits || nearest->similarity - match->similarity >= LEAST_MARGIN)
            continue;
        ties++;
        if (g_strcmp0(match->node->id, expected_id) == 0)
            *node = match->node;
    }
    if (ties == 1)
        *node = nearest->node;
    return *node ? RV_WHERE_KNOWN : ties > 0 ? RV_WHERE_AMBIGUOUS : RV_WHERE_UNKNOWN;
}
