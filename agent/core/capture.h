/* capture.h: the whole desktop's picture, by DXGI where that works and by GDI meanwhile.
 *
 * Design: RvCamera is all that Windows does, and decides nothing, so that a scripted one can stand
 * in for it. Each monitor falls back and returns on its own. */
#pragma once

#include "core/picture.h"

enum {
    RV_REOPEN_LOST_MS = 250,    /* a change of mode or of desktop is soon over */
    RV_REOPEN_FAILED_MS = 5000, /* making a device takes long enough to delay a frame */
};

typedef enum {
    RV_DXGI_OK,
    RV_DXGI_TIMEOUT,
    RV_DXGI_ACCESS_LOST,
    RV_DXGI_FAILED,
    RV_DXGI_ABSENT, /* this system has no duplication */
} RvDxgi;

/* These two lie in memory as RECT and DXGI_OUTDUPL_MOVE_RECT do. */
typedef struct {
    int32_t left, top, right, bottom;
} RvRect;

typedef struct {
    int32_t from_x, from_y;
    RvRect to;
} RvMovedRect;

/* All of it is as DXGI gives it: not yet turned. */
typedef struct {
    const uint32_t *pixels; /* NULL if only the pointer changed */
    int width, height, stride;
    int quarter_turns; /* clockwise, to make it upright */
    const RvMovedRect *moved;
    const RvRect *dirty;
    int moved_count, dirty_count; /* both 0 if what changed is not known */
} RvSurface;

typedef struct RvDuplication RvDuplication;

typedef struct {
    void (*list)(RvMonitors *monitors);
    bool (*copy)(RvPicture *picture, RvWireBox part); /* by GDI */
    RvDxgi (*open)(RvWireBox monitor, RvDuplication **duplication);
    RvDxgi (*acquire)(RvDuplication *duplication, RvSurface *surface); /* does not wait */
    void (*release)(RvDuplication *duplication);                       /* after each OK */
    void (*close)(RvDuplication *duplication);
} RvCamera;

typedef struct {
    RvDuplication *duplication;
    bool is_live; /* it has given a whole picture */
    bool is_absent;
    uint32_t closed_ms, wait_ms;
} RvFeed;

typedef struct {
    const RvCamera *camera;
    RvMonitors monitors;
    RvFeed feeds[RV_WIRE_MOST_MONITORS];
    RvPicture picture;
} RvCapture;

typedef enum {
    RV_SHOT_TAKEN, /* the picture may have changed */
    RV_SHOT_SAME,
    RV_SHOT_REFUSED, /* the monitors' sizes cannot be right: try again */
    RV_SHOT_BLIND,
} RvShot;

RvShot rv_capture_shoot(RvCapture *capture, uint32_t now_ms);
/* Gives back all that it holds. It may shoot again. */
void rv_capture_rest(RvCapture *capture);
