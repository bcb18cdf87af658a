#include "library/background/job_thread.h"

#include <sys/resource.h>

#define YIELDING_NICENESS 10

struct JobThread {
    void *owner;
    bool yields;
    GAsyncQueue *tasks;
    GThread *thread;
};

typedef struct {
    ThreadJob *job; // NULL ends the thread
    void *argument;
} Task;

static void *work(void *data) {
    JobThread *jobs = data;
    if (jobs->yields)
        setpriority(PRIO_PROCESS, 0, YIELDING_NICENESS); // on Linux, of this thread alone
    for (;;) {
        g_autofree Task *task = g_async_queue_pop(jobs->tasks);
        if (task->job == NULL)
            return NULL;
        task->job(jobs->owner, task->argument);
    }
}

JobThread *job_thread_new(const char *name, void *owner, bool yields) {
    JobThread *jobs = g_new(JobThread, 1);
    *jobs = (JobThread){.owner = owner, .yields = yields, .tasks = g_async_queue_new_full(g_free)};
    jobs->thread = g_thread_new(name, work, jobs);
    return jobs;
}

void job_thread_free(JobThread *jobs) {
    job_thread_give(jobs, NULL, NULL);
    g_thread_join(jobs->thread);
    g_async_queue_unref(jobs->tasks);
    g_free(jobs);
}

void job_thread_give(JobThread *jobs, ThreadJob *job, void *argument) {
    g_async_queue_push(jobs->tasks, g_memdup2(&(Task){job, argument}, sizeof(Task)));
}
