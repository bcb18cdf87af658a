// A thread that does jobs one after another. Unlike a GThreadPool's, it is its own, so it may run
// at a low priority.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Worker Worker;

// `argument` is the job's to free.
typedef void WorkerJob(void *owner, void *argument);

// One that `yields` gives way to drawing and sound, and so do the threads that it starts.
Worker *worker_new(const char *name, void *owner, bool yields);

// Waits for the jobs that were given.
void worker_free(Worker *worker);

void worker_give(Worker *worker, WorkerJob *job, void *argument);
