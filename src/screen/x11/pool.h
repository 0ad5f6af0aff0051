/* pool.h: the memory that frames are captured into, shared with the X server where it can be.
 *
 * Design: a frame keeps the very buffer that the server wrote, so nothing is copied. New pages cost
 * several times what a capture does, so a buffer comes back here when its frame is freed. That may
 * be on any thread, and after the pool was closed. */
#pragma once

#include "screen/x11/connection.h"

#include <xcb/shm.h>

typedef struct RvPool RvPool;

typedef struct {
    RvPool *pool;
    guint8 *pixels;
    gsize size;
    xcb_shm_seg_t segment; /* the server's name for `pixels`; XCB_NONE if they are not shared */
} RvBuffer;

/* `x11` must last until it is closed. */
RvPool *rv_pool_new(RvX11 *x11);
void rv_pool_close(RvPool *pool);

/* It may hold an earlier picture. */
RvBuffer *rv_pool_take(RvPool *pool, gsize size);
void rv_buffer_give_back(RvBuffer *buffer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvBuffer, rv_buffer_give_back)
