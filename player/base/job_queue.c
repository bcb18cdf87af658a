#include "base/job_queue.h"

#include "platform/platform.h"

typedef struct {
    JobStep *work, *then;
    void *data;
    GList link; // in `waiting`, and then in `done`
} Job;

// Not a GThreadPool: that lends its threads to the rest of the program, and a thread whose
// priority was lowered cannot raise it again.
struct JobQueue {
    const char *name;
    JobQueueFlags flags;
    guint most_threads;

    GMutex lock; // of all that follows
    GCond has_waiting, has_done, has_no_work;
    GPtrArray *threads;
    GQueue waiting, done;
    guint work_left; // jobs that wait or run
    bool is_closing;
};

// With the lock held.
static void finish_work(JobQueue *queue, Job *job) {
    bool has_then = job->then != NULL;
    if (has_then)
        g_queue_push_tail_link(&queue->done, &job->link);
    else
        g_free(job);
    if (--queue->work_left == 0)
        g_cond_broadcast(&queue->has_no_work);
    if (has_then || queue->work_left == 0)
        g_cond_broadcast(&queue->has_done);
}

static void *run_jobs(void *data) {
    JobQueue *queue = data;
    if (queue->flags & JOBS_LOW_PRIORITY)
        platform_lower_thread_priority();
    g_mutex_lock(&queue->lock);
    while (!queue->is_closing) {
        GList *link = g_queue_pop_head_link(&queue->waiting);
        if (link == NULL) {
            g_cond_wait(&queue->has_waiting, &queue->lock);
            continue;
        }
        Job *job = link->data;
        g_mutex_unlock(&queue->lock);
        if (job->work != NULL)
            job->work(job->data);
        g_mutex_lock(&queue->lock);
        finish_work(queue, job);
    }
    g_mutex_unlock(&queue->lock);
    return NULL;
}

static void start_thread(JobQueue *queue) {
    g_ptr_array_add(queue->threads, g_thread_new(queue->name, run_jobs, queue));
}

JobQueue *job_queue_new(const char *name, JobQueueFlags flags) {
    JobQueue *queue = g_new0(JobQueue, 1);
    queue->name = name;
    queue->flags = flags;
    queue->most_threads = flags & JOBS_ON_ALL_CORES ? g_get_num_processors() : 1;
    queue->threads = g_ptr_array_new();
    g_mutex_init(&queue->lock);
    g_cond_init(&queue->has_waiting);
    g_cond_init(&queue->has_done);
    g_cond_init(&queue->has_no_work);
    start_thread(queue); // now, or it could inherit a low priority from whoever adds a job
    return queue;
}

void job_queue_free(JobQueue *queue) {
    if (queue == NULL)
        return;
    job_queue_poll(queue, true);
    g_mutex_lock(&queue->lock);
    queue->is_closing = true;
    g_cond_broadcast(&queue->has_waiting);
    g_mutex_unlock(&queue->lock);
    for (guint i = 0; i < queue->threads->len; i++)
        g_thread_join(queue->threads->pdata[i]);

    g_ptr_array_unref(queue->threads);
    g_cond_clear(&queue->has_waiting);
    g_cond_clear(&queue->has_done);
    g_cond_clear(&queue->has_no_work);
    g_mutex_clear(&queue->lock);
    g_free(queue);
}

void job_queue_add(JobQueue *queue, JobStep *work, JobStep *then, void *data) {
    Job *job = g_new(Job, 1);
    *job = (Job){.work = work, .then = then, .data = data, .link.data = job};
    g_mutex_lock(&queue->lock);
    g_queue_push_tail_link(&queue->waiting, &job->link);
    queue->work_left++;
    if (queue->threads->len < MIN(queue->work_left, queue->most_threads))
        start_thread(queue);
    g_cond_signal(&queue->has_waiting);
    g_mutex_unlock(&queue->lock);
}

bool job_queue_poll_one(JobQueue *queue, bool wait) {
    g_mutex_lock(&queue->lock);
    while (wait && queue->done.length == 0 && queue->work_left > 0)
        g_cond_wait(&queue->has_done, &queue->lock);
    GList *link = g_queue_pop_head_link(&queue->done);
    g_mutex_unlock(&queue->lock);
    if (link == NULL)
        return false;
    g_autofree Job *job = link->data;
    job->then(job->data);
    return true;
}

void job_queue_poll(JobQueue *queue, bool wait) {
    while (job_queue_poll_one(queue, wait))
        continue;
}

bool job_queue_wait(JobQueue *queue, int64_t timeout_us) {
    int64_t deadline_us = g_get_monotonic_time() + timeout_us;
    g_mutex_lock(&queue->lock);
    while (queue->work_left > 0 &&
           g_cond_wait_until(&queue->has_no_work, &queue->lock, deadline_us))
        continue;
    bool has_no_work = queue->work_left == 0;
    g_mutex_unlock(&queue->lock);
    return has_no_work;
}

bool job_queue_is_busy(JobQueue *queue) {
    g_mutex_lock(&queue->lock);
    bool is_busy = queue->work_left > 0 || queue->done.length > 0;
    g_mutex_unlock(&queue->lock);
    return is_busy;
}
