/* terms.c: how a batch is to be run. */
#include "fleet/calendar.h"
#include "fleet/fleet.h"

enum { LONGEST_TERMS = 2000 }; /* bytes */

GTimeZone *rv_terms_open_zone(const json_t *terms, GError **error)
{
    const char *name = rv_json_text(terms, "zone");
    /* GLib would also take a file's path, or a rule such as "UTC+1", which means UTC-1. */
    g_autofree char *path = g_build_filename("/usr/share/zoneinfo", name, NULL);
    GTimeZone *zone = name && g_regex_match_simple("\\A[A-Z][\\w+/-]*\\z", name, 0, 0) &&
                              g_file_test(path, G_FILE_TEST_IS_REGULAR)
                          ? g_time_zone_new_identifier(name)
                          : NULL;
    if (!zone)
        g_set_error_literal(
            error, RV_ERROR, RV_ERROR_BAD_INPUT,
            "Give a time zone by its name, such as Europe/Paris or Indian/Reunion.");
    return zone;
}

gboolean rv_terms_find_window(const json_t *terms, gint64 now, RvWindowOfTime *window,
                              GError **error)
{
    const char *hours = rv_json_text(terms, "hours");
    g_autoptr(GTimeZone) zone = hours ? rv_terms_open_zone(terms, error) : NULL;
    return (zone || !hours) && rv_hours_find_window(hours, zone, now, window, error);
}

gboolean rv_terms_check_trust(const json_t *terms, RvStore *store, const RvWorkflow *workflow,
                              GError **error)
{
    RvTrust trust;
    return json_is_true(json_object_get(terms, "unattended")) ||
           (rv_trust_peek(&trust, store, workflow, error) && rv_trust_check_alone(&trust, error));
}

static json_t *unless_blank(const char *text)
{
    g_autofree char *line = text ? rv_text_in_one_line(text) : NULL;
    return line && *line ? json_string(line) : NULL;
}

json_t *rv_terms_from(const json_t *given, GError **error)
{
    const char *order_by = NULL;
    const char *hours = NULL;
    const char *zone = NULL;
    const char *source = NULL;
    json_int_t priority = 0;
    gboolean unattended = FALSE;
    gboolean with_shown = FALSE;
    if (json_unpack((json_t *)given, "{s?I s?s s?s s?s s?s s?b s?b}", "priority", &priority,
                    "order_by", &order_by, "hours", &hours, "zone", &zone, "source", &source,
                    "unattended", &unattended, "with_shown", &with_shown) != 0 ||
        priority < -RV_MOST_PRIORITY || priority > RV_MOST_PRIORITY) {
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                    "\"priority\" is a whole number from -%d to %d; \"order_by\", \"hours\" and "
                    "\"zone\" are texts; "
                    "\"unattended\" and \"with_shown\" are true or false.",
                    RV_MOST_PRIORITY, RV_MOST_PRIORITY);
        return NULL;
    }
    g_autoptr(json_t) terms = json_pack(
        "{sI so* so* so* so* sb sb}", "priority", priority, "order_by", unless_blank(order_by),
        "hours", unless_blank(hours), "zone", unless_blank(zone), "source", unless_blank(source),
        "unattended", unattended, "with_shown", with_shown);
    if (json_dumpb(terms, NULL, 0, 0) > LONGEST_TERMS) {
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT, "The terms are over %d bytes.",
                    LONGEST_TERMS);
        return NULL;
    }
    g_autoptr(GTimeZone) own = g_time_zone_new_local();
    json_object_update_missing_new(terms,
                                   json_pack("{ss}", "zone", g_time_zone_get_identifier(own)));
    g_autoptr(GTimeZone) named =
        zone && *zone ? rv_terms_open_zone(terms, error) : g_time_zone_ref(own);
    return named && rv_terms_find_window(terms, time(NULL), &(RvWindowOfTime){ 0 }, error)
               ? g_steal_pointer(&terms)
               : NULL;
}
