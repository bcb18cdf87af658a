// A shmup run from loading to saving, with no window: the stage on the speaker's clock, with the
// whole song playing. It is used as a Play is (play.h).
#pragma once

#include "audio/speaker.h"
#include "db/scores.h"
#include "play/run_request.h"
#include "settings/settings.h"

typedef struct Run Run;

// Takes over what `request` owns, and starts loading. Borrows `speaker` and `settings`.
Run *run_new(RunRequest *request, Speaker *speaker, const Settings *settings);

// Gives up an attempt that is running, and waits until every attempt is saved.
void run_free(Run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

// Once a frame, on any screen. It also reloads the stage's file when that is saved: the run then
// goes on unstored, or as it was if the file has errors.
void run_update(Run *run);

SessionPhase run_phase(const Run *run);
double run_loading_progress(const Run *run); // 0 to 1

// The stage could not be laid out on its chart, and the run stays in PHASE_LOADING. The reason is
// in run_diagnostics().
bool run_has_failed_to_load(const Run *run);

// Starts the lead-in. Only in PHASE_READY.
void run_start(Run *run);

// A live key, at the system time at which it happened. Other sources ignore it.
void run_key(Run *run, Key key, bool down, int64_t system_us);
void run_set_device(Run *run, const char *device);

// Ends the attempt now and fades the song.
void run_stop(Run *run);

// The speaker also pauses by itself when its device is lost.
void run_pause(Run *run);
void run_resume(Run *run);
bool run_is_paused(const Run *run);

// Stops as above and readies another attempt. Nothing is loaded again.
void run_retry(Run *run);

const Chart *run_chart(const Run *run);
KeySource run_source(const Run *run);
Difficulty run_difficulty(const Run *run);
// As they apply now: a reload turns no-fail on.
const ShmupOptions *run_options(const Run *run);
// Whether this attempt will go into scores.db.
bool run_is_stored(const Run *run);

// NULL in PHASE_LOADING. A reload or a retry replaces them, so ask each frame.
const StagePlan *run_plan(const Run *run);
const Shmup *run_shmup(const Run *run);
// The same stage flown along the proved path, in practice if the player wants it; else NULL.
const Shmup *run_ghost(const Run *run);
// The difficulty from 1 to 12, by the room that the dodge search had; 0 if it is not known.
int run_rating(const Run *run);
// Goes up whenever they are replaced.
int run_generation(const Run *run);

// The song time that the run has been brought to.
int64_t run_time_us(const Run *run);

// The stage's bests before this attempt. NULL for a moment, while they are read.
const StageBests *run_bests(const Run *run);

Ending run_ending(const Run *run);
// NULL before PHASE_OVER.
const RunResult *run_result(const Run *run);

// What is wrong with the stage's file as it was last saved; NULL if it loaded.
const Diagnostics *run_reload_errors(const Run *run);

// Warnings and errors so far, for the caller to show and then clear.
Diagnostics *run_diagnostics(Run *run);
