/* shared.h: what the agent's threads have in common, under one lock.
 *
 * Design: the link, the eyes, the hands and the ears each have a thread, and the tray has the
 * first. None holds the lock while it waits for Windows or the network, as the ears take it inside
 * a hook, which Windows removes if it is slow. */
#pragma once

#include "core/picture.h"
#include "core/talk.h"
#include "win/words.h"

typedef struct {
    RvTalk talk;
    RvPhrase link;         /* how it stands */
    RvPicture under_badge; /* as it was when the badge came up; empty if that is down */
    bool has_menu;         /* the tray's is open */
    bool is_deaf;          /* Windows refused the hooks, so no hot key would stop a run */
    uint32_t input_ms;     /* of the last input that the agent heard or sent */
} RvShared;

RvShared *rv_lock(void);
void rv_unlock(void);
/* Also wakes those that wait. */
void rv_unlock_and_tell(void);
/* Under the lock, which it lets go of meanwhile. */
void rv_await_news(DWORD longest_ms);

/* Ends the program if Windows has no thread to give. */
HANDLE rv_start_thread(LPTHREAD_START_ROUTINE run, void *data);
