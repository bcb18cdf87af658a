// One attempt's dealings with scores.db: it reads the bests beforehand, and stores and reports the
// result afterwards. Both are jobs, so no frame waits. It borrows nothing from the game, so a retry
// can begin while the attempt before is still being saved. A retry may change the request's
// options, so the jobs go by the result's.
#pragma once

#include "base/job_queue.h"
#include "session/pacemaker.h"
#include "session/request.h"

typedef struct {
    const SessionRequest *request;
    JobQueue *jobs;

    // The session and its game fill these in, and the recorder frees them.
    SessionResult result; // its `ending` is ENDING_NONE while the attempt goes on
    GBytes *replay;
    const char *device;
    double offset_ms;
    char *lane_order;   // of a play
    char *rival;        // likewise: whom to measure it by, or ""
    char *stage_name;   // of a run
    GBytes *stage_text; // likewise

    bool has_bests; // until then they are being read
    PersonalBest personal_best;
    StageBests stage_bests;

    SaveOutcome saved;
    bool is_settled; // it has ended, is saved if it is kept, and has been reported
} Recorder;

// Borrows both.
Recorder *recorder_new(const SessionRequest *request, JobQueue *jobs);
// Frees it once its jobs are done.
void recorder_retire(Recorder *recorder);

// Once the game has said what is being played.
void recorder_read_bests(Recorder *recorder);

// Once the result is filled in: stores it if it `is_kept`, and then reports it.
void recorder_close(Recorder *recorder, bool is_kept);
