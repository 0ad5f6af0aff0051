#include "screen/far/local.h"

#include "store/store.h"

#include <gio/gunixfdmessage.h>
#include <gio/gunixsocketaddress.h>
#include <unistd.h>

char *rv_local_name(const char *subject)
{
    g_autofree char *folder = rv_store_default_folder();
    g_autofree char *real = realpath(folder, NULL);
    return g_strdup_printf("%u " RV_VERSION " %s %s", getuid(), subject, real ? real : folder);
}

static GSocketAddress *address_of(const char *name)
{
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    g_autofree char *path = g_strconcat("rpav/", sum, NULL);
    return g_unix_socket_address_new_with_type(path, -1, G_UNIX_SOCKET_ADDRESS_ABSTRACT);
}

static GSocket *new_socket(void)
{
    return g_socket_new(G_SOCKET_FAMILY_UNIX, G_SOCKET_TYPE_SEQPACKET, G_SOCKET_PROTOCOL_DEFAULT,
                        NULL);
}

GSocket *rv_local_listen(const char *name)
{
    g_autoptr(GSocketAddress) address = address_of(name);
    g_autoptr(GSocket) socket = new_socket();
    return socket && g_socket_bind(socket, address, FALSE, NULL) && g_socket_listen(socket, NULL)
               ? g_steal_pointer(&socket)
               : NULL;
}

static gboolean is_ours(GSocket *socket)
{
    g_autoptr(GCredentials) peer = g_socket_get_credentials(socket, NULL);
    return peer && g_credentials_get_unix_user(peer, NULL) == geteuid();
}

GSocket *rv_local_accept(GSocket *listener)
{
    g_autoptr(GSocket) socket = g_socket_accept(listener, NULL, NULL);
    return socket && is_ours(socket) ? g_steal_pointer(&socket) : NULL;
}

GSocket *rv_local_connect(const char *name)
{
    g_autoptr(GSocketAddress) address = address_of(name);
    g_autoptr(GSocket) socket = new_socket();
    return socket && g_socket_connect(socket, address, NULL, NULL) && is_ours(socket)
               ? g_steal_pointer(&socket)
               : NULL;
}

gboolean rv_local_send(GSocket *socket, const void *packet, gsize size, int descriptor)
{
    g_autoptr(GSocketControlMessage) parcel = descriptor >= 0 ? g_unix_fd_message_new() : NULL;
    return (!parcel || g_unix_fd_message_append_fd(G_UNIX_FD_MESSAGE(parcel), descriptor, NULL)) &&
           g_socket_send_message(socket, NULL, &(GOutputVector){ packet, size }, 1, &parcel,
                                 parcel != NULL, 0, NULL, NULL) > 0;
}

gsize rv_local_receive(GSocket *socket, void *packet, gsize most, int *descriptor)
{
    g_autofree GSocketControlMessage **parcels = NULL;
    int count = 0;
    gssize size = g_socket_receive_message(socket, NULL, &(GInputVector){ packet, most }, 1,
                                           &parcels, &count, NULL, NULL, NULL);
    g_autofree int *descriptors =
        descriptor && count > 0 && G_IS_UNIX_FD_MESSAGE(parcels[0])
            ? g_unix_fd_message_steal_fds(G_UNIX_FD_MESSAGE(parcels[0]), NULL)
            : NULL;
    if (descriptor)
        *descriptor = descriptors ? descriptors[0] : -1;
    for (int i = 0; i < count; i++)
        g_object_unref(parcels[i]);
    return MAX(size, 0);
}
