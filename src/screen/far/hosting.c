#include "screen/far/hosting.h"

#include "screen/far/hub.h"
#include "screen/far/local.h"

enum { ATTEMPTS = 50, ATTEMPT_GAP_MS = 20 }; /* while another process sets its hub up */

typedef struct {
    RvHub *hub; /* or NULL */
    int shares;
} Host;

static GMutex mutex;
static GHashTable *hosts; /* by the hub's name; as few as the user has screens, so never removed */

static Host *find_host(const char *name)
{
    if (!hosts)
        hosts = g_hash_table_new(g_str_hash, g_str_equal);
    if (!g_hash_table_contains(hosts, name))
        g_hash_table_insert(hosts, g_strdup(name), g_new0(Host, 1));
    return g_hash_table_lookup(hosts, name);
}

/* TRUE too if another process has just taken the name. */
static gboolean try_hosting(Host *host, const RvFarAddress *address, GError **error)
{
    host->hub = rv_hub_new(address->name);
    if (!host->hub)
        return TRUE;
    RvDesktop *desktop = address->open(host->hub, address->address, address->options, error);
    if (desktop)
        rv_hub_start(host->hub, desktop);
    else
        g_clear_pointer(&host->hub, rv_hub_free);
    return desktop != NULL;
}

GSocket *rv_hosting_connect(RvFarAddress *address, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
    Host *host = find_host(address->name);
    GSocket *socket = rv_local_connect(address->name);
    for (int attempt = 0; !socket && address->open && attempt < ATTEMPTS; attempt++) {
        if (!host->hub && !try_hosting(host, address, error))
            return NULL;
        if (!(socket = rv_local_connect(address->name)))
            g_usleep(ATTEMPT_GAP_MS * G_TIME_SPAN_MILLISECOND);
    }
    if (host->hub && !address->is_hosted) {
        address->is_hosted = TRUE;
        host->shares++;
    }
    if (!socket)
        g_set_error_literal(
            error, RV_ERROR, RV_ERROR_SCREEN,
            address->open ? "Another program holds the name under which rpav shares this desktop."
                          : "No agent of that name is served. \"rpav serve\" must be running with "
                            "this data folder, and \"rpav agent list\" names its agents.");
    return socket;
}

void rv_far_address_clear(RvFarAddress *address)
{
    if (address->is_hosted) {
        g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
        Host *host = find_host(address->name);
        if (--host->shares == 0)
            g_clear_pointer(&host->hub, rv_hub_free);
    }
    g_free(address->name);
    g_free(address->lease);
    g_clear_pointer(&address->address, g_uri_unref);
    g_clear_pointer(&address->options, g_hash_table_unref);
}
