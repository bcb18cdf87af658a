// Where sound goes and where song time comes from.
//
// One API covers a sound device, silence on the system clock, and a virtual clock
// that moves only when told. One thread uses it; no call waits for the audio thread.
//
// Song time is start + speed x the frames heard since the last seek, smoothed. A
// "system time" is CLOCK_MONOTONIC in microseconds, as g_get_monotonic_time() and
// key events give it.
//
//     speaker_seek(speaker, -2000000, 1);             // held at the lead-in
//     speaker_play_at(speaker, bank, slot, 0.5, how); // sounds known ahead
//     speaker_resume(speaker);
//     each frame: speaker_update(speaker); now_us = speaker_song_time_us(speaker);
#pragma once

#include "audio/device_list.h"
#include "audio/sound.h"
#include "audio/sound_bank.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define SPEAKER_DEFAULT_RATE_HZ 44100

typedef struct Speaker Speaker;

typedef enum {
    SPEAKER_DEVICE,  // a device plays, and is the clock
    SPEAKER_SILENT,  // there is no device: the system clock runs the song
    SPEAKER_LOST,    // the device went away: as SILENT, until it can be reopened
    SPEAKER_VIRTUAL, // time moves only in speaker_advance() and speaker_render()
} SpeakerState;

typedef enum {
    SPEAKER_NO_NEWS,
    SPEAKER_DEVICE_LOST,    // the song is now paused
    SPEAKER_DEVICE_BACK,    // it stays paused until speaker_resume()
    SPEAKER_DEVICE_CHANGED, // another has taken over, or there is a new problem; the song goes on
    SPEAKER_QUEUE_GREW,     // past what the player was last told for this device
} SpeakerNews;

typedef struct {
    SpeakerState state;
    const char *device;   // "" without one; valid until the next update or reopening
    const char *host_api; // likewise
    // Why there is no device, or why it is not the one asked for; otherwise NULL.
    const char *problem;
    int rate_hz;
    int buffer_frames; // of the latest callback
    double queue_ms;   // the most sound that waits for the device
    double latency_ms; // measured, from the callback to the speaker
    int underruns;
    int voices;
} SpeakerStatus;

// Opens the chosen device (NULL: the default), else the default one, else runs
// silent. It never fails: SpeakerStatus.problem has the sentence to show.
Speaker *speaker_open(const DeviceChoice *choice);

Speaker *speaker_new_silent(int rate_hz);
Speaker *speaker_new_virtual(int rate_hz);

void speaker_free(Speaker *speaker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Speaker, speaker_free)

// Call once a frame. It keeps a device playing, as output.h describes, and lets go of banks that
// have fallen silent.
SpeakerNews speaker_update(Speaker *speaker);

SpeakerStatus speaker_status(const Speaker *speaker);

// The DeviceInfo of those that were there when one was last opened, or NULL. It lasts as the
// status does.
const GPtrArray *speaker_devices(const Speaker *speaker);

// The rate to load sounds at. A bank of another rate plays in tune, but with
// cheaper resampling: good for menu sounds, not for a song.
int speaker_rate_hz(const Speaker *speaker);

// Between songs: reopens the stream at this rate, unless the player fixed one, the device refuses,
// or a sound server would resample it. All sound stops if it does. Returns the rate now in use.
int speaker_prefer_rate(Speaker *speaker, int rate_hz);

// Between songs: changes to another device, rate or buffer. All sound stops.
void speaker_reopen(Speaker *speaker, const DeviceChoice *choice);

// Has the next reopening start the automatic queue as low as the device allows.
void speaker_forget_queue(Speaker *speaker);

// ---- The song's clock ----

// Silences the song, forgets what was scheduled and holds the clock at `song_us`.
// Once resumed it runs `speed` times as fast as real time.
void speaker_seek(Speaker *speaker, int64_t song_us, double speed);

void speaker_resume(Speaker *speaker);
void speaker_pause(Speaker *speaker);
bool speaker_is_paused(const Speaker *speaker);
double speaker_speed(const Speaker *speaker);

// The song time being heard now. It never goes back, except by a seek.
int64_t speaker_song_time_us(Speaker *speaker);

// The song time that was heard at a recent system time, such as a key's.
int64_t speaker_song_time_at_us(Speaker *speaker, int64_t system_us);

// The present system time, or the virtual clock's, which starts at 0.
int64_t speaker_system_time_us(const Speaker *speaker);

// ---- Sounds. A silent or out-of-range slot is ignored. ----

// Starts a slot in the next buffer. While the song is paused its buses ignore this.
void speaker_play(Speaker *speaker, SoundBank *bank, size_t slot, Playback playback);

// Starts a slot of a song bus on the exact frame of `song_s`. If that is past, it
// joins in mid-sample, in step. False if thousands are waiting: try again later.
bool speaker_play_at(Speaker *speaker, SoundBank *bank, size_t slot, double song_s,
                     Playback playback);

// Fades a slot out over a few milliseconds, now or at a song time.
void speaker_stop(Speaker *speaker, SoundBank *bank, size_t slot);
bool speaker_stop_at(Speaker *speaker, SoundBank *bank, size_t slot, double song_s);

// speaker_play(), or speaker_stop() if it `stops`, from any thread, though not during a call that
// is for between songs. The caller holds `bank` until its last strike, and then leaves it to
// speaker_keep_bank(), which holds it for as long as it sounds.
void speaker_strike(const Speaker *speaker, SoundBank *bank, size_t slot, Playback playback,
                    bool stops);
void speaker_keep_bank(Speaker *speaker, SoundBank *bank);

// Where the song goes on whether its notes are struck or not: see Playback.dulled_note. A miss
// dulls a song bus until the next strike, unless that note or a later one has been struck by then.
// The timed ones fail as speaker_play_at() does, and the other is for any thread.
bool speaker_miss_note_at(Speaker *speaker, int32_t note, Bus bus, double song_s);
bool speaker_strike_note_at(Speaker *speaker, int32_t note, double song_s);
void speaker_strike_note(const Speaker *speaker, int32_t note);

// Fades out and ends whatever the bus is playing now.
void speaker_fade_bus(Speaker *speaker, Bus bus, double seconds);

// Fades out both song buses. They stay silent, with the clock running, until a seek.
void speaker_fade_song(Speaker *speaker, double seconds);

// Volumes are factors: 1 changes nothing.
void speaker_set_volume(Speaker *speaker, Bus bus, float volume);
void speaker_set_master_volume(Speaker *speaker, float volume);

// ---- The virtual clock ----

// Moves it on, without the cost of mixing.
void speaker_advance(Speaker *speaker, int64_t elapsed_us);

// Moves it on by `frames`, and mixes them into `out` as interleaved stereo.
void speaker_render(Speaker *speaker, float *out, size_t frames);
