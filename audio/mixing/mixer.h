// Turns commands into stereo frames. It knows no device and no clock, only two
// counts: stream frames, which are all that it has rendered, and song frames, which
// start again at each seek and stand still while the song is paused.
//
// One thread sends and one renders; they may be the same. The frames do not depend
// on how they are split into buffers. A Sound has one voice, and none is stolen.
#pragma once

#include "audio/mixing/mix_command.h"

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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

// Sending thread. False if too many commands wait; timed ones never crowd out the
// others. The command's sound must stay alive until its `users` count is back down.
bool mixer_send(Mixer *mixer, MixCommand command);

// Rendering thread. Obeys what was sent and fills all `frames` stereo frames of
// `out`; with NULL it only moves on. Never allocates, frees, locks, logs or does I/O.
MixerState mixer_render(Mixer *mixer, float *out, size_t frames);
