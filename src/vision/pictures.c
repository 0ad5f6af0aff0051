#include "vision/pictures.h"

#include "vision/ground.h"
#include "vision/patch.h"

#include <math.h>

/* A sketch bears half of this step, and the closer look makes up the rest. */
static const double SCALE_STEP = 1.1487; /* five to a doubling */
enum {
    MOST_SAMPLES = 32 * 32, /* of a patch: every detail of a toolbar's icon */
    LEAST_SAMPLES = 4,      /* along its side */
    MOST_FAILURES = 50, /* closer looks that find nothing; the later ones are still less alike */
    MOST_FINDS = 300,   /* an icon on every line of several lists */
    MOST_MOVES = 12,
    OTHER_GROUND = 25, /* levels; a hover changes the ground by less */
};
/* In samples. */
static const double FIRST_MOVE = 0.8;
static const double LAST_MOVE = 0.2;
/* What the finer moves may still add to a correlation. */
static const double FINE_GAIN = 0.15;
/* A likeness that starting from another scale would not better. */
static const double SETTLED = 0.95;

/* One closer look. */
typedef struct {
    const RvFrame *frame, *picture;
    int width, height; /* in samples */
    gboolean on_other_ground;
} Look;

static gpointer draw_sketch(RvScreenState *state)
{
    return rv_sketch_new(rv_state_get_edges(state));
}

static const RvInsight SKETCH = { draw_sketch, (GDestroyNotify)rv_sketch_free };

static RvPatch *cut_seen(const Look *look, RvPose pose)
{
    return rv_patch_cut(look->frame, look->picture, pose, look->width, look->height);
}

static RvPatch *cut_wanted(const Look *look, const RvFrame *picture)
{
    RvPose whole = { rv_frame_width(picture) / 2.0, rv_frame_height(picture) / 2.0, 1 };
    return rv_patch_cut(picture, picture, whole, look->width, look->height);
}

static double correlation_at(const Look *look, const RvPatch *wanted, int sign, RvPose pose)
{
    g_autofree RvPatch *seen = cut_seen(look, pose);
    return sign * rv_patch_correlation(wanted, seen);
}

/* Takes whichever steps of `move` samples, along either axis or in size, improve the pose. */
static gboolean improve(const Look *look, const RvPatch *wanted, int sign, double move,
                        RvPose *pose)
{
    double pixels = move * pose->scale * rv_frame_width(look->picture) / look->width;
    double growth = 2 * move / MAX(look->width, look->height);
    double before = pose->likeness;
    for (int way = 0; way < 6; way++) {
        int side = way % 2 ? -1 : 1;
        RvPose next = { pose->x + (way / 2 == 0) * side * pixels,
                        pose->y + (way / 2 == 1) * side * pixels,
                        pose->scale * (1 + (way / 2 == 2) * side * growth) };
        next.likeness = correlation_at(look, wanted, sign, next);
        if (next.likeness > pose->likeness) {
            *pose = next;
            way |= 1; /* the other side is where it came from */
        }
    }
    return pose->likeness > before;
}

/* `sign` is -1 to look for the picture with light and dark swapped. */
static RvPose settle(const Look *look, const RvPatch *wanted, int sign, RvPose pose, double least)
{
    pose.likeness = correlation_at(look, wanted, sign, pose);
    double move = FIRST_MOVE;
    for (int n = 0; n < MOST_MOVES && move >= LAST_MOVE && pose.likeness > 0; n++) {
        if (improve(look, wanted, sign, move, &pose))
            continue;
        if (pose.likeness + FINE_GAIN < least)
            return pose;
        move /= 2;
    }
    g_autofree RvPatch *seen = cut_seen(look, pose);
    pose.likeness = pose.likeness > 0 ? rv_patch_likeness(wanted, seen, look->on_other_ground) : 0;
    return pose;
}

static RvBox box_of(const RvFrame *picture, RvPose pose)
{
    double width = rv_frame_width(picture) * pose.scale;
    double height = rv_frame_height(picture) * pose.scale;
    return (RvBox){ (int)lround(pose.x - width / 2), (int)lround(pose.y - height / 2),
                    (int)lround(width), (int)lround(height) };
}

static RvPose better(RvPose a, RvPose b)
{
    return b.likeness > a.likeness ? b : a;
}

