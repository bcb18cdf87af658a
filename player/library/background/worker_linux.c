#include "library/background/worker.h"

#include <sys/resource.h>

#define YIELDING_NICENESS 10

struct Worker {
    void *owner;
    bool yields;
    GAsyncQueue *tasks;
    GThread *thread;
};

typedef struct {
    WorkerJob *job; // NULL ends the thread
    void *argument;
} Task;

static void *work(void *data) {
    Worker *worker = data;
    if (worker->yields)
        setpriority(PRIO_PROCESS, 0, YIELDING_NICENESS); // on Linux, of this thread alone
    for (;;) {
        g_autofree Task *task = g_async_queue_pop(worker->tasks);
        if (task->job == NULL)
            return NULL;
        task->job(worker->owner, task->argument);
    }
}

Worker *worker_new(const char *name, void *owner, bool yields) {
    Worker *worker = g_new(Worker, 1);
    *worker = (Worker){.owner = owner, .yields = yields, .tasks = g_async_queue_new_full(g_free)};
    worker->thread = g_thread_new(name, work, worker);
    return worker;
}

void worker_free(Worker *worker) {
    worker_give(worker, NULL, NULL);
    g_thread_join(worker->thread);
    g_async_queue_unref(worker->tasks);
    g_free(worker);
}

void worker_give(Worker *worker, WorkerJob *job, void *argument) {
    g_async_queue_push(worker->tasks, g_memdup2(&(Task){job, argument}, sizeof(Task)));
}
