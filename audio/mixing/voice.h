// One Sound as it plays.
//
// Where a Sound is cut out of a longer sample, it fades in just after its first
// frame and out just after its last. The two slopes are each other's complement, so
// neighbouring slices add up to the uncut sample, and a slice alone does not click.
#pragma once

#include "audio/mixing/cue.h"
#include "audio/mixing/mix_loop.h"
#include "audio/mixing/ramp.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const Sound *sound;
    Playback playback;
    double position; // in the sample's frames; whole unless `step` is not 1
    double step;     // the sample's rate over the mixer's
    Ramp fade;
} Voice;

// A voice that has already played `late_frames` of the sound.
Voice voice_make(const Sound *sound, Playback playback, int rate_hz, int64_t late_frames);

// Asks the processor to start fetching its next frames from memory.
void voice_fetch(const Voice *voice, int64_t frames);

// Adds its next frames to the stereo `out`, or with NULL only moves on.
// False once it has ended or faded out.
bool voice_play(Voice *voice, MixLoop loop, float *out, int64_t frames);
