#include "screen/screen.h"

#include "screen/far/far.h"
#include "screen/hybrid.h"
#include "screen/region.h"
#include "screen/spec.h"
#include "screen/x11/x11.h"

/* An agent dials again within that, after `rpav serve` has started. */
enum { AWAY_PATIENCE_MS = 6000 };

static RvScreen *open_way(const char *text, gboolean is_persons, int patience_ms, GError **error)
{
    g_auto(RvSpec) spec = { 0 };
    if (!rv_spec_parse(text, &spec, error))
        return NULL;
    RvScreen *screen = NULL;
    if (spec.far.name) {
        screen = rv_far_screen_open(spec.far, is_persons, patience_ms, error);
        spec.far = (RvFarAddress){ 0 };
    } else {
        screen = rv_x11_screen_open(spec.display ? spec.display : g_getenv("DISPLAY"),
                                    rv_system_clock(), error);
        if (screen && is_persons)
            rv_x11_screen_waive_lease(screen);
    }
    return screen && !rv_box_is_empty(spec.region) ? rv_region_new(screen, spec.region) : screen;
}

static RvScreen *open_robots_way(int way, gpointer ways, GError **error)
{
    return open_way(((GStrv)ways)[way], FALSE, 0, error);
}

static RvScreen *open_persons_way(int way, gpointer ways, GError **error)
{
    return open_way(((GStrv)ways)[way], TRUE, 0, error);
}

static GStrv split_ways(const char *spec, GError **error)
{
    g_auto(GStrv) ways = g_strsplit(spec ? spec : "x11", "|", -1);
    if (!ways[0] || g_strv_length(ways) > 2) {
        g_set_error_literal(error, RV_ERROR, RV_ERROR_USAGE,
                            "--screen takes one way to a desktop, or two with | between them.");
        return NULL;
    }
    for (char **way = ways; *way; way++) {
        g_auto(RvSpec) parsed = { 0 };
        if (!rv_spec_parse(*way, &parsed, error))
            return NULL;
    }
    return g_steal_pointer(&ways);
}

gboolean rv_screen_check_spec(const char *spec, GError **error)
{
    g_auto(GStrv) ways = split_ways(spec, error);
    return ways != NULL;
}

static RvScreen *open_screen(const char *spec, gboolean is_persons, GError **error)
{
    g_auto(GStrv) ways = split_ways(spec, error);
    if (!ways || !ways[1])
        return ways ? open_way(ways[0], is_persons, is_persons ? 0 : AWAY_PATIENCE_MS, error)
                    : NULL;
    return rv_hybrid_open(is_persons ? open_persons_way : open_robots_way, g_steal_pointer(&ways),
                          (GDestroyNotify)g_strfreev, rv_system_clock(), error);
}

RvScreen *rv_screen_open(const char *spec, GError **error)
{
    return open_screen(spec, FALSE, error);
}

RvScreen *rv_screen_open_for_person(const char *spec, GError **error)
{
    return open_screen(spec, TRUE, error);
}
