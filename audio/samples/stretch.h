// Changes a sample's speed and keeps its pitch.
#pragma once

#include "audio/samples/sample.h"

// A new sample of exactly `frames / speed` frames, or NULL if `*cancelled` was set.
// Its start stays exact; what was at a later time t is within about 20 ms of t / speed.
Sample *sample_stretch(const Sample *sample, double speed, const atomic_bool *cancelled);
