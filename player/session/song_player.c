#include "session/song_player.h"

// In real time. Drawing may stall for nearly this long and no sound is late.
enum { LOOKAHEAD_US = 1000000 };

#define STAND_IN_GAIN 0.7F

static void add_cue(GArray *cues, double time_s, SoundSlot slot, Bus bus) {
    SongCue cue = {.time_s = time_s, .slot = slot, .bus = bus};
    if (slot != CHART_NO_SLOT)
        g_array_append_val(cues, cue);
}

static int earliest_first(const void *a, const void *b) {
    double first = ((const SongCue *)a)->time_s;
    double second = ((const SongCue *)b)->time_s;
    return (first > second) - (first < second);
}

GArray *song_cues_new(const Chart *chart) {
    GArray *cues = g_array_new(false, false, sizeof(SongCue));
    for (size_t i = 0; i < chart->background_count; i++)
        add_cue(cues, chart->background[i].at.time_s, chart->background[i].sound, BUS_BACKGROUND);
    for (size_t i = 0; i < chart->note_count; i++) {
        const ChartNote *note = &chart->notes[i];
        for (uint32_t layer = 0; layer <= note->layer_count; layer++)
            add_cue(cues, note->at.time_s, chart_note_sound(chart, note, layer), BUS_KEYS);
        if (note->is_long)
            add_cue(cues, note->end.time_s, note->release_sound, BUS_KEYS);
    }
    g_array_sort(cues, earliest_first);
    return cues;
}

GArray *song_cues_for_section(const GArray *perfect, SongSection section, const GArray *key_cues) {
    GArray *cues = g_array_sized_new(false, false, sizeof(SongCue), perfect->len);
    for (guint i = 0; i < perfect->len; i++) {
        const SongCue *cue = &g_array_index(perfect, SongCue, i);
        int64_t time_us = chart_time_us(cue->time_s);
        if (time_us < section.until_us && (cue->bus != BUS_KEYS || time_us < section.from_us))
            g_array_append_val(cues, *cue);
    }
    g_array_append_vals(cues, key_cues->data, key_cues->len);
    g_array_sort(cues, earliest_first);
    return cues;
}

static const SongCue *cue_at(const SongPlayer *player, size_t index) {
    return &g_array_index(player->cues, SongCue, index);
}

static double speed_of(const SongPlayer *player) {
    return player->speed > 0 ? player->speed : sound_bank_format(player->bank).speed;
}

static Playback playback_on(const SongPlayer *player, Bus bus) {
    double tape = speed_of(player) / sound_bank_format(player->bank).speed;
    return (Playback){.bus = bus, .gain = player->gain, .speed = tape == 1 ? 0 : (float)tape};
}

static bool schedule(const SongPlayer *player, const SongCue *cue) {
    if (cue->slot == CHART_NO_SLOT)
        return cue->is_struck
                   ? speaker_strike_note_at(player->speaker, cue->note, cue->time_s)
                   : speaker_miss_note_at(player->speaker, cue->note, cue->bus, cue->time_s);
    if (cue->stops)
        return speaker_stop_at(player->speaker, player->bank, (size_t)cue->slot, cue->time_s);
    Playback playback = playback_on(player, cue->bus);
    playback.dulled_note = cue->note;
    playback.gain *= cue->note > 0 ? STAND_IN_GAIN : 1;
    return speaker_play_at(player->speaker, player->bank, (size_t)cue->slot, cue->time_s, playback);
}

// Only a slot's latest start can still be heard, since it cut off the earlier ones.
static void resume_earlier_sounds(const SongPlayer *player, double from_s) {
    g_autofree bool *is_seen = g_new0(bool, sound_bank_slot_count(player->bank));
    for (size_t i = player->next; i-- > 0;) {
        const SongCue *cue = cue_at(player, i);
        if (cue->slot == CHART_NO_SLOT)
            continue;
        double end_s = cue->time_s + sound_bank_duration_s(player->bank, (size_t)cue->slot);
        if (!is_seen[cue->slot] && !cue->stops && end_s > from_s)
            schedule(player, cue);
        is_seen[cue->slot] = true;
    }
}

// How dull the song is follows from the latest strike, and the misses since.
static void resume_dullness(const SongPlayer *player) {
    const int most_misses = 8;
    int count = 0;
    for (size_t i = player->next; i-- > 0 && count < most_misses;) {
        const SongCue *cue = cue_at(player, i);
        if (cue->slot != CHART_NO_SLOT)
            continue;
        schedule(player, cue);
        count += cue->is_struck ? most_misses : 1;
    }
}

void song_player_start(SongPlayer *player, int64_t from_us) {
    speaker_seek(player->speaker, from_us, speed_of(player));
    player->next = 0;
    while (player->next < player->cues->len &&
           chart_time_us(cue_at(player, player->next)->time_s) < from_us)
        player->next++;
    resume_earlier_sounds(player, us_to_seconds(from_us));
    resume_dullness(player);
    song_player_update(player);
    speaker_resume(player->speaker);
}

void song_player_update(SongPlayer *player) {
    int64_t ahead_us = (int64_t)(LOOKAHEAD_US * speaker_speed(player->speaker));
    int64_t horizon_us = speaker_song_time_us(player->speaker) + ahead_us;
    for (; player->next < player->cues->len; player->next++) {
        const SongCue *cue = cue_at(player, player->next);
        if (chart_time_us(cue->time_s) >= horizon_us || !schedule(player, cue))
            return;
    }
}

void song_player_strike(const SongPlayer *player, SoundSlot slot, bool stops) {
    speaker_strike(player->speaker, player->bank, (size_t)slot, playback_on(player, BUS_KEYS),
                   stops);
}
