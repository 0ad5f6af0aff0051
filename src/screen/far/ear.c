#include "screen/far/ear.h"

#include "screen/chord.h"
#include "screen/far/asks.h"
#include "screen/far/local.h"

struct RvEar {
    RvAsk ask;
    RvListener listener;
    gpointer data;
    GSocket *hub;
    GThread *thread;
    _Atomic gboolean is_open;
};

RvEar *rv_ear_new(const char *hot_keys, RvListener listener, gpointer data, GError **error)
{
    g_autofree RvEar *ear = g_new(RvEar, 1);
    *ear = (RvEar){ { RV_ASK_LISTEN }, listener, data };
    g_auto(GStrv) names = g_strsplit(hot_keys ? hot_keys : "", " ", -1);
    g_assert(g_strv_length(names) <= RV_WIRE_MOST_HOT_KEYS);
    for (char **name = names; *name; name++) {
        RvChord chord;
        if (!rv_chord_parse(*name, &chord, error))
            return NULL;
        ear->ask.hot_keys[ear->ask.count++] =
            (RvWireChord){ (int)chord.keysym, (int)chord.modifiers };
    }
    return g_steal_pointer(&ear);
}

static gpointer pass_events_on(gpointer data)
{
    RvEar *ear = data;
    RvEvent event;
    while (rv_local_receive(ear->hub, &event, sizeof event, NULL) == sizeof event)
        ear->listener(&event, ear->data);
    ear->is_open = FALSE;
    return NULL;
}

static void close_ear(RvEar *ear)
{
    if (ear->hub)
        g_socket_shutdown(ear->hub, TRUE, TRUE, NULL);
    g_clear_pointer(&ear->thread, g_thread_join);
    g_clear_object(&ear->hub);
}

gboolean rv_ear_reopen(RvEar *ear, RvFarAddress *address, guint32 turn, GError **error)
{
    close_ear(ear);
    if (!(ear->hub = rv_hosting_connect(address, error)))
        return FALSE;
    RvAnswer answer;
    ear->ask.turn = turn;
    if (!rv_local_send(ear->hub, &ear->ask, sizeof ear->ask, -1) ||
        rv_local_receive(ear->hub, &answer, sizeof answer, NULL) != sizeof answer) {
        g_set_error_literal(error, RV_ERROR, RV_ERROR_SCREEN, RV_HUB_HAS_GONE);
        return FALSE;
    }
    ear->is_open = TRUE;
    ear->thread = g_thread_new("ear", pass_events_on, ear);
    return TRUE;
}

void rv_ear_tell(const RvEar *ear, const RvEvent *event)
{
    ear->listener(event, ear->data);
}

gboolean rv_ear_is_deaf(const RvEar *ear)
{
    return !ear->is_open;
}

void rv_ear_free(RvEar *ear)
{
    close_ear(ear);
    g_free(ear);
}
