// What the settings mean to the rules and to the speaker.
#pragma once

#include "audio/speaker.h"
#include "rules/grade.h"
#include "rules/options.h"
#include "settings/settings.h"

// The player's options for a chart of `mode`, with seed 0.
PlayOptions preferences_play_options(const Settings *settings, Mode mode);

// The `choice` for pacemaker_pace(), borrowed from `settings`.
const char *preferences_pacemaker(const Settings *settings);

// After a live play: moves an offset against its mean error, if the player asked for that.
// Returns the setting that changed, or SETTING_COUNT.
SettingId preferences_adjust_timing(Settings *settings, const Totals *totals);

// Borrows from `settings`.
DeviceChoice preferences_device(const Settings *settings);

void preferences_apply_volumes(const Settings *settings, Speaker *speaker);

// A seed that differs each time, short enough to read out and type into --seed.
uint64_t preferences_fresh_seed(void);
