// Work that must not block a frame. A job is two steps on one piece of data: `work` runs on the
// queue's own thread, and `then` later, on the thread that polls the queue. So a job needs no
// locks while its two steps are the only ones to touch its data.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct JobQueue JobQueue;
typedef void JobStep(void *data);

typedef enum {
    JOBS_IN_ORDER = 0,          // one at a time, so each sees what the one before did
    JOBS_ON_ALL_CORES = 1 << 0, // begun in order, but several at once
    JOBS_LOW_PRIORITY = 1 << 1, // gives way to drawing and sound
} JobQueueFlags;

// `name` is the threads' name in a debugger, and must outlive the queue.
JobQueue *job_queue_new(const char *name, JobQueueFlags flags);
// Finishes every job first, with its `then`. To cancel jobs, set a flag that they read.
void job_queue_free(JobQueue *queue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JobQueue, job_queue_free)

// Either step may be NULL. Any thread may call this, and so may a step.
void job_queue_add(JobQueue *queue, JobStep *work, JobStep *then, void *data);

// Runs `then` for the jobs whose work is done or, with `wait`, for all of them.
void job_queue_poll(JobQueue *queue, bool wait);
// The same for one job at most. False when there was none.
bool job_queue_poll_one(JobQueue *queue, bool wait);

// Waits until no work is left, or for `timeout_us`, and says whether none is. Runs no `then`.
bool job_queue_wait(JobQueue *queue, int64_t timeout_us);

// Whether a job has a step still to finish.
bool job_queue_is_busy(JobQueue *queue);
