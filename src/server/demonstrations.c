/* demonstrations.c: recordings as gestures, even while one is being made. */
#include "learn/learn.h"
#include "server/routes.h"

static json_t *describe_gesture(const RvGesture *gesture)
{
    gboolean points = rv_action_points(gesture->action);
    gboolean has_text = gesture->text && !points && !gesture->is_hidden;
    return json_pack("{si ss si ss* ss* si si}", "number", gesture->number, "action",
                     rv_action_name(gesture->action), "times", gesture->times, "text",
                     has_text ? gesture->text->str : NULL, "picture",
                     points ? gesture->before : NULL, "x", gesture->at.x, "y", gesture->at.y);
}

static json_t *describe(RvStore *store, const char *id, GError **error)
{
    g_autoptr(RvRawSession) session = rv_raw_session_load(store, id, error);
    if (!session)
        return NULL;
    g_autoptr(GArray) gestures = rv_gestures_from(session);
    json_t *list = json_array();
    for (guint i = 0; i < gestures->len; i++)
        if (g_array_index(gestures, RvGesture, i).action != RV_ACTION_HOVER)
            json_array_append_new(list, describe_gesture(&g_array_index(gestures, RvGesture, i)));
    return json_pack("{ss so}", "id", id, "gestures", list);
}

gboolean rv_get_demonstrations(RvExchange *exchange, GError **error)
{
    g_auto(GStrv) ids = rv_store_list_recordings(exchange->store, exchange->holes[0], error);
    g_autoptr(json_t) list = json_array();
    for (char **id = ids; id && *id; id++)
        if (json_array_append_new(list, describe(exchange->store, *id, error)) != 0)
            return FALSE;
    return ids && rv_answer(exchange, json_pack("{sO}", "demonstrations", list));
}

gboolean rv_delete_demonstration(RvExchange *exchange, GError **error)
{
    g_auto(GStrv) ids = rv_store_list_recordings(exchange->store, exchange->holes[0], error);
    if (ids && !g_strv_contains((const char *const *)ids, exchange->holes[1]))
        return rv_refuse(error, RV_ERROR_NOT_FOUND, "The workflow has no such demonstration.");
    return ids && rv_store_remove_recording(exchange->store, exchange->holes[1], error) &&
           rv_answer(exchange, json_object());
}
