#include "platform/platform.h"

#include <windows.h>

// The scheduler itself boosts a thread that holds others up.
struct PlatformMutex {
    SRWLOCK lock;
};

PlatformMutex *platform_mutex_new(void) {
    PlatformMutex *mutex = g_new(PlatformMutex, 1);
    InitializeSRWLock(&mutex->lock);
    return mutex;
}

void platform_mutex_free(PlatformMutex *mutex) {
    g_free(mutex);
}

void platform_mutex_lock(PlatformMutex *mutex) {
    AcquireSRWLockExclusive(&mutex->lock);
}

void platform_mutex_unlock(PlatformMutex *mutex) {
    ReleaseSRWLockExclusive(&mutex->lock);
}

int64_t platform_thread_id(void) {
    return GetCurrentThreadId();
}

void platform_raise_thread_priority(int64_t thread_id) {
    HANDLE thread = OpenThread(THREAD_SET_INFORMATION, FALSE, (DWORD)thread_id);
    if (thread == NULL)
        return;
    SetThreadPriority(thread, THREAD_PRIORITY_TIME_CRITICAL);
    CloseHandle(thread);
}

// Before Windows 10 1803 there is no such timer, and a sleep lasts whole milliseconds.
void platform_sleep_us(int64_t duration_us) {
    enum { HIGH_RESOLUTION = 2, TICKS_PER_US = 10 };
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    LARGE_INTEGER due = {.QuadPart = -duration_us * TICKS_PER_US}; // negative counts from now
    if (timer != NULL && SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE))
        WaitForSingleObject(timer, INFINITE);
    else
        g_usleep((gulong)duration_us);
    if (timer != NULL)
        CloseHandle(timer);
}
