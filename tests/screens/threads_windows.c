// Wine does not tell which threads are running, so the game's calls to GLib pass through here:
// see extra.cmake. A worker counts as busy from its start, or from the signal that wakes it.
#include "threads.h"

#include <glib.h>
#include <stdbool.h>

// NOLINTBEGIN: these are the linker's names.
GThread *__real_g_thread_new(const char *name, GThreadFunc run, void *data);
GThread *__wrap_g_thread_new(const char *name, GThreadFunc run, void *data);
void __real_g_cond_wait(GCond *condition, GMutex *mutex);
void __wrap_g_cond_wait(GCond *condition, GMutex *mutex);
void __real_g_cond_broadcast(GCond *condition);
void __wrap_g_cond_broadcast(GCond *condition);
void __wrap_g_cond_signal(GCond *condition);
// NOLINTEND

typedef struct {
    GThreadFunc run;
    void *data;
    GCond *awaited; // NULL while it is busy
} Worker;

static GMutex lock;
static GSList *workers;
static GPrivate own_worker;

static void *run_worker(void *data) {
    Worker *worker = data;
    g_private_set(&own_worker, worker);
    void *result = worker->run(worker->data);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    workers = g_slist_remove(workers, worker);
    g_free(worker);
    return result;
}

GThread *__wrap_g_thread_new(const char *name, GThreadFunc run, void *data) {
    if (g_str_equal(name, "server")) // the tests' own, which waits on a socket
        return __real_g_thread_new(name, run, data);
    Worker *worker = g_memdup2(&(Worker){.run = run, .data = data}, sizeof *worker);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    workers = g_slist_prepend(workers, worker);
    return __real_g_thread_new(name, run_worker, worker);
}

static void set_awaited(GCond *condition) {
    Worker *worker = g_private_get(&own_worker);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (worker != NULL)
        worker->awaited = condition;
}

void __wrap_g_cond_wait(GCond *condition, GMutex *mutex) {
    set_awaited(condition);
    __real_g_cond_wait(condition, mutex);
    set_awaited(NULL);
}

void __wrap_g_cond_broadcast(GCond *condition) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    for (GSList *each = workers; each != NULL; each = each->next) {
        Worker *worker = each->data;
        if (worker->awaited == condition)
            worker->awaited = NULL;
    }
    __real_g_cond_broadcast(condition);
}

// There is no telling which one a signal would wake.
void __wrap_g_cond_signal(GCond *condition) {
    __wrap_g_cond_broadcast(condition);
}

static bool is_any_busy(void) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    for (const GSList *each = workers; each != NULL; each = each->next)
        if (((const Worker *)each->data)->awaited == NULL)
            return true;
    return false;
}

void threads_wait_until_idle(void) {
    while (is_any_busy())
        g_usleep(200);
}
