#include "screen/x11/pool.h"

#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

/* Frames are freed a little out of step with the next ones. More would only hold memory. */
enum { MOST_SPARES = 2 };

/* Counted: each buffer holds a reference. */
struct RvPool {
    GMutex mutex;
    RvX11 *x11; /* NULL once closed */
    GQueue spares;
};

RvPool *rv_pool_new(RvX11 *x11)
{
    RvPool *pool = g_atomic_rc_box_new0(RvPool);
    pool->x11 = x11;
    return pool;
}

/* Sending a file descriptor over TCP would break the connection. */
static gboolean can_share_memory(RvX11 *x11)
{
    int domain = 0;
    socklen_t size = sizeof domain;
    return rv_x11_has(x11, &xcb_shm_id) &&
           getsockopt(xcb_get_file_descriptor(x11->xcb), SOL_SOCKET, SO_DOMAIN, &domain, &size) ==
               0 &&
           domain == AF_UNIX;
}

static gboolean share(RvBuffer *buffer, xcb_connection_t *xcb)
{
    int file = memfd_create("rpav-screen", MFD_CLOEXEC);
    if (file < 0)
        return FALSE;
    void *memory =
        ftruncate(file, (off_t)buffer->size) == 0
            ? mmap(NULL, buffer->size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, file, 0)
            : MAP_FAILED;
    if (memory == MAP_FAILED) {
        close(file);
        return FALSE;
    }
    xcb_shm_seg_t segment = xcb_generate_id(xcb);
    g_autofree xcb_generic_error_t *refusal = /* xcb closes the file */
        xcb_request_check(xcb, xcb_shm_attach_fd_checked(xcb, segment, file, FALSE));
    if (refusal) {
        munmap(memory, buffer->size);
        return FALSE;
    }
    buffer->pixels = memory;
    buffer->segment = segment;
    return TRUE;
}

static RvBuffer *new_buffer(RvPool *pool, gsize size)
{
    RvBuffer *buffer = g_new(RvBuffer, 1);
    *buffer = (RvBuffer){ g_atomic_rc_box_acquire(pool), .size = size };
    if (!can_share_memory(pool->x11) || !share(buffer, pool->x11->xcb))
        buffer->pixels = g_malloc(size);
    return buffer;
}

static void free_buffer(RvBuffer *buffer)
{
    RvPool *pool = buffer->pool;
    g_mutex_lock(&pool->mutex);
    if (buffer->segment && pool->x11) /* xcb has a lock of its own */
        xcb_shm_detach(pool->x11->xcb, buffer->segment);
    g_mutex_unlock(&pool->mutex);
    if (buffer->segment)
        munmap(buffer->pixels, buffer->size);
    else
        g_free(buffer->pixels);
    g_free(buffer);
    g_atomic_rc_box_release(pool);
}

static RvBuffer *pop_spare(RvPool *pool)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pool->mutex);
    return g_queue_pop_head(&pool->spares);
}

RvBuffer *rv_pool_take(RvPool *pool, gsize size)
{
    RvBuffer *spare;
    while ((spare = pop_spare(pool)) && spare->size != size)
        free_buffer(spare);
    return spare ? spare : new_buffer(pool, size);
}

void rv_buffer_give_back(RvBuffer *buffer)
{
    RvPool *pool = buffer->pool;
    g_mutex_lock(&pool->mutex);
    gboolean is_kept = pool->x11 && pool->spares.length < MOST_SPARES;
    if (is_kept)
        g_queue_push_head(&pool->spares, buffer);
    g_mutex_unlock(&pool->mutex);
    if (!is_kept)
        free_buffer(buffer);
}

void rv_pool_close(RvPool *pool)
{
    g_mutex_lock(&pool->mutex);
    pool->x11 = NULL;
    g_mutex_unlock(&pool->mutex);
    for (RvBuffer *spare; (spare = pop_spare(pool));)
        free_buffer(spare);
    g_atomic_rc_box_release(pool);
}
