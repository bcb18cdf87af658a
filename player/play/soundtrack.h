// The song under a play or a run: loading its sounds, starting and fading it, and the song time
// as the player hears it, with the offsets applied.
#pragma once

#include "play/sound/song_player.h"
#include "settings/settings.h"

// Read the fields freely.
typedef struct {
    Speaker *speaker;
    const Settings *settings;
    Diagnostics *diagnostics;
    SongSounds *sounds;
    SongPlayer *player;
    double speed; // song time per real time
    bool is_loaded, is_started, is_faded;
    int64_t clock_us; // the speaker's, at the last update
    int64_t time_us;  // the same less the audio offset; it never goes back
    int64_t end_us;   // of the last sound, once loaded
} Soundtrack;

// Borrows all that it is given. Warnings go to `diagnostics`.
Soundtrack *soundtrack_new(const Chart *chart, Speaker *speaker, const Settings *settings,
                           Diagnostics *diagnostics);
void soundtrack_free(Soundtrack *track);

// Readies it to start at `from_us`. The sounds load only the first time, or for another speed.
void soundtrack_cue(Soundtrack *track, int64_t from_us, double speed);

// Once it is loaded.
void soundtrack_start(Soundtrack *track, SongParts parts);

// Once a frame. On a virtual clock it waits for the loading.
void soundtrack_update(Soundtrack *track);

void soundtrack_fade(Soundtrack *track);

bool soundtrack_is_virtual(const Soundtrack *track);
bool soundtrack_is_audible(const Soundtrack *track); // started, and not faded
bool soundtrack_is_paused(const Soundtrack *track);

// A span of real time as song time.
int64_t soundtrack_span_us(const Soundtrack *track, double real_us);

// The song time that the player heard at a recent system time, such as a key's.
int64_t soundtrack_heard_at_us(const Soundtrack *track, int64_t system_us);

// The song time to draw, which is ahead by the display offset.
int64_t soundtrack_draw_time_us(const Soundtrack *track);
