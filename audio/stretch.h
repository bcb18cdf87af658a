// Changes a sample's speed and keeps its pitch.
#pragma once

#include "audio/sample.h"

// A new sample of exactly `frames / speed` frames, or NULL if `*cancelled` was set. Its start, and
// each attack that was at a time t, is heard once, unchanged, at t / speed. `speed` is 0.5 to 2.
Sample *sample_stretch(const Sample *sample, double speed, const atomic_bool *cancelled);
