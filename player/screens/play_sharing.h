// Shares one play or run from the window: writes its file off the frame, and tells where it is.
#pragma once

#include "app/app.h"
#include "base/job_queue.h"
#include "db/scores/share.h"

// `title` is its chart's, and goes into the file's name. The caller polls `jobs`.
void play_sharing_start(App *app, JobQueue *jobs, ShareChoice choice, const char *title);
