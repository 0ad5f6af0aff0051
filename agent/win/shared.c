#include "win/shared.h"

static RvShared shared = { .link = RV_SAY_CONNECTING };
static SRWLOCK lock = SRWLOCK_INIT;
static CONDITION_VARIABLE news = CONDITION_VARIABLE_INIT;

RvShared *rv_lock(void)
{
    AcquireSRWLockExclusive(&lock);
    return &shared;
}

void rv_unlock(void)
{
    ReleaseSRWLockExclusive(&lock);
}

void rv_unlock_and_tell(void)
{
    rv_unlock();
    WakeAllConditionVariable(&news);
}

void rv_await_news(DWORD longest_ms)
{
    SleepConditionVariableSRW(&news, &lock, longest_ms, 0);
}

HANDLE rv_start_thread(LPTHREAD_START_ROUTINE run, void *data)
{
    HANDLE thread = CreateThread(NULL, 0, run, data, 0, NULL);
    if (!thread)
        ExitProcess(1);
    return thread;
}
