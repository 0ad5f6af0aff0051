#include "core/capture.h"

#include <string.h>

static void close_feed(const RvCamera *camera, RvFeed *feed, RvDxgi why, uint32_t now_ms)
{
    if (feed->duplication)
        camera->close(feed->duplication);
    *feed = (RvFeed){
        .is_absent = why == RV_DXGI_ABSENT,
        .closed_ms = now_ms,
        .wait_ms = why == RV_DXGI_ACCESS_LOST ? RV_REOPEN_LOST_MS : RV_REOPEN_FAILED_MS,
    };
}

void rv_capture_rest(RvCapture *capture)
{
    for (int i = 0; i < capture->monitors.count; i++)
        if (capture->feeds[i].duplication)
            capture->camera->close(capture->feeds[i].duplication);
    rv_picture_reset(&capture->picture, (RvWireBox){ 0 });
    *capture = (RvCapture){ .camera = capture->camera };
}

static void draw(RvPicture *picture, RvWireBox monitor, const RvSurface *surface, RvRect part)
{
    int last_x = surface->width - 1, last_y = surface->height - 1;
    for (int y = rv_max(part.top, 0); y < rv_min(part.bottom, surface->height); y++) {
        const uint32_t *row = surface->pixels + (size_t)y * surface->stride;
        for (int x = rv_max(part.left, 0); x < rv_min(part.right, surface->width); x++) {
            /* Turning moves each of these one place along. */
            int sides[] = { x, last_y - y, last_x - x, y };
            *rv_picture_at(picture, monitor.x + sides[surface->quarter_turns],
                           monitor.y + sides[(surface->quarter_turns + 3) % 4]) =
                row[x] & RV_COLOUR_BITS;
        }
    }
}

/* The surface is the whole new picture, so what moved is read from where it now is. */
static bool apply(RvPicture *picture, RvWireBox monitor, const RvSurface *surface, bool is_live)
{
    bool is_sideways = surface->quarter_turns % 2;
    if (monitor.width != (is_sideways ? surface->height : surface->width) ||
        monitor.height != (is_sideways ? surface->width : surface->height))
        return false;
    if (!is_live || surface->moved_count + surface->dirty_count == 0)
        draw(picture, monitor, surface, (RvRect){ 0, 0, surface->width, surface->height });
    for (int i = 0; i < surface->moved_count; i++)
        draw(picture, monitor, surface, surface->moved[i].to);
    for (int i = 0; i < surface->dirty_count; i++)
        draw(picture, monitor, surface, surface->dirty[i]);
    return true;
}

static RvShot shoot_monitor(RvCapture *capture, RvWireBox monitor, RvFeed *feed, uint32_t now_ms)
{
    const RvCamera *camera = capture->camera;
    RvDxgi answer = RV_DXGI_TIMEOUT;
    if (!feed->duplication && !feed->is_absent && now_ms - feed->closed_ms >= feed->wait_ms)
        answer = camera->open(monitor, &feed->duplication);
    RvSurface surface = { 0 };
    if (feed->duplication)
        answer = camera->acquire(feed->duplication, &surface);
    if (answer == RV_DXGI_OK) {
        if (surface.pixels && !apply(&capture->picture, monitor, &surface, feed->is_live))
            answer = RV_DXGI_FAILED;
        camera->release(feed->duplication);
    }
    if (answer == RV_DXGI_OK && surface.pixels) {
        feed->is_live = true;
        return RV_SHOT_TAKEN;
    }
    if (answer != RV_DXGI_OK && answer != RV_DXGI_TIMEOUT)
        close_feed(camera, feed, answer, now_ms);
    if (feed->is_live)
        return RV_SHOT_SAME;
    return camera->copy(&capture->picture, monitor) ? RV_SHOT_TAKEN : RV_SHOT_BLIND;
}

static bool are_plausible(const RvMonitors *monitors)
{
    for (int i = 0; i < monitors->count; i++)
        if (rv_min(monitors->boxes[i].width, monitors->boxes[i].height) < RV_WIRE_LEAST_SIDE)
            return false;
    RvWireBox all = rv_monitors_span(monitors);
    return monitors->count > 0 && rv_max(all.width, all.height) <= RV_WIRE_LONGEST_SIDE;
}

RvShot rv_capture_shoot(RvCapture *capture, uint32_t now_ms)
{
    RvMonitors monitors = { 0 };
    capture->camera->list(&monitors);
    if (!are_plausible(&monitors))
        return RV_SHOT_REFUSED;
    if (memcmp(&monitors, &capture->monitors, sizeof monitors) != 0) {
        rv_capture_rest(capture);
        if (!rv_picture_reset(&capture->picture, rv_monitors_span(&monitors)))
            return RV_SHOT_BLIND;
        capture->monitors = monitors;
    }
    bool is_blind = false, is_taken = false;
    for (int i = 0; i < monitors.count; i++) {
        RvShot shot = shoot_monitor(capture, monitors.boxes[i], &capture->feeds[i], now_ms);
        is_blind |= shot == RV_SHOT_BLIND;
        is_taken |= shot == RV_SHOT_TAKEN;
    }
    return is_blind ? RV_SHOT_BLIND : is_taken ? RV_SHOT_TAKEN : RV_SHOT_SAME;
}
