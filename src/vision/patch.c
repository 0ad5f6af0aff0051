#include "vision/patch.h"

#include <math.h>

/* In samples: the reach of the softening. */
static const double SOFTNESS = 1.7;
/* In samples: a badge or a letter is at least this wide. */
enum { SPOT = 5 };
/* Disagreement in the worst spot. Scaling and compression leave up to the first; guessing an icon's
 * rim on another ground, about the second; another badge gives 0.3 or more. */
static const double BLUR = 0.12;
static const double GUESSED_RIM = 0.17;
static const double SPOT_COST = 1;
/* 256 colours tint a grey by up to this much. */
static const float GREY = 24;
/* The cosine of the angle between two hues that have different names. */
static const float SAME_HUE = 0.5F;
/* Another hue is another icon; a colour that comes or goes may be the theme's doing. */
static const double OTHER_HUE_COST = 1.5;
static const double LOST_HUE_COST = 0.1;

static RvShade shade_of(RvFour bgr)
{
    float brightness = 0.114F * bgr[0] + 0.587F * bgr[1] + 0.299F * bgr[2];
    return (RvShade){ brightness, 0.564F * (bgr[0] - brightness), 0.713F * (bgr[2] - brightness) };
}

/* The pixels behind each sample along one axis, and their weights. */
typedef struct {
    int taps;
    int *pixels;
    float *weights;
} Filter;

static Filter filter_for(double centre, double length, int samples, int limit)
{
    double step = length / samples;
    double reach = SOFTNESS * MAX(1, step);
    Filter filter = { (int)(2 * reach) + 1 };
    filter.pixels = g_new0(int, (gsize)samples *filter.taps);
    filter.weights = g_new0(float, (gsize)samples *filter.taps);
    for (int i = 0; i < samples; i++) {
        double middle = centre - length / 2 + (i + 0.5) * step - 0.5;
        int first = (int)ceil(middle - reach);
        float *weights = &filter.weights[(gsize)i * filter.taps];
        float sum = 0;
        for (int n = 0; n < filter.taps; n++) {
            filter.pixels[i * filter.taps + n] = CLAMP(first + n, 0, limit - 1);
            weights[n] = (float)MAX(0, reach - fabs(first + n - middle));
            sum += weights[n];
        }
        for (int n = 0; n < filter.taps; n++)
            weights[n] /= sum;
    }
    return filter;
}

static void clear_filter(Filter *filter)
{
    g_free(filter->pixels);
    g_free(filter->weights);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Filter, clear_filter)

RvPatch *rv_patch_cut(const RvFrame *frame, const RvFrame *picture, RvPose pose, int width,
                      int height)
{
    g_auto(Filter) across =
        filter_for(pose.x, rv_frame_width(picture) * pose.scale, width, rv_frame_width(frame));
    g_auto(Filter) down =
        filter_for(pose.y, rv_frame_height(picture) * pose.scale, height, rv_frame_height(frame));
    int top = down.pixels[0];
    int rows = down.pixels[height * down.taps - 1] - top + 1;
    g_autofree RvFour *narrowed = g_new(RvFour, (gsize)rows * width);
    for (int y = 0; y < rows; y++)
        rv_sums_resample(narrowed + (gsize)y * width, rv_frame_get_row(frame, top + y),
                         across.pixels, across.weights, across.taps, width);
    RvPatch *patch = g_malloc0(sizeof *patch + sizeof(RvShade) * width * height);
    patch->width = width;
    patch->height = height;
    for (int n = 0; n < height * down.taps; n++)
        rv_sums_add_floats((float *)&patch->shades[(gsize)(n / down.taps) * width],
                           (const float *)&narrowed[(gsize)(down.pixels[n] - top) * width],
                           down.weights[n], width * sizeof(RvFour) / sizeof(float));
    for (int i = 0; i < width * height; i++)
        patch->shades[i] = shade_of(patch->shades[i]);
    return patch;
}

static RvShade ground_of(const RvPatch *patch)
{
    const RvShade *last_row = &patch->shades[(gsize)(patch->height - 1) * patch->width];
    int last = patch->width - 1;
    return (patch->shades[0] + patch->shades[last] + last_row[0] + last_row[last]) / 4;
}

typedef struct {
    double a, b, both; /* sums of squares, and of products */
} Moments;

