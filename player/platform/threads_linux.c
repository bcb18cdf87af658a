#include "platform/platform.h"

#include <pthread.h>

struct PlatformMutex {
    pthread_mutex_t mutex;
};

PlatformMutex *platform_mutex_new(void) {
    PlatformMutex *mutex = g_new(PlatformMutex, 1);
    pthread_mutexattr_t kind;
    pthread_mutexattr_init(&kind);
    pthread_mutexattr_setprotocol(&kind, PTHREAD_PRIO_INHERIT);
    if (pthread_mutex_init(&mutex->mutex, &kind) != 0) // a kernel may be built without that
        pthread_mutex_init(&mutex->mutex, NULL);
    pthread_mutexattr_destroy(&kind);
    return mutex;
}

void platform_mutex_free(PlatformMutex *mutex) {
    pthread_mutex_destroy(&mutex->mutex);
    g_free(mutex);
}

void platform_mutex_lock(PlatformMutex *mutex) {
    pthread_mutex_lock(&mutex->mutex);
}

void platform_mutex_unlock(PlatformMutex *mutex) {
    pthread_mutex_unlock(&mutex->mutex);
}

void platform_sleep_us(int64_t duration_us) {
    g_usleep((gulong)duration_us);
}
