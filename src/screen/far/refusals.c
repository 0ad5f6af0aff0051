#include "screen/far/refusals.h"

#include "store/store.h"

typedef struct {
    char *stamp, *why;
} Refusal;

static GMutex mutex;
static GData *refusals; /* by the hub's name */

char *rv_refusals_stamp(const char *secret)
{
    g_autoptr(RvStore) store = rv_store_open_default(NULL);
    g_autoptr(json_t) secrets = store ? rv_store_list_secrets(store, NULL) : NULL;
    for (gsize i = 0; i < json_array_size(secrets); i++) {
        const json_t *listed = json_array_get(secrets, i);
        if (!g_str_equal(rv_json_text(listed, "name"), secret))
            continue;
        /* The date alone would miss two changes in one second. */
        json_int_t date = json_integer_value(json_object_get(listed, "changed"));
        g_autofree char *password = rv_store_read_secret(store, secret, NULL);
        return password ? g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)&date,
                                                    sizeof date, password, -1)
                        : NULL;
    }
    return secrets ? g_strdup("none") : NULL;
}

static void free_refusal(gpointer data)
{
    Refusal *refusal = data;
    g_free(refusal->stamp);
    g_free(refusal->why);
    g_free(refusal);
}

void rv_refusals_note(const char *hub_name, const char *stamp, const char *why)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
    /* A vault that cannot be read just now must not pass for a change, once it can. */
    const Refusal *former = g_datalist_get_data(&refusals, hub_name);
    Refusal *refusal = g_new(Refusal, 1);
    *refusal = (Refusal){ g_strdup(!stamp && former ? former->stamp : stamp), g_strdup(why) };
    g_datalist_set_data_full(&refusals, hub_name, refusal, free_refusal);
}

char *rv_refusals_find(const char *hub_name, const char *stamp)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
    const Refusal *refusal = g_datalist_get_data(&refusals, hub_name);
    gboolean stands = refusal && (!stamp || g_strcmp0(stamp, refusal->stamp) == 0);
    return stands ? g_strdup(refusal->why) : NULL;
}