static gboolean is_on_other_ground(const RvFrame *frame, const RvFrame *picture, RvPose pose)
{
    return rv_colour_distance(rv_ground_of(picture, rv_frame_bounds(picture)),
                              rv_ground_of(frame, box_of(picture, pose))) >= OTHER_GROUND;
}

static RvPose look_closer(const RvFrame *frame, const RvFrame *picture, RvPose pose, double least)
{
    int width = rv_frame_width(picture);
    int height = rv_frame_height(picture);
    double density = MIN(MIN(1, pose.scale), sqrt(MOST_SAMPLES / ((double)width * height)));
    Look look = { frame, picture, MAX(LEAST_SAMPLES, (int)lround(width * density)),
                  MAX(LEAST_SAMPLES, (int)lround(height * density)) };
    g_autofree RvPatch *wanted = cut_wanted(&look, picture);
    look.on_other_ground = is_on_other_ground(frame, picture, pose);
    RvPose best = settle(&look, wanted, 1, pose, least);
    if (!look.on_other_ground)
        return best;
    /* On another ground a symbol takes the text's new colour, while a drawing keeps its own. */
    best = better(best, settle(&look, wanted, -1, pose, least));
    RvColour to = rv_ground_of(frame, box_of(picture, pose));
    for (int has_holes = FALSE; has_holes <= TRUE; has_holes++) {
        g_autoptr(RvFrame) moved = rv_ground_replace(picture, to, has_holes);
        g_autofree RvPatch *drawing = cut_wanted(&look, moved);
        best = better(best, settle(&look, drawing, 1, pose, least));
    }
    return best;
}

static int best_first(gconstpointer a, gconstpointer b)
{
    double first = ((const RvPose *)a)->likeness;
    double second = ((const RvPose *)b)->likeness;
    return (first < second) - (first > second);
}

/* Whether one of `poses` has about the same centre, and at least that likeness. */
static gboolean is_among(const GArray *poses, const RvFrame *picture, RvPose pose, double least)
{
    RvBox box = box_of(picture, pose);
    for (guint i = 0; i < poses->len; i++) {
        RvPose other = g_array_index(poses, RvPose, i);
        if (4 * fabs(other.x - pose.x) < box.width && 4 * fabs(other.y - pose.y) < box.height &&
            other.likeness >= least)
            return TRUE;
    }
    return FALSE;
}

static GArray *search_sketch(RvScreenState *state, const RvFrame *picture, double least_scale,
                             double most_scale)
{
    g_autoptr(RvEdges) edges = rv_edges_new(picture);
    g_autoptr(RvSketch) wanted = rv_sketch_new(edges);
    GArray *poses = g_array_new(FALSE, FALSE, sizeof(RvPose));
    int steps = (int)lround(log(most_scale / least_scale) / log(SCALE_STEP));
    for (int step = 0; step <= steps; step++)
        rv_sketch_search(rv_state_get_insight(state, &SKETCH), wanted,
                         least_scale * pow(most_scale / least_scale, (double)step / MAX(1, steps)),
                         poses);
    g_array_sort(poses, best_first);
    return poses;
}

GArray *rv_picture_find(RvScreenState *state, const RvFrame *picture, double least_scale,
                        double most_scale, double least_likeness)
{
    g_autoptr(GArray) rough = search_sketch(state, picture, least_scale, most_scale);
    g_autoptr(GArray) alike = g_array_new(FALSE, FALSE, sizeof(RvPose));
    int failures = 0;
    for (guint i = 0; i < rough->len && failures < MOST_FAILURES && alike->len < MOST_FINDS; i++) {
        RvPose pose = g_array_index(rough, RvPose, i);
        if (is_among(alike, picture, pose, SETTLED))
            continue;
        pose = look_closer(rv_state_get_frame(state), picture, pose, least_likeness);
        if (pose.likeness >= least_likeness)
            g_array_append_val(alike, pose);
        else
            failures++;
    }

    g_array_sort(alike, best_first);
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(RvPose));
    GArray *sightings = g_array_new(FALSE, FALSE, sizeof(RvPictureSighting));
    for (guint i = 0; i < alike->len; i++) {
        RvPose pose = g_array_index(alike, RvPose, i);
        if (is_among(kept, picture, pose, 0))
            continue;
        g_array_append_val(kept, pose);
        RvPictureSighting sighting = { box_of(picture, pose), pose.scale, pose.likeness,
                                       is_on_other_ground(rv_state_get_frame(state), picture,
                                                          pose) };
        g_array_append_val(sightings, sighting);
    }
    return sightings;
}
