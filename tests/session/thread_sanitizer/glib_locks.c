// ThreadSanitizer cannot see GLib's locks, and would call every job of a queue a race. The linker
// sends the program's calls through these, which tell it of them.
#include <glib.h>
#include <sanitizer/tsan_interface.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
__typeof__(g_mutex_lock) __real_g_mutex_lock, __wrap_g_mutex_lock;
__typeof__(g_mutex_unlock) __real_g_mutex_unlock, __wrap_g_mutex_unlock;
__typeof__(g_cond_wait) __real_g_cond_wait, __wrap_g_cond_wait;

void __wrap_g_mutex_lock(GMutex *mutex) {
    __real_g_mutex_lock(mutex);
    __tsan_acquire(mutex);
}

void __wrap_g_mutex_unlock(GMutex *mutex) {
    __tsan_release(mutex);
    __real_g_mutex_unlock(mutex);
}

void __wrap_g_cond_wait(GCond *cond, GMutex *mutex) {
    __tsan_release(mutex);
    __real_g_cond_wait(cond, mutex);
    __tsan_acquire(mutex);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
