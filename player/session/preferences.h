// What the settings mean to the rules and to the speaker.
#pragma once

#include "audio/speaker.h"
#include "rules/options.h"
#include "settings/settings.h"

// The player's options for a chart of `mode`, with seed 0.
PlayOptions preferences_play_options(const Settings *settings, Mode mode);

// Borrows from `settings`.
DeviceChoice preferences_device(const Settings *settings);

void preferences_apply_volumes(const Settings *settings, Speaker *speaker);

// A seed that differs each time, short enough to read out and type into --seed.
uint64_t preferences_fresh_seed(void);
