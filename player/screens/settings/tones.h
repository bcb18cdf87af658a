// The sounds that the settings tool makes. Each is slot 0 of its bank.
#pragma once

#include "audio/sound_bank.h"

// A short tick that is loudest on its first frames, for tapping to.
SoundBank *tones_click(int rate_hz);

// Three rising notes: on the left, on the right, and on both.
SoundBank *tones_test(int rate_hz);
