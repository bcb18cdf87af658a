// Turns commands into stereo frames. It knows no device and no clock, only two
// counts: stream frames, which are all that it has rendered, and song frames, which
// start again at each seek and stand still while the song is paused.
//
// Any threads send, and one renders. The frames do not depend on how they are split
// into buffers. A Sound has one voice, and none is stolen.
#pragma once

#include "audio/sound.h"

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// What the game thread can ask of the mixer.
typedef enum {
    MIX_PLAY,          // sound, playback
    MIX_STOP,          // sound, fade_frames
    MIX_FADE_BUS,      // playback.bus, fade_frames
    MIX_FADE_SONG,     // fade_frames
    MIX_BUS_VOLUME,    // playback.bus, playback.gain, fade_frames
    MIX_MASTER_VOLUME, // playback.gain, fade_frames
    MIX_SEEK,          // fade_frames; the song is then paused at its frame 0
    MIX_PAUSE,         // fade_frames
    MIX_RESUME,        // fade_frames
    MIX_STRIKE_NOTE,   // playback.dulled_note, fade_frames; the song is no longer dull
    MIX_MISS_NOTE,     // the same, and the tune's playback.bus; dulls the song unless it was struck
} MixAction;

typedef struct {
    MixAction action;
    bool is_timed; // waits for `song_frame`, rather than acting in the next buffer
    int64_t song_frame;
    const Sound *sound;
    Playback playback;
    int64_t fade_frames;
} MixCommand;

// More than the 3,844 slots of a BMS chart. Past it, new sounds are dropped.
#define MIXER_MAX_VOICES 4096

typedef struct Mixer Mixer;

typedef struct {
    int64_t stream_frame;
    int64_t song_frame;
    // The two counts when the song last began to run.
    int64_t resumed_stream_frame;
    int64_t resumed_song_frame;
    uint32_t seeks; // carried out so far
    bool is_running;
    int voices;
} MixerState;

// It starts paused, at song frame 0.
Mixer *mixer_new(int rate_hz);

// Nothing may be rendering.
void mixer_free(Mixer *mixer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mixer, mixer_free)

// Any thread, but timed commands all from one. False if too many commands wait; timed
// ones never crowd out the others. The command's sound must stay alive until its
// `users` count is back down.
bool mixer_send(Mixer *mixer, MixCommand command);

// Rendering thread. Obeys what was sent and fills all `frames` stereo frames of
// `out`; with NULL it only moves on. Never allocates, frees, locks, logs or does I/O.
MixerState mixer_render(Mixer *mixer, float *out, size_t frames);
