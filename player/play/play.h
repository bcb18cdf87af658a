// A rhythm play from loading to saving, with no window: it joins a chart, its sounds, the judge
// and scores.db on the speaker's clock. Live play, autoplay, scripts and replays all run here.
//
//     Play *play = play_new(&request, speaker, settings);
//     each frame: speaker_update(speaker); play_update(play);
//     in PHASE_READY: play_start(play);
//     on each live key: play_key(play, key, down, system_us);
//     in PHASE_OVER: show play_result(play), then play_retry() or play_free()
#pragma once

#include "audio/speaker.h"
#include "play/play_request.h"
#include "play/rhythm/past.h"
#include "rules/judge.h"
#include "settings/settings.h"

typedef struct Play Play;

// Takes over what `request` owns, and starts loading. Borrows `speaker` and `settings`.
Play *play_new(PlayRequest *request, Speaker *speaker, const Settings *settings);

// Gives up an attempt that is running, and waits until every attempt is saved.
void play_free(Play *play);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Play, play_free)

// Once a frame, on any screen, for as long as the play lives. On a virtual clock it waits for
// loading and saving, so that they take no time.
void play_update(Play *play);

SessionPhase play_phase(const Play *play);
double play_loading_progress(const Play *play); // 0 to 1

// Starts the lead-in. Only in PHASE_READY.
void play_start(Play *play);

// A live key, judged at the system time at which it happened. Other sources ignore it.
void play_key(Play *play, Key key, bool down, int64_t system_us);

// What is stored as the play's device: "keyboard", "controller" or "midi". Borrows the string.
void play_set_device(Play *play, const char *device);

// Ends the attempt now and fades the song. After the last note that only skips the ending;
// before it, the attempt is abandoned.
void play_stop(Play *play);

// The speaker pauses the song when its device is lost. Presses then count for nothing.
bool play_is_paused(const Play *play);
void play_resume(Play *play);

// Stops as above and readies another attempt, which replaces the sheet, the judge, the past and
// the result. `options` is usually play_options() with a new seed or a practice range. The
// sounds are loaded again only for another speed.
void play_retry(Play *play, const PlayOptions *options);

// play_retry() for practice's next pass: faster if this one was clean and the player wants that.
void play_next_pass(Play *play);

const Chart *play_chart(const Play *play);
KeySource play_source(const Play *play);
const PlayOptions *play_options(const Play *play); // as asked for; the sheet has them fitted
const Sheet *play_sheet(const Play *play);
const Judge *play_judge(const Play *play);
int play_attempt_number(const Play *play); // from 1

// The song time that the player hears, as of the last update: the clock less the audio offset.
// Until the start it is that of the lead-in's beginning.
int64_t play_time_us(const Play *play);
// The song time to draw, which is ahead by the display offset.
int64_t play_draw_time_us(const Play *play);
// When the last sound ends; known once loaded.
int64_t play_end_us(const Play *play);

// The chart's bests before this attempt. NULL for a moment, while they are read.
const Past *play_past(const Play *play);

Ending play_ending(const Play *play);
// NULL before PHASE_OVER.
const PlayResult *play_result(const Play *play);

// Warnings so far, such as missing sounds, for the caller to show and then clear.
Diagnostics *play_diagnostics(Play *play);
