#include "play/worker.h"

struct Worker {
    GThreadPool *pool;
    GMutex lock;
    GCond progressed;
    WorkTicket submitted, done;
};

typedef struct {
    void (*run)(void *data);
    void *data;
} Job;

static void run_job(void *job_pointer, void *worker_pointer) {
    g_autofree Job *job = job_pointer;
    Worker *worker = worker_pointer;
    job->run(job->data);
    g_mutex_lock(&worker->lock);
    worker->done++;
    g_cond_broadcast(&worker->progressed);
    g_mutex_unlock(&worker->lock);
}

Worker *worker_new(void) {
    Worker *worker = g_new0(Worker, 1);
    g_mutex_init(&worker->lock);
    g_cond_init(&worker->progressed);
    worker->pool = g_thread_pool_new(run_job, worker, 1, FALSE, NULL);
    return worker;
}

void worker_free(Worker *worker) {
    if (!worker)
        return;
    g_thread_pool_free(worker->pool, FALSE, TRUE);
    g_cond_clear(&worker->progressed);
    g_mutex_clear(&worker->lock);
    g_free(worker);
}

WorkTicket worker_submit(Worker *worker, void (*job)(void *data), void *data) {
    g_thread_pool_push(worker->pool, g_memdup2(&(Job){job, data}, sizeof(Job)), NULL);
    return ++worker->submitted;
}

bool worker_is_done(Worker *worker, WorkTicket ticket) {
    g_mutex_lock(&worker->lock);
    bool is_done = worker->done >= ticket;
    g_mutex_unlock(&worker->lock);
    return is_done;
}

void worker_wait(Worker *worker, WorkTicket ticket) {
    g_mutex_lock(&worker->lock);
    while (worker->done < ticket)
        g_cond_wait(&worker->progressed, &worker->lock);
    g_mutex_unlock(&worker->lock);
}
