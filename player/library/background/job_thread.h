// A thread that does jobs one after another. Unlike a GThreadPool's, it is its own, so it may run
// at a low priority.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct JobThread JobThread;

// `argument` is the job's to free.
typedef void ThreadJob(void *owner, void *argument);

// One that `yields` gives way to drawing and sound, and so do the threads that it starts.
JobThread *job_thread_new(const char *name, void *owner, bool yields);

// Waits for the jobs that were given.
void job_thread_free(JobThread *jobs);

void job_thread_give(JobThread *jobs, ThreadJob *job, void *argument);
