// One Sound as it plays.
//
// Where a Sound is cut out of a longer sample, it fades in just after its first
// frame and out just after its last. The two slopes are each other's complement, so
// neighbouring slices add up to the uncut sample, and a slice alone does not click.
#pragma once

#include "audio/sound.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A gain that moves in a straight line, since a sudden change of gain clicks.
typedef struct {
    float target;
    float step; // per frame
    int64_t frames_left;
} Ramp;

static inline Ramp ramp_steady(float value) {
    return (Ramp){.target = value};
}

// Its value `ahead` frames from now.
static inline float ramp_value(const Ramp *ramp, int64_t ahead) {
    int64_t left = ramp->frames_left - ahead;
    return left > 0 ? ramp->target - ramp->step * (float)left : ramp->target;
}

static inline void ramp_move_to(Ramp *ramp, float target, int64_t frames) {
    float step = frames > 0 ? (target - ramp_value(ramp, 0)) / (float)frames : 0;
    *ramp = (Ramp){.target = target, .step = step, .frames_left = frames};
}

static inline void ramp_advance(Ramp *ramp, int64_t frames) {
    ramp->frames_left = ramp->frames_left > frames ? ramp->frames_left - frames : 0;
}

static inline bool ramp_is_silent(const Ramp *ramp) {
    return ramp->frames_left == 0 && ramp->target == 0;
}

// The mixer's inner loop. Adds `frames` of mono or stereo `pcm`, times `gain`, to the stereo frames
// of `out`.
typedef void (*MixLoop)(float *restrict out, const int16_t *restrict pcm, size_t frames,
                        int channels, float gain);

// The fastest one for this processor. They all give the same bits.
MixLoop mix_loop_fastest(void);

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
