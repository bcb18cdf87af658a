#include "play/worker.h"

struct Worker {
    GThreadPool *pool;
    GAsyncQueue *done;
    int unfinished;
};

typedef struct {
    WorkerStep job, then;
    void *data;
} Task;

static void run_task(void *pointer, void *done) {
    Task *task = pointer;
    if (task->job)
        task->job(task->data);
    g_async_queue_push(done, task);
}

Worker *worker_new(void) {
    Worker *worker = g_new0(Worker, 1);
    worker->done = g_async_queue_new();
    worker->pool = g_thread_pool_new(run_task, worker->done, 1, FALSE, NULL);
    return worker;
}

void worker_free(Worker *worker) {
    worker_poll(worker, true);
    g_thread_pool_free(worker->pool, FALSE, TRUE);
    g_async_queue_unref(worker->done);
    g_free(worker);
}

void worker_submit(Worker *worker, WorkerStep job, WorkerStep then, void *data) {
    worker->unfinished++;
    g_thread_pool_push(worker->pool, g_memdup2(&(Task){job, then, data}, sizeof(Task)), NULL);
}

void worker_poll(Worker *worker, bool wait) {
    while (worker->unfinished > 0) {
        g_autofree Task *task =
            wait ? g_async_queue_pop(worker->done) : g_async_queue_try_pop(worker->done);
        if (!task)
            return;
        worker->unfinished--;
        if (task->then)
            task->then(task->data);
    }
}
