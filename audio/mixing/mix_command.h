// What the game thread can ask of the mixer.
#pragma once

#include "audio/mixing/cue.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    MIX_PLAY,          // sound, playback
    MIX_STOP,          // sound, fade_frames
    MIX_FADE_BUS,      // playback.bus, fade_frames
    MIX_FADE_SONG,     // fade_frames
    MIX_BUS_VOLUME,    // playback.bus, playback.gain, fade_frames
    MIX_MASTER_VOLUME, // playback.gain, fade_frames
    MIX_SEEK,          // fade_frames; the song is then paused at its frame 0
    MIX_PAUSE,         // fade_frames
    MIX_RESUME,        // fade_frames
} MixAction;

typedef struct {
    MixAction action;
    bool is_timed; // waits for `song_frame`, rather than acting in the next buffer
    int64_t song_frame;
    const Sound *sound;
    Playback playback;
    int64_t fade_frames;
} MixCommand;
