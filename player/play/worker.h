// One background thread that does jobs in the order given, so that the database never blocks a
// frame and a retry's bests are read after the attempt before it is saved.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Worker Worker;
typedef void (*WorkerStep)(void *data);

Worker *worker_new(void);
// Finishes every job first.
void worker_free(Worker *worker);

// Runs `job` on the thread and, later, `then` inside worker_poll(). Either may be NULL.
void worker_submit(Worker *worker, WorkerStep job, WorkerStep then, void *data);

// Runs `then` for the jobs that are done or, with `wait`, for all of them.
void worker_poll(Worker *worker, bool wait);
