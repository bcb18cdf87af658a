#include "play/sound/song_player.h"

struct SongPlayer {
    SongSounds *sounds;
    Speaker *speaker;
    int64_t section_from_us;
    int64_t section_until_us;
    SongCursor cursor; // holds a reference to its bank, which a new load would drop
};

SongPlayer *song_player_new(SongSounds *sounds, Speaker *speaker) {
    SongPlayer *player = g_new0(SongPlayer, 1);
    player->sounds = sounds;
    player->speaker = speaker;
    song_player_set_section(player, INT64_MIN, INT64_MAX);
    return player;
}

void song_player_free(SongPlayer *player) {
    if (player == NULL)
        return;
    sound_bank_unref(player->cursor.bank);
    g_free(player);
}

void song_player_set_section(SongPlayer *player, int64_t from_us, int64_t until_us) {
    player->section_from_us = from_us;
    player->section_until_us = until_us;
}

void song_player_start(SongPlayer *player, int64_t from_us, SongParts parts) {
    g_assert(song_sounds_is_ready(player->sounds));
    sound_bank_unref(player->cursor.bank);
    player->cursor = (SongCursor){
        .cues = song_sounds_cues(player->sounds),
        .bank = sound_bank_ref(song_sounds_bank(player->sounds)),
        .speaker = player->speaker,
        .gain = song_sounds_gain(player->sounds),
        .notes_until_us = parts == SONG_EVERYTHING ? INT64_MAX : player->section_from_us,
        .until_us = player->section_until_us,
    };
    song_cursor_start(&player->cursor, from_us);
}

void song_player_update(SongPlayer *player) {
    if (player->cursor.bank != NULL)
        song_cursor_update(&player->cursor);
}

void song_player_play(SongPlayer *player, SoundSlot slot, int64_t time_us) {
    SoundBank *bank = player->cursor.bank;
    Playback playback = {.bus = BUS_KEYS, .gain = player->cursor.gain};
    if (bank == NULL || slot == CHART_NO_SLOT)
        return;
    if (time_us == SONG_NOW)
        speaker_play(player->speaker, bank, (size_t)slot, playback);
    else
        speaker_play_at(player->speaker, bank, (size_t)slot, us_to_seconds(time_us), playback);
}

void song_player_stop(SongPlayer *player, SoundSlot slot, int64_t time_us) {
    SoundBank *bank = player->cursor.bank;
    if (bank == NULL || slot == CHART_NO_SLOT)
        return;
    if (time_us == SONG_NOW)
        speaker_stop(player->speaker, bank, (size_t)slot);
    else
        speaker_stop_at(player->speaker, bank, (size_t)slot, us_to_seconds(time_us));
}
