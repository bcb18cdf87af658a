// Plays a loaded song on a Speaker: the background by the clock, and the notes
// either by the clock too or when the caller says that they were struck.
//
//     song_player_start(player, -2000000, SONG_BACKGROUND); // also retry and practice
//     each frame: speaker_update(speaker); song_player_update(player);
//     on a live key: song_player_play(player, slot, SONG_NOW);
//
// Time, pause and resume are the Speaker's.
#pragma once

#include "audio/speaker.h"
#include "play/sound/song_cues.h"
#include "play/sound/song_sounds.h"

#include <glib.h>
#include <stdint.h>

// In place of a song time: in the next buffer.
#define SONG_NOW INT64_MIN

// What plays by the clock.
typedef enum {
    SONG_BACKGROUND,
    SONG_EVERYTHING, // also each note, and its release sound: the shmup
} SongParts;

typedef struct SongPlayer SongPlayer;

// Borrows both. `sounds` must be ready whenever the player is started. Until
// the next start it keeps what it has, so another speed may load meanwhile.
SongPlayer *song_player_new(SongSounds *sounds, Speaker *speaker);

// Leaves the speaker as it is: fade or seek it to end the sound.
void song_player_free(SongPlayer *player);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SongPlayer, song_player_free)

// Seeks the speaker to `from_us` and runs it at the speed that the sounds were
// loaded for. Sounds that began earlier, notes' too, resume in mid-sample.
void song_player_start(SongPlayer *player, int64_t from_us, SongParts parts);

// For practice: from the next start on, notes before `from_us` play by the clock, as
// a run-up, and nothing at or after `until_us` does.
void song_player_set_section(SongPlayer *player, int64_t from_us, int64_t until_us);

// Schedules what is coming. Call it once a frame.
void song_player_update(SongPlayer *player);

// Sound or silence a slot on the key bus at a song time or SONG_NOW. A time is
// exact if it is given ahead (see SONG_LOOKAHEAD_US);
// a past one joins in mid-sample. CHART_NO_SLOT is ignored.
void song_player_play(SongPlayer *player, SoundSlot slot, int64_t time_us);
void song_player_stop(SongPlayer *player, SoundSlot slot, int64_t time_us);
