#include "platform/platform.h"

#include <SDL.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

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

int64_t platform_thread_id(void) {
    return gettid();
}

// RTKit grants priority only to a program that the kernel will kill when a real-time thread runs
// for 200 ms without a rest. This warning comes halfway, on that thread.
static void give_up_priority(int signal) {
    int cause = errno;
    sched_setscheduler(0, SCHED_OTHER | SCHED_RESET_ON_FORK, &(struct sched_param){0});
    errno = cause;
}

// From Linux 6.12, an ordinary thread that asks for short turns gets them sooner.
static void ask_for_short_turns(pid_t thread) {
    enum { TURN_NS = 100000, KEEP_POLICY = 0x08 };
    struct {
        uint32_t size, policy;
        uint64_t flags;
        int32_t nice;
        uint32_t priority;
        uint64_t runtime_ns, deadline_ns, period_ns;
    } attributes = {0}; // the kernel's sched_attr, which the C library may lack
    if (syscall(SYS_sched_getattr, thread, &attributes, sizeof attributes, 0) != 0)
        return;
    attributes.runtime_ns = TURN_NS;
    attributes.flags |= KEEP_POLICY;
    syscall(SYS_sched_setattr, thread, &attributes, 0);
}

// The lowest real-time priority, which leaves the sound server above us. SDL asks the desktop's
// portal or RTKit for it.
void platform_raise_thread_priority(int64_t thread_id) {
    pid_t thread = (pid_t)thread_id;
    struct sched_param lowest = {.sched_priority = 1};
    int policy = sched_getscheduler(thread) & ~SCHED_RESET_ON_FORK;
    if (policy == SCHED_FIFO || policy == SCHED_RR ||
        sched_setscheduler(thread, SCHED_FIFO | SCHED_RESET_ON_FORK, &lowest) == 0)
        return;
    sigaction(SIGXCPU, &(struct sigaction){.sa_handler = give_up_priority, .sa_flags = SA_RESTART},
              NULL);
    if (SDL_LinuxSetThreadPriorityAndPolicy(thread, SDL_THREAD_PRIORITY_LOW, SCHED_RR) != 0)
        ask_for_short_turns(thread);
}

void platform_sleep_us(int64_t duration_us) {
    g_usleep((gulong)duration_us);
}