static Moments slopes_in(const RvPatch *a, const RvPatch *b, RvBox box)
{
    Moments sums = { 0 };
    int row = a->width;
    for (int y = box.y; y + 1 < rv_box_bottom(box); y++) {
        for (int at = y * row + box.x; at + 1 < y * row + rv_box_right(box); at++) {
            const RvShade *p = &a->shades[at];
            const RvShade *q = &b->shades[at];
            float p_falling = p[row + 1][0] - p[0][0];
            float p_rising = p[1][0] - p[row][0];
            float q_falling = q[row + 1][0] - q[0][0];
            float q_rising = q[1][0] - q[row][0];
            sums.a += p_falling * p_falling + p_rising * p_rising;
            sums.b += q_falling * q_falling + q_rising * q_rising;
            sums.both += p_falling * q_falling + p_rising * q_rising;
        }
    }
    return sums;
}

/* In a tight toolbar the neighbours reach into the outermost samples. */
static RvBox inside_of(const RvPatch *patch)
{
    return rv_box_grow((RvBox){ 0, 0, patch->width, patch->height }, -(patch->width > 2 * SPOT),
                       -(patch->height > 2 * SPOT));
}

double rv_patch_correlation(const RvPatch *a, const RvPatch *b)
{
    Moments sums = slopes_in(a, b, inside_of(a));
    return sums.a > 1 && sums.b > 1 ? sums.both / sqrt(sums.a * sums.b) : 0;
}

/* From 0 to about 1: the disagreement in the worst spot, against what the spot holds and what an
 * average one does, so that noise on bare ground counts for little. */
static double worst_spot(const RvPatch *a, const RvPatch *b)
{
    RvBox all = inside_of(a);
    Moments whole = slopes_in(a, b, all);
    double usual = (double)(SPOT - 1) * (SPOT - 1) / ((all.width - 1) * (all.height - 1));
    double worst = 0;
    for (int y = 0; y + SPOT <= MAX(SPOT, a->height); y++) {
        for (int x = 0; x + SPOT <= MAX(SPOT, a->width); x++) {
            Moments spot = slopes_in(a, b, rv_box_intersect(all, (RvBox){ x, y, SPOT, SPOT }));
            double held = spot.a / whole.a + spot.b / whole.b;
            double shared = 2 * spot.both / copysign(sqrt(whole.a * whole.b), whole.both);
            worst = MAX(worst, (held - shared) / (held + 2 * usual));
        }
    }
    return worst;
}

/* Hues are taken from each patch's own `origin`. */
static double hue_cost(const RvPatch *a, RvShade a_origin, const RvPatch *b, RvShade b_origin)
{
    int count = a->width * a->height;
    double cost = 0;
    double coloured = (double)count * GREY / 8; /* so that a few tinted samples cost little */
    for (int i = 0; i < count; i++) {
        RvShade p = a->shades[i] - a_origin;
        RvShade q = b->shades[i] - b_origin;
        float p_depth = sqrtf(p[1] * p[1] + p[2] * p[2]);
        float q_depth = sqrtf(q[1] * q[1] + q[2] * q[2]);
        float deeper = MAX(p_depth, q_depth);
        if (deeper <= GREY)
            continue;
        coloured += deeper;
        if (4 * MIN(p_depth, q_depth) < deeper)
            cost += LOST_HUE_COST * deeper;
        else if (MIN(p_depth, q_depth) > GREY &&
                 p[1] * q[1] + p[2] * q[2] < SAME_HUE * p_depth * q_depth)
            cost += OTHER_HUE_COST * deeper;
    }
    return cost / coloured;
}

double rv_patch_likeness(const RvPatch *a, const RvPatch *b, gboolean on_other_ground)
{
    double correlation = fabs(rv_patch_correlation(a, b));
    if (correlation == 0)
        return 0;
    /* A painted area keeps its own colour on a highlight; a thin stroke takes on the ground's. */
    double hues = MIN(hue_cost(a, (RvShade){ 0 }, b, (RvShade){ 0 }),
                      hue_cost(a, ground_of(a), b, ground_of(b)));
    double excess = MAX(0, worst_spot(a, b) - (on_other_ground ? GUESSED_RIM : BLUR));
    return MAX(0, correlation - SPOT_COST * excess - hues);
}
