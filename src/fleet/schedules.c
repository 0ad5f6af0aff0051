/* schedules.c: what queues batches by itself, at set times or as files come. */
#include "fleet/calendar.h"
#include "fleet/duties.h"

#include <stdio.h>

enum {
    MOST_SCHEDULES = 500,
    /* Seconds: a copy over a network may stall, and half a line is a wrong row. */
    USUAL_SETTLE = 30,
    LONGEST_SETTLE = 3600,
    RETRY_SECONDS = 30, /* for a folder whose next file cannot be queued yet */
};

static gboolean refuse(const char *words, GError **error)
{
    g_set_error_literal(error, RV_ERROR, RV_ERROR_BAD_INPUT, words);
    return FALSE;
}

static gint64 find_next(const json_t *schedule, gint64 after, GError **error)
{
    g_autoptr(GTimeZone) zone = rv_terms_open_zone(schedule, error);
    return zone ? rv_cron_find_next(rv_json_text(schedule, "cron"), zone, after, error) : 0;
}

static void copy_text(json_t *schedule, const json_t *given, const char *name)
{
    if (json_string_length(json_object_get(given, name)) > 0)
        json_object_set(schedule, name, json_object_get(given, name));
}

static gboolean check_source(const json_t *schedule, GError **error)
{
    const char *path = rv_json_text(schedule, "path");
    if (!path)
        return json_object_get(schedule, "cron") ||
               refuse("A schedule needs a cron line, a path, or both.", error);
    if (!g_path_is_absolute(path))
        return refuse("A schedule's path must start with \"/\".", error);
    return json_object_get(schedule, "cron") || json_is_true(json_object_get(schedule, "paused")) ||
           g_file_test(path, G_FILE_TEST_IS_DIR) ||
           refuse("With no cron line, the path must be a folder to watch, on this machine.", error);
}

static json_t *schedule_from(RvStore *store, const char *name, const json_t *given, GError **error)
{
    const char *text = NULL;
    json_int_t settle = USUAL_SETTLE;
    gboolean is_paused = FALSE;
    if (!g_utf8_validate(name, -1, NULL) ||
        !g_regex_match_simple("\\A[^\\p{C} ]([^\\p{C}]{0,98}[^\\p{C} ])?\\z", name, 0, 0)) {
        refuse("A schedule's name is 1 to 100 characters, with no space at either end.", error);
        return NULL;
    }
    if (json_unpack((json_t *)given, "{ss s?s s?s s?s s?s s?I s?b}", "workflow", &text, "cron",
                    &text, "path", &text, "encoding", &text, "sheet", &text, "settle", &settle,
                    "paused", &is_paused) != 0 ||
        settle < 0 || settle > LONGEST_SETTLE) {
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                    "A schedule names its \"workflow\". Its \"settle\" is 0 to %d seconds.",
                    LONGEST_SETTLE);
        return NULL;
    }
    g_autoptr(json_t) deployed =
        rv_store_read_version(store, rv_json_text(given, "workflow"), NULL, error);
    g_autoptr(json_t) schedule = deployed ? rv_terms_from(given, error) : NULL;
    if (!schedule)
        return NULL;
    for (const char *const *member = RV_NAMES("workflow", "cron", "path", "encoding", "sheet");
         *member; member++)
        copy_text(schedule, given, *member);
    g_autofree char *id = g_uuid_string_random();
    json_object_update_new(schedule,
                           json_pack("{ss ss sI sb ss*}", "name", name, "id", id, "settle", settle,
                                     "paused", is_paused, "host",
                                     json_object_get(schedule, "path") ? g_get_host_name() : NULL));
    return check_source(schedule, error) ? g_steal_pointer(&schedule) : NULL;
}

static json_t *put(json_t *all, gpointer change, GError **error)
{
    const char *name = rv_json_text(change, "name");
    json_t *schedule = json_object_get(change, "schedule");
    json_t *former = json_object_get(all, name);
    if (!schedule && !former) {
        g_set_error_literal(
            error, RV_ERROR, RV_ERROR_NOT_FOUND,
            "There is no schedule of that name. \"rpav schedule list\" names them.");
        return NULL;
    }
    if (!former && json_object_size(all) == MOST_SCHEDULES) {
        g_set_error(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                    "There are %d schedules already. Remove one first.", MOST_SCHEDULES);
        return NULL;
    }
    /* It may be changed from another machine than the one that has its files. */
    if (json_equal(json_object_get(former, "path"), json_object_get(schedule, "path")))
        json_object_set(schedule, "host", json_object_get(former, "host"));
    if (schedule)
        json_object_set(all, name, schedule);
    else
        json_object_del(all, name);
    return json_incref(change);
}

gboolean rv_fleet_set_schedule(RvStore *store, const char *name, const json_t *schedule,
                               GError **error)
{
    g_autoptr(json_t) checked = schedule ? schedule_from(store, name, schedule, error) : NULL;
    if (schedule && !checked)
        return FALSE;
    if (json_object_get(checked, "cron")) {
        gint64 now = rv_store_read_clock(store, error);
        gint64 due = now ? find_next(checked, now, error) : 0;
        if (!due || !rv_store_note_duty(store, rv_json_text(checked, "id"), due, NULL, error))
            return FALSE;
    }
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autoptr(json_t) change = json_pack("{ss sO*}", "name", valid, "schedule", checked);
    return rv_store_change_setting(store, RV_SCHEDULES_SETTING, "schedule", put, change, error);
}

