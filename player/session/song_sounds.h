// A chart's sounds: found on disk, loaded in the background, and levelled.
//
//     SongSounds *sounds = song_sounds_find(chart, diagnostics);
//     int rate_hz = speaker_prefer_rate(speaker, song_sounds_usual_rate_hz(sounds));
//     song_sounds_load(sounds, (SampleFormat){.rate_hz = rate_hz}, true);
//     ... draw song_sounds_progress() until song_sounds_is_ready() ...
//     song_sounds_report_failures(sounds, diagnostics);
//
// A SongPlayer then plays them. A retry needs no new load; another speed does.
#pragma once

#include "audio/sound_bank.h"
#include "base/diagnostics.h"
#include "chart/chart.h"

#include <glib.h>
#include <stdbool.h>

typedef struct SongSounds SongSounds;

// Where they are on disk: an array of SoundSource, one for each of the chart's slots, which owns
// the paths. A path is NULL where there is no such file.
GArray *song_files_find(const Chart *chart);

// Finds the files, whatever their extension or letter case, and reads none. Missing
// ones are silent and get one warning between them in `diagnostics`, which may be
// NULL. Borrows `chart`, which must outlive the result.
SongSounds *song_sounds_find(const Chart *chart, Diagnostics *diagnostics);

// Cancels any loading. What is sounding plays on until the speaker is told otherwise.
void song_sounds_free(SongSounds *sounds);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SongSounds, song_sounds_free)

const Chart *song_sounds_chart(const SongSounds *sounds);

// The defined sounds that the chart plays, by whether their file exists. The
// slices of one bmson channel count once.
size_t song_sounds_found_count(const SongSounds *sounds);
size_t song_sounds_missing_count(const SongSounds *sounds);

// 44100 or 48000: the stream rate at which most of them need no resampling.
int song_sounds_usual_rate_hz(const SongSounds *sounds);

// Starts loading, in place of any earlier load, and returns at once. With `level`,
// it then measures the song's loudness, or finds it in the cache.
void song_sounds_load(SongSounds *sounds, SampleFormat format, bool level);

// From 0 to 1.
double song_sounds_progress(const SongSounds *sounds);
bool song_sounds_is_ready(const SongSounds *sounds);
void song_sounds_wait(SongSounds *sounds);

// ---- Once ready ----

// Adds one warning for all the files that exist but could not be decoded.
void song_sounds_report_failures(const SongSounds *sounds, Diagnostics *diagnostics);

// When the last sound of a perfect play ends, and no earlier than the last note.
double song_sounds_end_s(const SongSounds *sounds);

// What every sound is multiplied by: #VOLWAV, times the levelling if asked for.
float song_sounds_gain(const SongSounds *sounds);

// Its slots are the chart's. NULL before the first load.
SoundBank *song_sounds_bank(const SongSounds *sounds);

// Starts loading a second bank, which is the caller's, at another speed.
SoundBank *song_sounds_load_at(const SongSounds *sounds, double speed);

// The SongCue array of a perfect play.
const GArray *song_sounds_cues(const SongSounds *sounds);
