// The song under a session: loading its sounds, starting, pausing and fading it, and the song time
// as the player hears it, with the offsets applied.
#pragma once

#include "session/song_player.h"
#include "session/song_sounds.h"
#include "settings/settings.h"

// Read the fields freely.
typedef struct {
    Speaker *speaker;
    const Settings *settings;
    Diagnostics *diagnostics;
    SongSounds *sounds;
    GArray *cues;      // the SongCues of this attempt
    SongPlayer player; // holds a reference to its bank, which a new load would drop
    double speed;      // song time per real time
    double cued_speed; // that the sounds are loaded for
    SoundBank *tuned;  // the sounds at or near another speed, in tune; it may still be loading
    bool is_loaded;
    bool is_started; // the speaker's clock is this song's
    bool is_held;    // after a seek, until it is resumed
    bool is_faded;
    int64_t time_us; // the speaker's less the audio offset; only a seek turns it back
    int64_t end_us;  // of the last sound, once loaded
} Soundtrack;

// Borrows all that it is given. Warnings go to `diagnostics`. With no `speaker` it has no sounds,
// and never starts.
Soundtrack *soundtrack_new(const Chart *chart, Speaker *speaker, const Settings *settings,
                           Diagnostics *diagnostics);
void soundtrack_free(Soundtrack *track);

// Readies it to start at `from_us`. The sounds load only the first time, or for another speed.
void soundtrack_cue(Soundtrack *track, int64_t from_us, double speed);

// What it plays, from its next start on: see song_cues_for_section().
void soundtrack_set_song(Soundtrack *track, SongSection section, const GArray *key_cues);

// Silences it, and holds it at `time_us`.
void soundtrack_seek(Soundtrack *track, int64_t time_us);

// Once it is loaded: goes on at another speed until the next cue, with no wait. The sounds play
// like a tape, and come back into tune once they have been stretched, if the player wants that.
void soundtrack_set_speed(Soundtrack *track, double speed);

// Starts it where it is cued or held, once it is loaded, or ends a pause.
void soundtrack_resume(Soundtrack *track);
void soundtrack_pause(Soundtrack *track);

// Once a frame. On a virtual clock it waits for the loading.
void soundtrack_update(Soundtrack *track);

void soundtrack_fade(Soundtrack *track);

bool soundtrack_is_virtual(const Soundtrack *track);
bool soundtrack_is_audible(const Soundtrack *track); // started, and not faded
bool soundtrack_is_paused(const Soundtrack *track);
double soundtrack_loading_progress(const Soundtrack *track); // 0 to 1
int soundtrack_missing_count(const Soundtrack *track);

// The song time that the player heard at a recent system time, such as a key's.
int64_t soundtrack_heard_at_us(const Soundtrack *track, int64_t system_us);

// The other way round, while it plays.
int64_t soundtrack_system_time_us(const Soundtrack *track, int64_t heard_us);

// The song time to draw, which is ahead by the display offset.
int64_t soundtrack_draw_time_us(const Soundtrack *track);

// The track as it was at one moment, for another thread to go by. No frame is long enough for the
// device to drift from this line.
typedef struct {
    SongPlayer player; // it has no bank while the track is not audible
    bool is_paused;
    int64_t system_us, heard_us;
    double speed;
} TrackReading;

TrackReading soundtrack_read(const Soundtrack *track);
bool track_reading_runs(const TrackReading *reading);
int64_t track_reading_heard_at_us(const TrackReading *reading, int64_t system_us);