static json_t *read_schedules(RvStore *store, GError **error)
{
    g_autoptr(json_t) kept = rv_store_read_setting(store, RV_SCHEDULES_SETTING, error);
    g_autoptr(json_t) all = kept ? json_array() : NULL;
    const char *name = NULL;
    json_t *schedule = NULL;
    json_object_foreach(kept, name, schedule) {
        g_autoptr(json_t) duty = rv_store_read_duty(store, rv_json_text(schedule, "id"), error);
        if (!duty)
            return NULL;
        json_object_update_new(
            schedule,
            json_pack("{sO* sO*}", "due",
                      json_object_get(schedule, "cron") ? json_object_get(duty, "due") : NULL,
                      "problem", json_object_get(duty, "note")));
        json_array_append(all, schedule);
    }
    return g_steal_pointer(&all);
}

/* Why a firing would queue nothing, whatever its rows; or NULL. */
static char *find_obstacle(RvStore *store, const json_t *schedule)
{
    g_autoptr(GError) obstacle = NULL;
    g_autoptr(RvWorkflow) workflow =
        rv_library_load_linked(store, rv_json_text(schedule, "workflow"), NULL, &obstacle);
    return workflow && rv_terms_check_trust(schedule, store, workflow, &obstacle)
               ? NULL
               : g_strdup(obstacle->message);
}

gboolean rv_fleet_set_schedule_and_warn(RvStore *store, const char *name, const json_t *schedule,
                                        GError **error)
{
    if (!rv_fleet_set_schedule(store, name, schedule, error))
        return FALSE;
    g_autofree char *obstacle = find_obstacle(store, schedule);
    if (obstacle)
        fprintf(stderr, "rpav: the schedule is set, but can queue nothing yet. %s\n", obstacle);
    return TRUE;
}

json_t *rv_fleet_list_schedules(RvStore *store, GError **error)
{
    json_t *all = read_schedules(store, error);
    /* Many schedules may share a workflow, which is loaded once. */
    g_autoptr(GHashTable) obstacles = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (gsize i = 0; i < json_array_size(all); i++) {
        json_t *schedule = json_array_get(all, i);
        const char *workflow = rv_json_text(schedule, "workflow");
        if (json_is_true(json_object_get(schedule, "unattended")))
            continue;
        if (!g_hash_table_contains(obstacles, workflow))
            g_hash_table_insert(obstacles, (char *)workflow, find_obstacle(store, schedule));
        json_object_update_missing_new(
            schedule, json_pack("{ss*}", "problem", g_hash_table_lookup(obstacles, workflow)));
    }
    return all;
}

/* One that was missed, however often, fires once. */
static gboolean fire(RvStore *store, const json_t *schedule, gint64 now, GError **error)
{
    gint64 due = json_integer_value(json_object_get(schedule, "due"));
    g_autofree char *occasion = g_strdup_printf("%" G_GINT64_FORMAT, due);
    g_autoptr(GError) fault = NULL;
    gboolean is_early = FALSE;
    const char *former = rv_json_text(schedule, "problem");
    gboolean has_refused = former && g_str_has_prefix(former, RV_A_FILE_WAS_REFUSED);
    g_autofree char *retry = g_strconcat(rv_json_text(schedule, "id"), " again", NULL);
    if (!due && former && !has_refused && !rv_store_take_duty(store, retry, RETRY_SECONDS, NULL))
        return TRUE;
    if (json_object_get(schedule, "path"))
        rv_schedule_queue_files(store, schedule, due, &is_early, &fault);
    else
        rv_schedule_queue(store, schedule, NULL, occasion, &fault);
    if (g_error_matches(fault, RV_ERROR, RV_ERROR_STORE) ||
        g_error_matches(fault, RV_ERROR, RV_ERROR_UNREACHABLE)) {
        g_propagate_error(error, g_steal_pointer(&fault));
        return FALSE;
    }
    /* A watched folder is looked at again within seconds, and nobody would have read of it. */
    gboolean stays = !fault && !due && has_refused;
    const char *problem = fault ? fault->message : stays ? former : NULL;
    if (fault && g_strcmp0(problem, former) != 0)
        rv_log("schedule failed", json_pack("{sO ss}", "schedule",
                                            json_object_get(schedule, "name"), "problem", problem));
    gint64 next = due && !is_early ? find_next(schedule, now, error) : due;
    return (next || !due) &&
           ((next == due && g_strcmp0(problem, former) == 0) ||
            rv_store_note_duty(store, rv_json_text(schedule, "id"), next, problem, error));
}

gboolean rv_schedules_fire(RvStore *store, GError **error)
{
    g_autoptr(json_t) all = read_schedules(store, error);
    gint64 now = all ? rv_store_read_clock(store, error) : 0;
    for (gsize i = 0; now && i < json_array_size(all); i++) {
        const json_t *schedule = json_array_get(all, i);
        const char *host = rv_json_text(schedule, "host");
        if (!json_is_true(json_object_get(schedule, "paused")) &&
            (!host || !rv_store_get_shared_name(store) || g_str_equal(host, g_get_host_name())) &&
            json_integer_value(json_object_get(schedule, "due")) <= now &&
            !fire(store, schedule, now, error))
            return FALSE;
    }
    return now != 0;
}
