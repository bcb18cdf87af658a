#include "play/sound/song_cues.h"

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

static const SongCue *cue_at(const SongCursor *cursor, size_t index) {
    return &g_array_index(cursor->cues, SongCue, index);
}

static bool schedule(const SongCursor *cursor, const SongCue *cue) {
    return speaker_play_at(cursor->speaker, cursor->bank, (size_t)cue->slot, cue->time_s,
                           (Playback){.bus = cue->bus, .gain = cursor->gain});
}

// Only a slot's latest start can still be heard, since it cut off the earlier ones.
static void resume_earlier_sounds(const SongCursor *cursor, double from_s) {
    g_autofree bool *is_seen = g_new0(bool, sound_bank_slot_count(cursor->bank));
    for (size_t i = cursor->next; i-- > 0;) {
        const SongCue *cue = cue_at(cursor, i);
        double end_s = cue->time_s + sound_bank_duration_s(cursor->bank, (size_t)cue->slot);
        if (!is_seen[cue->slot] && end_s > from_s)
            schedule(cursor, cue);
        is_seen[cue->slot] = true;
    }
}

void song_cursor_start(SongCursor *cursor, int64_t from_us) {
    speaker_seek(cursor->speaker, from_us, sound_bank_format(cursor->bank).speed);
    cursor->next = 0;
    while (cursor->next < cursor->cues->len &&
           chart_time_us(cue_at(cursor, cursor->next)->time_s) < from_us)
        cursor->next++;
    resume_earlier_sounds(cursor, us_to_seconds(from_us));
    song_cursor_update(cursor);
    speaker_resume(cursor->speaker);
}

void song_cursor_update(SongCursor *cursor) {
    int64_t ahead_us = (int64_t)(SONG_LOOKAHEAD_US * speaker_speed(cursor->speaker));
    int64_t horizon_us = MIN(speaker_song_time_us(cursor->speaker) + ahead_us, cursor->until_us);
    for (; cursor->next < cursor->cues->len; cursor->next++) {
        const SongCue *cue = cue_at(cursor, cursor->next);
        int64_t time_us = chart_time_us(cue->time_s);
        bool is_players = cue->bus == BUS_KEYS && time_us >= cursor->notes_until_us;
        if (time_us >= horizon_us || (!is_players && !schedule(cursor, cue)))
            return;
    }
}
