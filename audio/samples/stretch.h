// Changes a sample's speed and keeps its pitch.
#pragma once

#include "audio/samples/sample.h"

// A new sample of exactly `frames / speed` frames, or NULL if `*cancelled` was set.
// What was at a time t in the old one is within a few milliseconds of t / speed.
Sample *sample_stretch(const Sample *sample, double speed, const atomic_bool *cancelled);
