#include "base/job_queue.h"

#include <stdatomic.h>

enum { JOBS = 500 };

typedef struct {
    JobQueue *queue;
    GThread *owner;
    atomic_int worked;
    int followed;
} Tally;

typedef struct {
    Tally *tally;
    int number;
    int worked_as;
} Numbered;

static void work(void *data) {
    Numbered *job = data;
    g_assert_true(g_thread_self() != job->tally->owner);
    job->worked_as = job->tally->worked++;
}

static void follow(void *data) {
    Numbered *job = data;
    g_assert_true(g_thread_self() == job->tally->owner);
    job->tally->followed++;
}

static void follow_in_order(void *data) {
    Numbered *job = data;
    g_assert_cmpint(job->worked_as, ==, job->number);
    g_assert_cmpint(job->tally->followed, ==, job->number);
    follow(job);
}

static void run_many(JobQueueFlags flags, JobStep *then) {
    Tally tally = {.owner = g_thread_self()};
    Numbered jobs[JOBS];
    JobQueue *queue = job_queue_new("test", flags);
    for (int i = 0; i < JOBS; i++) {
        jobs[i] = (Numbered){.tally = &tally, .number = i};
        job_queue_add(queue, work, then, &jobs[i]);
    }
    job_queue_free(queue);
    g_assert_cmpint(tally.worked, ==, JOBS);
    g_assert_cmpint(tally.followed, ==, then != NULL ? JOBS : 0);
}

static void test_freeing_finishes_every_job(void) {
    run_many(JOBS_IN_ORDER, follow_in_order);
    run_many(JOBS_ON_ALL_CORES, follow);
    run_many(JOBS_ON_ALL_CORES, NULL);
}

static void pass_gate(void *gate) {
    g_async_queue_pop(gate);
}

static void test_polling_never_waits(void) {
    g_autoptr(GAsyncQueue) gate = g_async_queue_new();
    Tally tally = {.owner = g_thread_self()};
    Numbered job = {.tally = &tally};
    g_autoptr(JobQueue) queue = job_queue_new("test", JOBS_IN_ORDER);
    job_queue_add(queue, pass_gate, NULL, gate);
    job_queue_add(queue, work, follow, &job);
    job_queue_add(queue, NULL, follow, &job);
    g_assert_false(job_queue_poll_one(queue, false));
    g_assert_false(job_queue_wait(queue, 1000));

    g_async_queue_push(gate, gate);
    g_assert_true(job_queue_wait(queue, G_TIME_SPAN_MINUTE));
    g_assert_cmpint(tally.followed, ==, 0);
    g_assert_true(job_queue_poll_one(queue, false));
    g_assert_cmpint(tally.followed, ==, 1);
    g_assert_true(job_queue_is_busy(queue));
    job_queue_poll(queue, false);
    g_assert_cmpint(tally.followed, ==, 2);
    g_assert_false(job_queue_is_busy(queue));
    g_assert_false(job_queue_poll_one(queue, true));
}

static void add_another(void *data) {
    Numbered *job = data;
    if (++job->tally->followed < 3)
        job_queue_add(job->tally->queue, work, add_another, job);
}

static void test_a_step_adds_a_job(void) {
    Tally tally = {.queue = job_queue_new("test", JOBS_IN_ORDER), .owner = g_thread_self()};
    Numbered job = {.tally = &tally};
    job_queue_add(tally.queue, work, add_another, &job);
    job_queue_free(tally.queue);
    g_assert_cmpint(tally.worked, ==, 3);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/job_queue/freeing_finishes_every_job", test_freeing_finishes_every_job);
    g_test_add_func("/job_queue/polling_never_waits", test_polling_never_waits);
    g_test_add_func("/job_queue/a_step_adds_a_job", test_a_step_adds_a_job);
    return g_test_run();
}
