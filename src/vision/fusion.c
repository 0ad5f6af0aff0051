#include "vision/fusion.h"

#include "vision/parts.h"
#include "vision/windows.h"

#include <math.h>

static const struct {
    guint size;
    double weight;
    void (*fill)(RvScreenState *state, RvBox scene, float *values);
} parts[RV_PART_COUNT] = {
    [RV_PART_IMAGE] = { RV_IMAGE_VALUES, 0.35, rv_part_image },
    [RV_PART_TEXT] = { RV_TEXT_VALUES, 0.30, rv_part_text },
    [RV_PART_TITLE] = { RV_TITLE_VALUES, 0.20, rv_part_title },
    [RV_PART_LAYOUT] = { RV_LAYOUT_VALUES, 0.15, rv_part_layout },
};

G_STATIC_ASSERT((int)RV_CLIP_VALUES == RV_IMAGE_VALUES);

enum {
    VERSION = 1,
    SCREEN_VALUES = RV_IMAGE_VALUES + RV_TEXT_VALUES + RV_TITLE_VALUES + RV_LAYOUT_VALUES,
};

static RvSpace space_of(const RvLocal *clip, const char *suffix, guint size)
{
    RvSpace space = { .version = VERSION, .size = size };
    g_snprintf(space.name, sizeof space.name, "%s%.12s%s", clip ? "clip-" : "built-in",
               clip ? rv_local_get_checksum(clip) : "", suffix);
    return space;
}

static gint allows_clip;

void rv_screen_space_allow_clip(void)
{
    g_atomic_int_set(&allows_clip, TRUE);
}

typedef struct {
    RvLocal *clip; /* or NULL */
    RvSpace space;
} Choice;

static const Choice *choose_space(void)
{
    static Choice choice;
    static gsize is_chosen;
    if (g_once_init_enter(&is_chosen)) {
        choice.clip =
            g_atomic_int_get(&allows_clip) ? rv_local_open_if_usable(RV_LOCAL_CLIP) : NULL;
        choice.space = space_of(choice.clip, "", SCREEN_VALUES);
        g_once_init_leave(&is_chosen, TRUE);
    }
    return &choice;
}

const RvSpace *rv_screen_space(void)
{
    return &choose_space()->space;
}

RvPartPlace rv_part_place(RvPart part)
{
    RvPartPlace place = { 0, parts[part].size, parts[part].weight };
    for (RvPart earlier = 0; earlier < part; earlier++)
        place.start += parts[earlier].size;
    return place;
}

/* The front window, so that neither its place nor the wallpaper counts; else all that shows. */
static RvBox find_scene(RvScreenState *state)
{
    const RvWindow *front = rv_state_get_front_window(state);
    RvBox frame = rv_frame_bounds(rv_state_get_frame(state));
    if (front)
        return rv_box_intersect(front->box, frame);
    RvBox scene = { 0 };
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++)
        scene = rv_box_union(scene, mark->box);
    return rv_box_is_empty(scene) ? frame : scene;
}

static void scale_to_weight(float *values, RvPartPlace place)
{
    double squares = 0;
    for (guint i = 0; i < place.size; i++)
        squares += (double)values[i] * values[i];
    for (guint i = 0; i < place.size; i++)
        values[i] = (float)(squares > 0 ? values[i] * sqrt(place.weight / squares)
                                        : sqrt(place.weight / place.size));
}

/* The model, if it has filled `values`. If it fails, the vector is of the built-in space, which is
 * never taken for its own. */
static const RvLocal *fill_by_clip(RvScreenState *state, RvBox scene, float *values)
{
    RvLocal *clip = choose_space()->clip;
    g_autoptr(RvFrame) picture = clip ? rv_frame_crop(rv_state_get_frame(state), scene) : NULL;
    g_autoptr(GError) trouble = NULL;
    if (!clip || rv_clip_embed(clip, picture, values, &trouble))
        return clip;
    rv_local_warn(RV_LOCAL_CLIP, trouble);
    return NULL;
}

static gpointer fuse(RvScreenState *state)
{
    g_autofree float *values = g_new0(float, SCREEN_VALUES);
    RvBox scene = find_scene(state);
    const RvLocal *clip = fill_by_clip(state, scene, values + rv_part_place(RV_PART_IMAGE).start);
    for (RvPart part = 0; part < RV_PART_COUNT; part++) {
        RvPartPlace place = rv_part_place(part);
        if (part != RV_PART_IMAGE || !clip)
            parts[part].fill(state, scene, values + place.start);
        scale_to_weight(values + place.start, place);
    }
    RvSpace space = space_of(clip, "", SCREEN_VALUES);
    return rv_embedding_new(&space, values, rv_layout_signature(state, scene));
}

const RvEmbedding *rv_state_get_embedding(RvScreenState *state)
{
    static const RvInsight embedding = { fuse, g_free };
    return rv_state_get_insight(state, &embedding);
}

RvSpace rv_image_space(const RvLocal *clip)
{
    return space_of(clip, "-image", RV_IMAGE_VALUES);
}

RvEmbedding *rv_embed_image(RvLocal *clip, RvFrame *picture, GError **error)
{
    float values[RV_IMAGE_VALUES] = { 0 };
    g_autoptr(RvScreenState) state = rv_state_new(NULL, picture);
    if (!clip)
        rv_part_image(state, rv_frame_bounds(picture), values);
    else if (!rv_clip_embed(clip, picture, values, error))
        return NULL;
    scale_to_weight(values, (RvPartPlace){ 0, RV_IMAGE_VALUES, 1 });
    RvSpace space = rv_image_space(clip);
    return rv_embedding_new(&space, values, 0);
}
