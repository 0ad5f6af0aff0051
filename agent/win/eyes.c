#include "win/eyes.h"

#include "core/film.h"
#include "win/camera.h"
#include "win/shared.h"

enum {
    SHOOT_EVERY_MS = 40,  /* a caret's blink and a button's flash each last longer */
    BLIND_EVERY_MS = 500, /* a locked desktop stays so for minutes */
};

typedef struct {
    RvCapture capture;
    RvFilm film;
    uint32_t reel;
    bool is_ahead; /* the capture may hold what the film lacks */
} Eyes;

/* The server wants no pictures of a blind desktop, so the agent looks by itself until it sees. */
static void await_turn(Eyes *eyes)
{
    const RvTalk *talk = &rv_lock()->talk;
    while (!talk->health.is_blind && !rv_talk_may_shoot(talk, GetTickCount())) {
        if (talk->want & RV_WANT_PICTURES) {
            rv_await_news(SHOOT_EVERY_MS);
        } else if (eyes->capture.monitors.count == 0) {
            rv_await_news(INFINITE);
        } else {
            rv_unlock();
            rv_capture_rest(&eyes->capture);
            rv_film_rewind(&eyes->film);
            rv_lock();
        }
    }
    if (eyes->reel != talk->reel) {
        rv_film_rewind(&eyes->film);
        eyes->is_ahead = true;
    }
    eyes->reel = talk->reel;
    rv_unlock();
}

/* False if one of the agent's windows came or went while it was taken. */
static bool retouch(Eyes *eyes, RvShot shot, uint32_t began_ms)
{
    RvShared *shared = rv_lock();
    uint32_t now_ms = GetTickCount();
    shared->talk.health.is_blind = shot == RV_SHOT_BLIND || shot == RV_SHOT_REFUSED;
    bool is_clean = !shared->talk.health.is_blind && rv_talk_may_shoot(&shared->talk, now_ms) &&
                    now_ms - shared->talk.uncovered_ms >= now_ms - began_ms + RV_REPAINT_MS;
    if (is_clean)
        rv_picture_paste(&eyes->capture.picture, &shared->under_badge);
    rv_unlock();
    return is_clean;
}

static void send_changes(Eyes *eyes)
{
    RvOutbox frame = { 0 };
    bool has_changed = eyes->is_ahead && rv_film_advance(&eyes->film, &eyes->capture.monitors,
                                                         &eyes->capture.picture, &frame);
    eyes->is_ahead = false;
    RvTalk *talk = &rv_lock()->talk;
    rv_health_see(&talk->health, has_changed, GetTickCount());
    rv_talk_show(talk, eyes->reel, &frame);
    rv_unlock_and_tell();
}

static DWORD WINAPI keep_watching(void *unused)
{
    (void)unused;
    for (Eyes eyes = { { &rv_camera } };;) {
        await_turn(&eyes);
        uint32_t began_ms = GetTickCount();
        RvShot shot = rv_capture_shoot(&eyes.capture, began_ms);
        eyes.is_ahead |= shot != RV_SHOT_SAME;
        if (retouch(&eyes, shot, began_ms))
            send_changes(&eyes);
        Sleep(shot == RV_SHOT_BLIND ? BLIND_EVERY_MS : SHOOT_EVERY_MS);
    }
    return 0;
}

void rv_eyes_start(void)
{
    CloseHandle(rv_start_thread(keep_watching, NULL));
}
