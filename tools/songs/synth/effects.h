// Effects that are baked into each keysound, because a BMS player has none of its own.
#pragma once

#include "songs/synth/clip.h"

typedef struct {
    double low_cut_hz; // keeps a part out of the bass's way
    double pump;       // 0..1: how far the sound ducks on each beat, to make room for the kick
    double echo;       // level of a dotted-eighth echo that alternates sides
    double reverb;     // level of the room
    double tail_s;     // how long echo and room last after the dry sound
} Effects;

// A new clip: `dry` through the effects, at a tempo of `beat_s` seconds a beat.
Clip *effects_apply(const Effects *effects, const Clip *dry, double beat_s);
