// Plays a list of a song's sounds. It hands each to the speaker a little ahead of the clock, so
// that it starts on its exact frame; only a live key's sound waits for the next buffer.
//
//     song_player_start(&player, -2000000);
//     each frame: speaker_update(speaker); song_player_update(&player);
//     on a live key: song_player_strike(&player, slot, false);
//
// Time, pause and resume are the speaker's.
#pragma once

#include "audio/speaker.h"
#include "chart/chart.h"

typedef struct {
    double time_s;
    SoundSlot slot;
    Bus bus;    // BUS_KEYS for a note's sound
    bool stops; // it silences the slot, as a dropped long note does
    // In the shmup, the number of a note that is heard dulled unless it is struck. With a slot, the
    // cue stands in for that note. With none, it says that the note was missed, which dulls its
    // bus, or else that it `is_struck`, which ends that.
    int32_t note;
    bool is_struck;
} SongCue;

// Every sound of a perfect play, as SongCues in time order.
GArray *song_cues_new(const Chart *chart);

// The part of a song that is the player's to strike. Notes before it play by the clock, as a
// run-up, and nothing after it plays at all.
typedef struct {
    int64_t from_us, until_us;
} SongSection;

// Those of a `perfect` play's cues that play by the clock, with `key_cues` merged in.
GArray *song_cues_for_section(const GArray *perfect, SongSection section, const GArray *key_cues);

// Set the fields above `next`, and start it. It borrows what it points to.
typedef struct {
    const GArray *cues;
    SoundBank *bank;
    Speaker *speaker;
    float gain;
    double speed; // 0 is the bank's own; at any other, the bank plays like a tape
    size_t next;
} SongPlayer;

// Seeks the speaker and runs it. Sounds that began before `from_us` and would
// still be heard resume in mid-sample.
void song_player_start(SongPlayer *player, int64_t from_us);

// Schedules what is coming. Call it once a frame.
void song_player_update(SongPlayer *player);

// Sounds a slot on the key bus in the next buffer, or `stops` it. Any thread, as speaker_strike().
void song_player_strike(const SongPlayer *player, SoundSlot slot, bool stops);
