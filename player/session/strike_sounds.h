// What a shmup's song sounds like. A note to strike is sounded by its strike; if that has not come
// by the note's time, the clock plays it dulled, so that the song has no gap. A miss then dulls all
// the chart's other notes as well, until the next strike.
#pragma once

#include "session/soundtrack.h"
#include "shmup/striker.h"

// Adds the SongCues of all the chart's notes in `section`, for a striker at the start of its run.
// `keys` are the KeyEvents that are known to come, or NULL for live ones.
void strike_sounds_add_cues(const Chart *chart, Striker striker, SongSection section,
                            const GArray *keys, GArray *cues);

// What the speaker calls the note at this index of a striker's.
int32_t strike_sounds_number(size_t note);
