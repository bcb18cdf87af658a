// A stage that is loaded and flown again, in the background, whenever one of its files is saved or
// another view of it is wanted. A broken save keeps the last good stage.
//
// A save shows at once, flown with the keys that there were. The search for a way through follows.
#pragma once

#include "base/file_watch.h"
#include "base/job_queue.h"
#include "screens/stage_preview/flight.h"
#include "screens/stage_preview/previewed_stage.h"
#include "shmup/dodge.h"

typedef enum {
    PILOT_DODGES, // along the proved path
    PILOT_FIGHTS, // the same, shooting and striking
    PILOT_RESTS,
    PILOT_COUNT,
} Pilot;

// Read the fields freely.
typedef struct {
    StageChoice choice; // as it is wanted; the plan says what is shown
    Pilot pilot;
    PreviewedStage *shown; // NULL until one has loaded, like `flight`
    Flight *flight;
    Dodge dodge;               // its keys are NULL until the search has ended
    Diagnostics *problems;     // of the latest save
    int loads, flights, saves; // each counts up when there is a new one

    char *pattern, *printed;
    GArray *path; // the keys of the last search, also of an earlier save
    JobQueue *jobs;
    FileWatch *watch;
    atomic_bool is_cancelled;
    bool needs_load, needs_flight, is_saved;
    Chart *chart; // of the song that is heard, which outlasts a save that keeps it
    void (*song_changes)(void *data);
    void *data;
} WatchedStage;

// Starts loading. `song_changes` is called before `chart` is freed for another.
void watched_stage_open(WatchedStage *self, const StageChoice *choice,
                        void (*song_changes)(void *data), void *data);
void watched_stage_clear(WatchedStage *self);

// Once a frame. With `wait`, all that is wanted is done when it returns.
void watched_stage_update(WatchedStage *self, bool wait);

void watched_stage_reload(WatchedStage *self);
void watched_stage_set_difficulty(WatchedStage *self, Difficulty difficulty);
// NULL is the whole stage.
void watched_stage_set_pattern(WatchedStage *self, const char *pattern);
void watched_stage_set_pilot(WatchedStage *self, Pilot pilot);
