// Finds where notes and drum hits begin inside a sample.
#pragma once

#include "audio/sample.h"

// The frames, as int64_t in order, at which some part of the spectrum suddenly grows louder. They
// are good to a millisecond or two, and none is within ATTACK_EDGE_MS of either end. Setting
// `*cancelled`, which may be NULL, cuts the search short.
GArray *attacks_find(const Sample *sample, const atomic_bool *cancelled);

#define ATTACK_EDGE_MS 2
