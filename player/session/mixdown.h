// Mixes a perfect play with the game's own mixer, as fast as it goes.
#pragma once

#include "audio/sound_bank.h"

#include <glib.h>
#include <stdbool.h>

// Takes the next stereo frames, and may change them. False stops the mix.
typedef bool (*MixdownSink)(void *data, float *stereo, size_t frames);

typedef struct {
    const GArray *cues; // of SongCue
    SoundBank *bank;    // ready
    float gain;
    double from_s;
    double until_s;
} Mixdown;

int64_t mixdown_frames(const Mixdown *mixdown);

// False if the sink stopped it.
bool mixdown_run(const Mixdown *mixdown, MixdownSink sink, void *data);
