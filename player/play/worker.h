// One background thread that does jobs in the order given, so that the database never blocks a
// frame and a retry's bests are read after the attempt before it is saved.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Worker Worker;

// Stands for a job. Ticket 0 is always done.
typedef guint WorkTicket;

Worker *worker_new(void);
// Finishes every job first.
void worker_free(Worker *worker);

// What the job writes may be read once its ticket is done.
WorkTicket worker_submit(Worker *worker, void (*job)(void *data), void *data);
bool worker_is_done(Worker *worker, WorkTicket ticket);
void worker_wait(Worker *worker, WorkTicket ticket);
