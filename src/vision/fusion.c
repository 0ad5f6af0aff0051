#include "vision/fusion.h"

#include "vision/context.h"
#include "vision/parts.h"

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

const RvSpace *rv_built_in_space(void)
{
    static const RvSpace space = {
        "built-in", 1, RV_IMAGE_VALUES + RV_TEXT_VALUES + RV_TITLE_VALUES + RV_LAYOUT_VALUES
    };
    return &space;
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

static gpointer fuse(RvScreenState *state)
{
    g_autofree float *values = g_new0(float, rv_built_in_space()->size);
    RvBox scene = find_scene(state);
    for (RvPart part = 0; part < RV_PART_COUNT; part++) {
        RvPartPlace place = rv_part_place(part);
        parts[part].fill(state, scene, values + place.start);
        scale_to_weight(values + place.start, place);
    }
    return rv_embedding_new(rv_built_in_space(), values, rv_layout_signature(state, scene));
}

const RvEmbedding *rv_state_get_embedding(RvScreenState *state)
{
    static const RvInsight embedding = { fuse, g_free };
    return rv_state_get_insight(state, &embedding);
}

const RvSpace *rv_image_space(void)
{
    static const RvSpace space = { "built-in-image", 1, RV_IMAGE_VALUES };
    return &space;
}

RvEmbedding *rv_state_embed_image(RvScreenState *state)
{
    float values[RV_IMAGE_VALUES] = { 0 };
    rv_part_image(state, rv_frame_bounds(rv_state_get_frame(state)), values);
    scale_to_weight(values, (RvPartPlace){ 0, RV_IMAGE_VALUES, 1 });
    return rv_embedding_new(rv_image_space(), values, 0);
}
